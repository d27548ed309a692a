"""Choose the solvers to run, from all that the plugins know."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..console import note
from ..errors import UsageError
from ..files import modified
from ..model import AOCD, SHIPPED, WORKSPACE, Day, Request
from ..puzzle import YEARS, Puzzle, year_of
from .days import located
from .tables import same_solver

RANKS = {WORKSPACE: 0, AOCD: 2, SHIPPED: 3}
PLUGIN_RANK = 1
Solvers = dict[Puzzle, list[Day]]  # of each puzzle, in the order that they are preferred


def by_puzzle(days: Iterable[Day]) -> Solvers:
    def preference(day: Day) -> tuple[Puzzle, int, bool]:
        return day.puzzle, RANKS.get(day.origin, PLUGIN_RANK), day.name != "default"

    found: Solvers = {}
    for day in sorted(days, key=preference):
        found.setdefault(day.puzzle, []).append(located(day))
    return found


def visible(candidates: Iterable[Day]) -> list[Day]:
    """Return one puzzle's solvers without those that an earlier one of the same name hides."""
    found: dict[str, Day] = {}
    for day in candidates:
        first = found.setdefault(day.name, day)
        if first.origin == day.origin and first.path != day.path and not first.fault:
            found[day.name] = first._replace(fault=same_solver(first.path, day.path, day.puzzle))
    return list(found.values())


def select(request: Request, found: Solvers, in_workspace: bool) -> list[Day]:
    """Return the solvers that the request asks for, or raise UsageError."""
    if request.input == "" or (request.input and request.example):
        raise UsageError("--input needs the name of a file, and does not go with --example.")
    if request.puzzles is None:
        edited = last_edited(found)
        if not (request.solver or request.all_solvers):
            request = request._replace(solver=edited.name)
        return _of_one_day(edited.puzzle, request, found)
    if request.is_for_many_days:
        return _of_many_days(request.puzzles, request, found, in_workspace)
    return _of_one_day(request.puzzles[0], request, found)


def _choose(candidates: list[Day], request: Request) -> list[Day]:
    if request.file and not request.all_solvers:
        candidates = [day for day in candidates if request.file in day.paths]
    if request.solver:
        named = [day for day in candidates if day.name == request.solver]
        candidates = named or [day for day in candidates if day.origin == request.solver]
    chosen = visible(candidates)
    return chosen if request.all_solvers else chosen[:1]


def _has_own_input(request: Request) -> bool:
    """Return whether the run needs nothing from the site, so that a locked puzzle can run."""
    return bool(request.input or request.example)


def _of_one_day(puzzle: Puzzle, request: Request, found: Solvers) -> list[Day]:
    puzzle.require_part(request.part)
    candidates = found.get(puzzle, [])
    chosen = _choose(candidates, request)
    if not (chosen and _has_own_input(request)):
        puzzle.require_open()
    if not candidates:
        raise UsageError(f"There is no solver for {puzzle}. Start one with `aoc new {puzzle.args}`.")
    if not chosen:
        names = ", ".join(dict.fromkeys(day.name for day in candidates))
        raise UsageError(f"{puzzle} has no solver named {request.solver}. It has: {names}.")
    if len(chosen) == 1 and chosen[0].fault:
        raise UsageError(chosen[0].fault)
    return chosen


def _of_many_days(asked: Sequence[Puzzle], request: Request, found: Solvers, in_workspace: bool) -> list[Day]:
    """Select among the `asked` days, or among all. In a workspace only its own count, unless a solver is named."""
    Puzzle(YEARS[0], 1).require_part(request.part)  # any day that has two parts
    if request.input:
        raise UsageError("--input is one puzzle's input: give one year and one day.")
    if in_workspace and not request.solver:
        found = {puzzle: days for puzzle, days in found.items() if days[0].origin == WORKSPACE}
    chosen = {puzzle: days for puzzle in asked or found if (days := _choose(found.get(puzzle, []), request))}
    ready = [day for days in chosen.values() for day in days if _has_own_input(request) or not day.puzzle.locked]
    is_whole_year = bool(asked) and list(asked) == year_of(asked[0].year)
    if not ready:
        if chosen or asked:
            min(chosen or asked).require_open()
        which = " in this workspace" if in_workspace else ""
        if request.solver:
            which = f" named {request.solver}"
        when = "any day"
        if asked:
            when = str(asked[0].year) if is_whole_year else f"those days of {asked[0].year}"
        raise UsageError(f"There is no solver{which} for {when}. `aoc list` shows the days.")
    absent = [str(puzzle.day) for puzzle in asked if puzzle not in chosen]
    if absent and not is_whole_year:
        note(f"Skipped, with no solver: day {', '.join(absent)}.")
    return ready


def last_edited(found: Solvers) -> Day:
    own = [day for days in found.values() for day in days if day.origin == WORKSPACE]
    if not own:
        raise UsageError("There is no day of yours here. Name a puzzle, as in `2021 4`, or start one with `aoc new`.")
    return max(own, key=lambda day: (max(map(modified, day.paths)), day.puzzle))


def at_file(file: Path, found: Solvers) -> tuple[Day, str]:
    """Return the solver that has this file, and the file's path as that solver spells it."""
    wanted = os.path.realpath(file)
    for day in (day for days in found.values() for day in days):
        for path in day.paths:
            if os.path.realpath(path) == wanted:
                return day, path
    advice = (
        "Name a day as in days/y2021/day04.py, and a second version of the script 15.py as in 15_fast.py, with no word "
        "such as test or viz. For any other name, run `aoc init`, or add a [[solvers]] table to aoc.toml."
    )
    raise UsageError(f"{file} is not the solver of any puzzle. {advice}")
