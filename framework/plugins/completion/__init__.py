"""`aoc completion`: tab completion in the shell."""

from ...hookspecs import hookimpl
from ...model import Command


@hookimpl
def aoc_commands() -> list[Command]:
    return [
        Command(
            "completion",
            "print the script that gives your shell tab completion",
            f"{__name__}.command",
            loads_plugin_files=False,
        )
    ]
