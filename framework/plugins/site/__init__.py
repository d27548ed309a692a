"""`aoc site`: publish pages on which readers run the days in their browser."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd", "bench", "gitignore", "params", "record", "scripts")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("site", "build a website that runs your days in the browser", f"{__name__}.command")]
