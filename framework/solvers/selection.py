"""Choose the solvers to run, from all that the plugins know."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..console import note
from ..errors import UsageError, closest
from ..files import modified
from ..model import AOCD, SHIPPED, WORKSPACE, Day, Request
from ..puzzle import YEARS, Puzzle, year_of
from ..workspace import find_workspace, shown, table_text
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


def select(request: Request, found: Solvers, workspace: Path | None) -> list[Day]:
    """Return the solvers that the request asks for, or raise UsageError."""
    if request.input == "":
        raise UsageError("--input needs the name of a file, or - for stdin.")
    if request.input and request.example:
        raise UsageError("Give either --input or --example, not both.")
    if request.puzzles is None:
        edited = last_edited(found, workspace)
        if not (request.solver or request.all_solvers):
            request = request._replace(solver=edited.name)
        return _of_one_day(edited.puzzle, request, found, workspace)
    if request.is_for_many_days:
        return _of_many_days(request.puzzles, request, found, workspace)
    return _of_one_day(request.puzzles[0], request, found, workspace)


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


def _of_one_day(puzzle: Puzzle, request: Request, found: Solvers, workspace: Path | None) -> list[Day]:
    puzzle.require_part(request.part)
    candidates = found.get(puzzle, [])
    chosen = _choose(candidates, request)
    if not (chosen and _has_own_input(request)):
        puzzle.require_open()
    if not candidates:
        raise UsageError(f"There is no solver for {puzzle}. {_advice_for_no_solver(workspace, found, puzzle)}")
    if not chosen:
        names = list(dict.fromkeys(day.name for day in candidates))
        meant = closest(request.solver or "", names)
        advice = f"Did you mean `--solver {meant}`?" if meant else f"It has: {', '.join(names)}."
        raise UsageError(f"{puzzle} has no solver named {request.solver}. {advice}")
    if len(chosen) == 1 and chosen[0].fault:
        raise UsageError(chosen[0].fault)
    if chosen[0].origin == SHIPPED and not (request.solver or request.file):
        _refuse_in_place_of_own(workspace, found, [puzzle])
    return chosen


def _of_many_days(asked: Sequence[Puzzle], request: Request, found: Solvers, workspace: Path | None) -> list[Day]:
    """Select among the `asked` days, or among all. In a workspace only its own count, unless a solver is named."""
    Puzzle(YEARS[0], 1).require_part(request.part)  # any day that has two parts
    if request.input:
        raise UsageError("--input is one puzzle's input: give one year and one day.")
    if workspace and not request.solver:
        found = {puzzle: days for puzzle, days in found.items() if days[0].origin == WORKSPACE}
    chosen = {puzzle: days for puzzle in asked or found if (days := _choose(found.get(puzzle, []), request))}
    ready = [day for days in chosen.values() for day in days if _has_own_input(request) or not day.puzzle.locked]
    is_whole_year = bool(asked) and list(asked) == year_of(asked[0].year)
    if not ready:
        if chosen or asked:
            min(chosen or asked).require_open()
        which = " in this workspace" if workspace else ""
        if request.solver:
            which = f" named {request.solver}"
        when = "any day"
        if asked:
            when = str(asked[0].year) if is_whole_year else f"those days of {asked[0].year}"
        advice = None if request.solver else _advice_to_init(workspace, found, asked)
        advice = advice or "`aoc list` shows the days that have one. Use --solver to run days that are not your own."
        raise UsageError(f"There is no solver{which} for {when}. {advice}")
    if not (workspace or request.solver) and any(day.origin == SHIPPED for day in ready):
        _refuse_in_place_of_own(workspace, found, asked)
        note("Running the days that ship with aoc, as none of yours are here. `aoc new YEAR DAY` starts your own.")
    absent = [puzzle for puzzle in asked if puzzle not in chosen]
    if absent and not is_whole_year:
        note(f"Skipped, with no solver: day {', '.join(str(puzzle.day) for puzzle in absent)}.")
        if not request.solver and (advice := _advice_to_init(workspace, found, absent)):
            note(advice)
    return ready


def _advice_for_no_solver(workspace: Path | None, found: Solvers, puzzle: Puzzle) -> str:
    from .unknown import overlooked_day

    advice = _advice_to_init(workspace, found, [puzzle]) or overlooked_day(workspace or Path.cwd(), puzzle)
    return advice or f"Start one with `aoc new {puzzle.args}`."


def _refuse_in_place_of_own(workspace: Path | None, found: Solvers, puzzles: Sequence[Puzzle]) -> None:
    """Raise UsageError if the user has a solution of these puzzles, for which a shipped day might be taken."""
    if advice := _advice_to_init(workspace, found, puzzles):
        raise UsageError(f"{advice}\nTo run the solution that comes with aoc instead, add `--solver shipped`.")


def _advice_to_init(workspace: Path | None, found: Solvers, puzzles: Sequence[Puzzle]) -> str | None:
    """Return what to do if the user has a solution that aoc does not know, of these puzzles or else of any."""
    folder = workspace or Path.cwd()
    if not _may_hold_code(folder):
        return None

    from .unknown import unknown_solution  # only here, so that other runs start sooner

    unknown = unknown_solution(folder, found, puzzles)
    return unknown.advice if unknown else None


def _may_hold_code(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith((".py", ".ipynb")) or entry.is_dir() for entry in entries)
    except OSError:
        return False


def last_edited(found: Solvers, workspace: Path | None) -> Day:
    own = [day for days in found.values() for day in days if day.origin == WORKSPACE]
    if not own:
        usual = "There is no day of yours here. Name a puzzle, as in `2021 4`, or start one with `aoc new`."
        raise UsageError(_advice_to_init(workspace, found, []) or usual)
    return max(own, key=lambda day: (max(map(modified, day.paths)), day.puzzle))


def at_file(file: Path, found: Solvers) -> tuple[Day, str]:
    """Return the solver that has this file, and the file's path as that solver spells it."""
    wanted = os.path.realpath(file)
    for day in (day for days in found.values() for day in days):
        for path in day.paths:
            if os.path.realpath(path) == wanted:
                return day, path
    raise UsageError(_advice_for_file(file, found))


