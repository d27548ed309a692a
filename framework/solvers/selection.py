"""Turn `2021 1-5 9` or `--all` into the solvers to run."""

import re
from pathlib import Path
from typing import NamedTuple

from .. import solvers
from ..errors import UsageError
from ..model import WORKSPACE, Day
from ..notices import note
from ..puzzle import YEARS, Puzzle, puzzle_of, year_of
from ..storage.reading import modified
from .installed import located


class Selection(NamedTuple):
    solvers: list[Day]
    many: bool  # more than one day was asked for


def parse_dates(words: list[str]) -> list[Puzzle]:
    """The puzzles of `YEAR [DAY | FIRST-LAST]...`, in calendar order."""
    first, *days = " ".join(words).replace(",", " ").replace("/", " ").split() or [""]
    if not re.fullmatch(r"[0-9]{1,9}", first):
        raise UsageError(f"{first!r} is not a year. Give the year and then the day, as in `2021 4`.")
    year = int(first)
    if not days:
        return year_of(year)
    puzzles: set[Puzzle] = set()
    for word in days:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise UsageError(f"{word!r} is not a day, such as 4, or a range of days, such as 1-5.")
        start, end = puzzle_of(year, int(span[1])), puzzle_of(year, int(span[2] or span[1]))
        puzzles.update(Puzzle(year, day) for day in range(start.day, end.day + 1))
    return sorted(puzzles)


def one_puzzle(words: list[str], workspace: Path | None) -> Puzzle:
    """The puzzle named, or else the one that `aoc run` would choose."""
    if not words:
        return last_edited(workspace).puzzle
    puzzles = parse_dates(words)
    if len(puzzles) > 1:
        raise UsageError("Give one year and one day, as in `2021 4`.")
    return puzzles[0]


def last_edited(workspace: Path | None) -> Day:
    own = [day for days in solvers.find(workspace, YEARS).values() for day in days if day.origin == WORKSPACE]
    if not own:
        raise UsageError("There is no day of yours here. Name a puzzle, as in `2021 4`, or start one with `aoc new`.")
    return max(own, key=lambda day: (modified(day.path), day.puzzle))


def select(
    words: list[str],
    workspace: Path | None,
    *,
    everything: bool = False,
    solver: str | None = None,
    all_solvers: bool = False,
    offline: bool = False,
) -> Selection:
    """`offline` says that the input is at hand, so that a locked puzzle can run."""
    if everything and words:
        raise UsageError("Give either --all or a year, not both.")
    if not (everything or words):
        edited = last_edited(workspace)
        words, solver = [edited.puzzle.args], solver or (None if all_solvers else edited.name)
    puzzles = parse_dates(words) if words else []
    found = solvers.find(workspace, [puzzles[0].year] if puzzles else YEARS)
    if len(puzzles) == 1:
        chosen = solvers.choose(found.get(puzzles[0], []), solver, all_solvers)
        if not (chosen and offline):
            puzzles[0].require_open()
        if not chosen:
            raise UsageError(_no_solver(puzzles[0], found.get(puzzles[0], []), solver))
        return Selection([located(day) for day in chosen], many=False)
    if workspace and not solver:
        found = {puzzle: days for puzzle, days in found.items() if days[0].origin == WORKSPACE}
    by_puzzle = {p: days for p in puzzles or found if (days := solvers.choose(found.get(p, []), solver, all_solvers))}
    ready = [located(day) for puzzle, days in by_puzzle.items() if offline or not puzzle.locked for day in days]
    if not ready:
        if puzzles or by_puzzle:
            next(iter(by_puzzle or puzzles)).require_open()
        which = f"no solver named {solver}" if solver else "no solver in this workspace" if workspace else "no solver"
        raise UsageError(f"There is {which} for {' '.join(words) or 'any day'}. `aoc list` shows the days.")
    if puzzles and puzzles != year_of(puzzles[0].year) and (absent := [p for p in puzzles if p not in by_puzzle]):
        note(f"Skipped, with no solver: day {', '.join(str(puzzle.day) for puzzle in absent)}.")
    return Selection(ready, many=True)


def _no_solver(puzzle: Puzzle, candidates: list[Day], name: str | None) -> str:
    if not candidates:
        return f"There is no solver for {puzzle}. Start one with `aoc new {puzzle.args}`."
    return f"{puzzle} has no solver named {name}. It has: {', '.join(dict.fromkeys(day.name for day in candidates))}."
