"""Choose the solvers to run, from all that the plugins know."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..console import note
from ..errors import UsageError
from ..files import modified
from ..model import AOCD, SHIPPED, WORKSPACE, Day
from ..puzzle import Puzzle, year_of
from .days import located
from .tables import same_solver

ORDER = {WORKSPACE: 0, AOCD: 2, SHIPPED: 3}  # plugins are 1
Found = dict[Puzzle, list[Day]]


class Choice(NamedTuple):
    """Which of a puzzle's solvers are wanted."""

    name: str | None = None  # a solver's, or its origin's
    every: bool = False
    offline: bool = False  # the input is at hand, so a locked puzzle can run
    path: str | None = None  # the solver's file


class Selection(NamedTuple):
    solvers: list[Day]
    many: bool  # more than one day was asked for


def by_puzzle(days: Iterable[Day]) -> Found:
    """In the order that they are preferred."""
    found: Found = {}
    for day in sorted(days, key=lambda d: (d.year, d.day, ORDER.get(d.origin, 1), d.name != "default")):
        found.setdefault(day.puzzle, []).append(day)
    return found


def choose(candidates: list[Day], choice: Choice) -> list[Day]:
    """Of one puzzle's candidates. One hides any later one of the same name."""
    if choice.path:
        candidates = [day for day in candidates if day.path == choice.path]
    if name := choice.name:
        candidates = [day for day in candidates if day.name == name] or [d for d in candidates if d.origin == name]
    visible: dict[str, Day] = {}
    for day in candidates:
        first = visible.setdefault(day.name, day)
        if first.origin == day.origin and first.path != day.path and not first.fault:
            visible[day.name] = first._replace(fault=same_solver(first.path, day.path, day.puzzle))
    return [located(day) for day in visible.values()][: None if choice.every else 1]


def last_edited(found: Found) -> Day:
    own = [day for days in found.values() for day in days if day.origin == WORKSPACE]
    if not own:
        raise UsageError("There is no day of yours here. Name a puzzle, as in `2021 4`, or start one with `aoc new`.")
    return max(own, key=lambda day: (max(map(modified, day.paths)), day.puzzle))


def at_file(file: Path, found: Found) -> tuple[Day, int | None]:
    """The solver whose file this is, and the part if the file has only one."""
    for day in (day for days in found.values() for day in days):
        for part, path in day.files.items() or [(None, day.path)]:
            if path and os.path.realpath(path) == os.path.realpath(file):
                return day, part
    advice = "Name it as in days/y2021/day04.py, or have `aoc init` write an aoc.toml that finds it."
    raise UsageError(f"{file} is not the solver of any puzzle. {advice}")


def one_day(puzzle: Puzzle, found: Found, choice: Choice) -> Selection:
    candidates = found.get(puzzle, [])
    chosen = choose(candidates, choice)
    if not (chosen and choice.offline):
        puzzle.require_open()
    if not candidates:
        raise UsageError(f"There is no solver for {puzzle}. Start one with `aoc new {puzzle.args}`.")
    if not chosen:
        names = ", ".join(dict.fromkeys(day.name for day in candidates))
        raise UsageError(f"{puzzle} has no solver named {choice.name}. It has: {names}.")
    if len(chosen) == 1 and chosen[0].fault:
        raise UsageError(chosen[0].fault)
    return Selection(chosen, many=False)


def many_days(asked: list[Puzzle], found: Found, choice: Choice, in_workspace: bool) -> Selection:
    """With nothing `asked`, every day. In a workspace only its own count, unless a solver is named."""
    if in_workspace and not choice.name:
        found = {puzzle: days for puzzle, days in found.items() if days[0].origin == WORKSPACE}
    chosen = {puzzle: days for puzzle in asked or found if (days := choose(found.get(puzzle, []), choice))}
    ready = [day for puzzle, days in chosen.items() if choice.offline or not puzzle.locked for day in days]
    whole_year = bool(asked) and asked == year_of(asked[0].year)
    if not ready:
        for first in [*chosen, *asked][:1]:
            first.require_open()
        which = f" named {choice.name}" if choice.name else " in this workspace" if in_workspace else ""
        when = "any day" if not asked else asked[0].year if whole_year else f"those days of {asked[0].year}"
        raise UsageError(f"There is no solver{which} for {when}. `aoc list` shows the days.")
    if not whole_year and (absent := [puzzle.day for puzzle in asked if puzzle not in chosen]):
        note(f"Skipped, with no solver: day {', '.join(map(str, absent))}.")
    return Selection(ready, many=True)
