"""`aoc bench`: measure days, and compare them with a baseline, a commit or another Python."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("record", "speed")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("bench", "benchmark days, and compare with earlier timings", f"{__name__}.command")]
