"""`aoc readme`: a table of stars and times in the README."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd", "bench", "record")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("readme", "keep a table of stars and times in README.md", f"{__name__}.command")]
