"""Show a calendar of the days that have solvers, inputs and stars. It does not contact the site.

aoc list                     every year that has a solver, an input or a star
aoc list 2021                one year
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NamedTuple

from ...commands.arguments import add_user
from ...console import count, note, one_line, paint, say, symbol
from ...model import WORKSPACE, Day
from ...puzzle import YEARS, Puzzle, latest, year_of
from ...session import Session
from ..aocd.player import Player, player_of
from ..layout.places import input_path

WEEK = 5


class Cell(NamedTuple):
    day: int
    solver: str  # "S", "s" or " "
    has_input: bool
    stars: int


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR", help="show only this year")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    root = session.workspace
    found = session.solvers(YEARS if args.year is None else [year_of(args.year)[0].year])
    player = player_of(session, lenient=True)
    years = {*range(YEARS[0], latest().year + 1), *(puzzle.year for puzzle in found)}
    for year in [args.year] if args.year else sorted(years):
        cells = [_cell(puzzle, found.get(puzzle, []), root, player) for puzzle in year_of(year)]
        if args.year or any(cell.solver != " " or cell.has_input or cell.stars for cell in cells):
            _show_year(year, cells)
    key = f"S your solver   s a solver from aoc or a plugin   i input   {symbol('★')} star"
    if player.name:
        key += f" of {one_line(player.name)}"
    say(paint(key, "dim"))
    puzzles = year_of(args.year) if args.year else ()
    if advice := session.plugins.hook.aoc_unknown_solution(folder=root or Path.cwd(), found=found, puzzles=puzzles):
        note(advice)
    return 0


def _cell(puzzle: Puzzle, solvers: list[Day], root: Path | None, player: Player) -> Cell:
    mark = " "
    if solvers:
        mark = "S" if solvers[0].origin == WORKSPACE else "s"
    has_input = player.input(puzzle) is not None or bool(root and os.path.exists(input_path(root, puzzle) or ""))
    return Cell(puzzle.day, mark, has_input, player.stars(puzzle))


def _show_year(year: int, cells: list[Cell]) -> None:
    own = sum(cell.solver == "S" for cell in cells)
    inputs = count(sum(cell.has_input for cell in cells), "input")
    stars = count(sum(cell.stars for cell in cells), "star")
    say(f"{paint(str(year), 'bold')}  {own} of your own, {inputs}, {stars}")
    for start in range(0, len(cells), WEEK):
        say(" ".join(map(_cell_text, cells[start : start + WEEK])).rstrip())
    say()


def _cell_text(cell: Cell) -> str:
    stars = paint(symbol("★") * cell.stars, "yellow") + " " * (2 - cell.stars)
    return f"{paint(f'{cell.day:4}', 'dim')} {cell.solver}{'i' if cell.has_input else ' '}{stars}"
