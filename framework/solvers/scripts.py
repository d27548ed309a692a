"""The scripts that the workspace's aoc.toml points to."""

from collections.abc import Sequence
from pathlib import Path

from ..model import WORKSPACE, Day
from ..plugins.hookspecs import hookimpl
from ..puzzle import Puzzle
from ..workspace.layout import settings


@hookimpl
def aoc_days(workspace: Path | None, years: Sequence[int]) -> list[Day]:
    if workspace is None or not (config := settings(workspace)).scripts:
        return []
    from ..workspace.patterns import matches

    days: list[Day] = []
    taken: set[Puzzle] = set()
    for pattern in config.scripts:
        found = list(matches(workspace, pattern, config.year, years[0] if len(years) == 1 else None))
        days += [
            Day(*puzzle, "__main__", "script", WORKSPACE, "script", str(workspace / name), str(workspace))
            for puzzle, name in found
            if puzzle not in taken  # an earlier pattern hides a later one
        ]
        taken.update(puzzle for puzzle, _ in found)
    return days