def _advice_for_file(file: Path, found: Solvers) -> str:
    """Return how to make aoc know a file that no solver has."""
    from .unknown import as_solution

    path = Path(os.path.abspath(file))
    if path.suffix == ".toml" and path.with_suffix(".py").exists():
        return f"{file} holds examples. Did you mean `aoc run {file.with_suffix('.py')} --example`?"
    folder = find_workspace(path.parent) or Path.cwd()
    unknown = as_solution(path, folder) if path.suffix in (".py", ".ipynb") else None
    puzzle = Puzzle(unknown.year, unknown.day) if unknown and unknown.year else None
    is_solved = puzzle is not None and any(day.origin == WORKSPACE for day in found.get(puzzle, []))
    if unknown and not is_solved:
        return unknown.advice
    lines = [f"{file} is not the solver of any puzzle."]
    if puzzle and (advice := advice_for_second_part(shown(path, folder), puzzle.year)):
        return "\n".join([*lines, *advice])
    if path.is_relative_to(folder / "days"):
        lines.append("Name it as in days/y2021/day04.py. Or add a table to aoc.toml:")
    elif (folder / "aoc.toml").exists():
        lines.append("To run this file, add a table to aoc.toml:")
    else:
        lines.append("Run `aoc init` in the top folder of your solutions. If that misses it, add a table to aoc.toml:")
    fields: dict[str, object] = {"files": shown(path, folder), "year": "YEAR", "day": "DAY"}
    if puzzle:
        fields |= {"year": puzzle.year, "day": puzzle.day, "name": "other"}
    lines += table_to_write(fields)
    return "\n".join(lines)


def advice_for_second_part(name: str, year: int | None) -> list[str]:
    """Return the lines that say how to run this file as part 2 of a day, or none if its name does not suggest that."""
    from .survey import table_for_second_part

    fields = table_for_second_part(name, year)
    if fields is None:
        return []
    advice = f"If {name} solves part 2, put this in aoc.toml, ahead of any other [[solvers]] table:"
    return [advice, *table_to_write(fields)]


def table_to_write(fields: Mapping[str, object]) -> list[str]:
    """Return a table's indented lines, for a message. The user replaces YEAR and DAY, so they get no quotes."""
    text = table_text(fields).replace('"YEAR"', "YEAR").replace('"DAY"', "DAY")
    return [f"  {line}" for line in text.splitlines()]
