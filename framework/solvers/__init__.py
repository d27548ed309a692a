"""Find the solvers of the selected puzzles, without importing any of them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import UsageError
from ..model import AOCD, SHIPPED, WORKSPACE, Day
from ..plugins.loading import hook
from ..puzzle import Puzzle

ORDER = {WORKSPACE: 0, AOCD: 2, SHIPPED: 3}  # plugins are 1


def find(workspace: Path | None, years: Sequence[int]) -> dict[Puzzle, list[Day]]:
    """Every solver of each puzzle, hidden ones too, in the order that they are preferred."""
    groups = hook().aoc_days(workspace=workspace, years=years)
    return by_puzzle(day for group in groups for day in group if day.year in years)


def by_puzzle(days: Iterable[Day]) -> dict[Puzzle, list[Day]]:
    found: dict[Puzzle, list[Day]] = {}
    for day in sorted(
        days, key=lambda d: (d.year, d.day, ORDER.get(d.origin, 1), d.name != "default", d.style == "script")
    ):
        found.setdefault(day.puzzle, []).append(day)
    return found


def choose(candidates: list[Day], name: str | None, every: bool) -> list[Day]:
    """The solvers to run, of one puzzle's candidates. `name` is a solver's or its origin's."""
    if name:
        candidates = [day for day in candidates if day.name == name] or [d for d in candidates if d.origin == name]
    visible: dict[str, Day] = {}
    for day in candidates:
        visible.setdefault(day.name, day)
    chosen = list(visible.values())[: None if every else 1]
    for day in chosen:
        if twins := [d for d in candidates if (d.origin, d.name) == (day.origin, day.name) and d.path != day.path]:
            raise UsageError(f"{day.path} and {twins[0].path} are the same solver of {day.puzzle}: rename one.")
    return chosen
