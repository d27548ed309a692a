"""Show a private leaderboard.

aoc leaderboard 123456       show a leaderboard by its ID, the number at the end of its URL
aoc leaderboard "LINK"       show a leaderboard by its whole URL
aoc leaderboard              show the same leaderboard as last time
aoc leaderboard --day 4      show each member's times for day 4

A read-only link works without `aoc login`. Such a link is never stored, so give it each time.
A leaderboard is fetched at most once in 15 minutes, as the site asks.
"""

import json
import time
from argparse import ArgumentParser, Namespace
from typing import Any

from rich.cells import cell_len

from ...commands.arguments import add_user
from ...console import one_line, paint, say, symbol
from ...errors import UsageError
from ...files import read_json, replace_json, state_dir
from ...puzzle import DAY_SECONDS, Puzzle, days_in, latest, puzzle_of
from ..aocd.accounts import require_account
from . import board as leaderboard
from .board import Member

NAME_COLUMN = 1


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "board", nargs="?", metavar="ID|LINK", help="the leaderboard's ID or URL (default: the last ID used)"
    )
    parser.add_argument("--year", type=int, help="the year to show (default: the link's year, or else the latest)")
    parser.add_argument("--day", type=int, help="show each member's times for this day")
    parser.add_argument("--json", action="store_true", help="print the leaderboard as JSON")
    add_user(parser)


def run(args: Namespace) -> int:
    last_id_path = state_dir() / "last-leaderboard.json"
    last_id = read_json(last_id_path)
    if args.board is not None:
        board_id, link_year, key = leaderboard.parse_address(args.board)
    elif isinstance(last_id, int):
        board_id, link_year, key = last_id, None, None
    else:
        raise UsageError(
            "No leaderboard was named. Give the leaderboard's link or its ID, as in `aoc leaderboard 123456`. "
            "The ID is the number at the end of the link."
        )
    year = (link_year or latest().year) if args.year is None else args.year
    puzzle = puzzle_of(year, 1 if args.day is None else args.day)
    puzzle.require_open()
    board = leaderboard.load(key or require_account(args.user), year, board_id)
    if key is None and board_id != last_id:
        replace_json(last_id_path, board_id)
    ranking = leaderboard.day_standings(board.members, args.day) if args.day else leaderboard.standings(board.members)
    rows = [_row(rank, member, puzzle if args.day else None) for rank, member in ranking]
    if args.json:
        say(json.dumps({"id": board_id, "year": year, "day": args.day, "fetched": board.fetched, "members": rows}))
        return 0
    when = time.strftime("%d %b %H:%M", time.localtime(board.fetched))
    say(paint(f"Leaderboard {board_id}, {puzzle if args.day else year}", "bold") + f"  (as of {when})")
    if args.day:
        head = ["part 1", "part 2", "gap"]
        cells = [[_span(row[key]) for key in ("part1_seconds", "part2_seconds", "gap_seconds")] for row in rows]
    else:
        head = ["score", "stars", "days".ljust(days_in(year))]
        cells = [[str(member.score), str(member.stars), _star_marks(member, year)] for _, member in ranking]
    body = [[str(rank), _name(member), *rest] for (rank, member), rest in zip(ranking, cells)]
    _print_table([["rank", "name", *head], *body])
    return 0


def _row(rank: int, member: Member, puzzle: Puzzle | None) -> dict[str, Any]:
    row = {"rank": rank, "id": member.id, "name": member.name, "score": member.score, "stars": member.stars}
    if puzzle is None:
        return row
    first, second = member.won[puzzle.day][1], member.won[puzzle.day].get(2)
    return row | {
        "part1_seconds": first - puzzle.opens,
        "part2_seconds": second and second - puzzle.opens,
        "gap_seconds": second and second - first,
    }


def _name(member: Member) -> str:
    return one_line(member.name or f"(anonymous #{member.id})")


def _star_marks(member: Member, year: int) -> str:
    marks = [symbol("·"), "+", "*"]
    return "".join(marks[min(len(member.won.get(day, ())), 2)] for day in range(1, days_in(year) + 1))


def _span(seconds: int | None) -> str:
    if seconds is None:
        return "-"
    days, rest = divmod(seconds, DAY_SECONDS)
    clock = f"{rest // 3600:02}:{rest // 60 % 60:02}:{rest % 60:02}"
    return f"{days}d {clock}" if days else clock


def _print_table(rows: list[list[str]]) -> None:
    """Print the rows with names aligned left and all else right, by their width on the screen."""
    widths = [max(map(cell_len, column)) for column in zip(*rows)]
    for index, row in enumerate(rows):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column == NAME_COLUMN else padding + cell)
        line = "  ".join(cells)
        say(paint(line.rstrip(), "dim") if index == 0 else line)
