"""Choose the solvers to run, from all that the plugins know."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..console import note
from ..errors import UsageError, closest
from ..files import modified
from ..model import SHIPPED, WORKSPACE, Day, Request, Solvers
from ..plugin_manager import Plugins
from ..puzzle import YEARS, Puzzle, year_of
from .days import located

RANKS = {WORKSPACE: 0, SHIPPED: 2}
PLUGIN_RANK = 1


def by_puzzle(days: Iterable[Day]) -> Solvers:
    """Group the solvers, each puzzle's in the order that they are preferred. Equals stay in the plugins' order."""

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


def same_solver(one: str, other: str, puzzle: Puzzle) -> str:
    return f"{one} and {other} both count as the solution of {puzzle}. Delete or rename one."


class Selector:
    def __init__(self, found: Solvers, workspace: Path | None, plugins: Plugins) -> None:
        self._found, self._workspace, self._plugins = found, workspace, plugins

    def select(self, request: Request) -> list[Day]:
        """Return the solvers that the request asks for, or raise UsageError."""
        if request.input == "":
            raise UsageError("--input needs the name of a file, or - for stdin.")
        if request.input and request.example:
            raise UsageError("Give either --input or --example, not both.")
        if request.puzzles is None:
            edited = self.last_edited()
            if not (request.solver or request.all_solvers):
                request = request._replace(solver=edited.name)
            return self._of_one_day(edited.puzzle, request)
        if request.is_for_many_days:
            return self._of_many_days(request.puzzles, request)
        return self._of_one_day(request.puzzles[0], request)

    def _of_one_day(self, puzzle: Puzzle, request: Request) -> list[Day]:
        puzzle.require_part(request.part)
        candidates = self._found.get(puzzle, [])
        chosen = _choose(candidates, request)
        if not (chosen and _has_own_input(request)):
            puzzle.require_open()
        if not candidates:
            usual = f"Start one with `aoc new {puzzle.args}`, or write days/y{puzzle.year}/day{puzzle.day:02}.py."
            raise UsageError(f"There is no solver for {puzzle}. {self._unknown_solution([puzzle]) or usual}")
        if not chosen:
            names = list(dict.fromkeys(day.name for day in candidates))
            meant = closest(request.solver or "", names)
            advice = f"Did you mean `--solver {meant}`?" if meant else f"It has: {', '.join(names)}."
            raise UsageError(f"{puzzle} has no solver named {request.solver}. {advice}")
        if len(chosen) == 1 and chosen[0].fault:
            raise UsageError(chosen[0].fault)
        if chosen[0].origin == SHIPPED and not (request.solver or request.file):
            self._refuse_in_place_of_own([puzzle])
        return chosen

    def _of_many_days(self, asked: Sequence[Puzzle], request: Request) -> list[Day]:
        """Select among the `asked` days, or among all. In a workspace only its own count, unless a solver is named."""
        Puzzle(YEARS[0], 1).require_part(request.part)  # any day that has two parts
        if request.input:
            raise UsageError("--input is one puzzle's input: give one year and one day.")
        found = self._found
        if self._workspace and not request.solver:
            found = {puzzle: days for puzzle, days in found.items() if days[0].origin == WORKSPACE}
        chosen = {puzzle: days for puzzle in asked or found if (days := _choose(found.get(puzzle, []), request))}
        ready = [day for days in chosen.values() for day in days if _has_own_input(request) or not day.puzzle.locked]
        is_whole_year = bool(asked) and list(asked) == year_of(asked[0].year)
        if not ready:
            if chosen or asked:
                min(chosen or asked).require_open()
            which = " in this workspace" if self._workspace else ""
            if request.solver:
                which = f" named {request.solver}"
            when = "any day"
            if asked:
                when = str(asked[0].year) if is_whole_year else f"those days of {asked[0].year}"
            advice = None if request.solver else self._unknown_solution(asked)
            usual = "`aoc list` shows the days that have one. Use --solver to run days that are not your own."
            raise UsageError(f"There is no solver{which} for {when}. {advice or usual}")
        if not (self._workspace or request.solver) and any(day.origin == SHIPPED for day in ready):
            self._refuse_in_place_of_own(asked)
            note("Running the days that ship with aoc, as none of yours are here. `aoc new YEAR DAY` starts your own.")
        absent = [puzzle for puzzle in asked if puzzle not in chosen]
        if absent and not is_whole_year:
            note(f"Skipped, with no solver: day {', '.join(str(puzzle.day) for puzzle in absent)}.")
            if not request.solver and (advice := self._unknown_solution(absent)):
                note(advice)
        return ready

    def _refuse_in_place_of_own(self, puzzles: Sequence[Puzzle]) -> None:
        """Raise UsageError if the user has a solution of these puzzles, for which a shipped day might be taken."""
        if advice := self._unknown_solution(puzzles):
            raise UsageError(f"{advice}\nTo run the solution that comes with aoc instead, add `--solver shipped`.")

    def _unknown_solution(self, puzzles: Sequence[Puzzle]) -> str | None:
        folder = self._workspace or Path.cwd()
        advice: str | None = self._plugins.hook.aoc_unknown_solution(folder=folder, found=self._found, puzzles=puzzles)
        return advice

    def last_edited(self) -> Day:
        own = [day for days in self._found.values() for day in days if day.origin == WORKSPACE]
        if not own:
            usual = "There is no day of yours here. Name a puzzle, as in `2021 4`, or start one with `aoc new`."
            raise UsageError(self._unknown_solution([]) or usual)
        return max(own, key=lambda day: (max(map(modified, day.paths)), day.puzzle))

    def at_file(self, file: Path) -> tuple[Day, str]:
        """Return the solver that has this file, and the file's path as that solver spells it."""
        wanted = os.path.realpath(file)
        for day in (day for days in self._found.values() for day in days):
            for path in day.paths:
                if os.path.realpath(path) == wanted:
                    return day, path
        raise UsageError(
            f"{file} is not the solver of any puzzle.\n"
            "A day is named as in days/y2021/day04.py. Any other solution needs a table in aoc.toml, which "
            "`aoc init` writes.\nTo use the file as an input, give it with --input."
        )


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
