"""Show a calendar of the days that have solvers, inputs and stars. It asks the site nothing.

aoc list
aoc list 2021
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..console import count, note, one_line, paint, say, symbol
from ..errors import AocError
from ..model import WORKSPACE, Day
from ..puzzle import YEARS, Puzzle, latest, year_of
from ..remote.cache import Cache
from ..session import Session
from ..workspace import input_path
from .arguments import add_user

WEEK = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR", help="by default, each year that has anything")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    root = session.workspace
    found = session.solvers(YEARS if args.year is None else [year_of(args.year)[0].year])
    try:
        account = session.account()
    except AocError as error:
        if args.user:
            raise
        note(str(error))
        account = None
    owner = account.id if account else None
    years = [args.year] if args.year else sorted({*range(YEARS[0], latest().year + 1), *(p.year for p in found)})
    for year in years:
        _show_year(year, found, root, owner, always=bool(args.year))
    key = f"S your solver   s another's solver   i input   {symbol('★')} star"
    say(paint(key + (f" of {one_line(owner)}" if owner else ""), "dim"))
    return 0


def _show_year(year: int, found: dict[Puzzle, list[Day]], root: Path | None, owner: str | None, always: bool) -> None:
    puzzles = year_of(year)
    marks = [("S" if found[p][0].origin == WORKSPACE else "s") if p in found else " " for p in puzzles]
    inputs = [_has_input(puzzle, root, owner) for puzzle in puzzles]
    stars = [Cache(owner, puzzle).stars() if owner else 0 for puzzle in puzzles]
    if not (always or any(inputs) or any(stars) or "".join(marks).strip()):
        return
    totals = f"{marks.count('S')} of your own, {count(sum(inputs), 'input')}, {count(sum(stars), 'star')}"
    say(f"{paint(str(year), 'bold')}  {totals}")
    cells = [
        paint(f"{puzzle.day:4}", "dim")
        + f" {mark}{'i' if has else ' '}{paint(symbol('★') * won, 'yellow')}{' ' * (2 - won)}"
        for puzzle, mark, has, won in zip(puzzles, marks, inputs, stars)
    ]
    for start in range(0, len(cells), WEEK):
        say(" ".join(cells[start : start + WEEK]).rstrip())
    say()


def _has_input(puzzle: Puzzle, root: Path | None, owner: str | None) -> bool:
    if owner and Cache(owner, puzzle).text():
        return True
    return bool(root and os.path.exists(input_path(root, puzzle) or ""))
