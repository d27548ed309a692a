"""`aoc list`: a calendar of solvers, inputs and stars."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd", "layout")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("list", "show a calendar of solvers, inputs and stars", f"{__name__}.command")]
