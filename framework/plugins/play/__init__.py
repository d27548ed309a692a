"""`aoc play`: a whole night in one terminal."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd", "debug", "new", "page_examples", "submit", "watch")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("play", "play a day, from the countdown to the second star", f"{__name__}.command")]
