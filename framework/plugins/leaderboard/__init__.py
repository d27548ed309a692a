"""`aoc leaderboard` and `aoc stats`: a private leaderboard, and your own times."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd",)


@hookimpl
def aoc_commands() -> list[Command]:
    return [
        Command("leaderboard", "show a private leaderboard", f"{__name__}.board"),
        Command("stats", "show your own time and rank for each star", f"{__name__}.stats"),
    ]
