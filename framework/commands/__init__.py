"""The commands `aoc run` and `aoc plugins`, and the arguments that every command may use."""

from ..hookspecs import hookimpl
from ..model import Command


@hookimpl
def aoc_commands() -> list[Command]:
    return [
        Command("run", "run solutions, time them and check their answers", f"{__name__}.run"),
        Command("plugins", "show the plugins, and what each adds", f"{__name__}.plugins"),
    ]
