"""Show a private leaderboard. The site is asked at most once in 15 minutes.

aoc leaderboard 123456       the number at the end of the leaderboard's address
aoc leaderboard              the same one as last time
aoc leaderboard --day 4      that day's times, and the gap between the parts
"""

import json
import time
from argparse import ArgumentParser, Namespace
from typing import Any

from rich.cells import cell_len

from ..accounts import require_account
from ..console import one_line, paint, say, symbol
from ..errors import UsageError
from ..files import read_json, replace_json, state_dir
from ..puzzle import DAY_SECONDS, Puzzle, days_in, latest, puzzle_of
from ..remote import leaderboard
from ..remote.leaderboard import Member
from .arguments import add_user


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", type=int, metavar="ID", help="by default, the last one shown")
    parser.add_argument("--year", type=int, help="by default, the latest event")
    parser.add_argument("--day", type=int, help="show this day's times")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_user(parser)


def run(args: Namespace) -> int:
    puzzle = puzzle_of(latest().year if args.year is None else args.year, 1 if args.day is None else args.day)
    puzzle.require_open()
    memory = state_dir() / "last-leaderboard.json"
    last = read_json(memory)
    if not isinstance(number := last if args.id is None else args.id, int) or number < 0:
        raise UsageError("Give the leaderboard's ID: the number at the end of its address on the site.")
    board = leaderboard.load(require_account(args.user), puzzle.year, number)
    if number != last:
        replace_json(memory, number)
    ranking = leaderboard.day_standings(board.members, args.day) if args.day else leaderboard.standings(board.members)
    rows = [_row(rank, member, puzzle if args.day else None) for rank, member in ranking]
    if args.json:
        say(json.dumps({"id": number, "year": puzzle.year, "day": args.day, "fetched": board.fetched, "members": rows}))
        return 0
    when = time.strftime("%d %b %H:%M", time.localtime(board.fetched))
    say(paint(f"Leaderboard {number}, {puzzle if args.day else puzzle.year}", "bold") + f"  (as of {when})")
    if args.day:
        head = ["part 1", "part 2", "gap"]
        cells = [[_span(row[key]) for key in ("part1_seconds", "part2_seconds", "gap_seconds")] for row in rows]
    else:
        head = ["score", "stars", "days".ljust(days_in(puzzle.year))]
        cells = [[str(member.score), str(member.stars), _strip(member, puzzle.year)] for _, member in ranking]
    _table([["rank", "name", *head], *([str(rank), _name(m), *rest] for (rank, m), rest in zip(ranking, cells))])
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


def _strip(member: Member, year: int) -> str:
    marks = [symbol("·"), "+", "*"]
    return "".join(marks[min(len(member.won.get(day, ())), 2)] for day in range(1, days_in(year) + 1))


def _span(seconds: int | None) -> str:
    if seconds is None:
        return "-"
    days, rest = divmod(seconds, DAY_SECONDS)
    return f"{f'{days}d ' if days else ''}{rest // 3600:02}:{rest // 60 % 60:02}:{rest % 60:02}"


def _table(rows: list[list[str]]) -> None:
    """Names go to the left and the rest to the right, by their width on the screen."""
    widths = [max(map(cell_len, column)) for column in zip(*rows)]
    for index, row in enumerate(rows):
        gaps = [" " * (size - cell_len(cell)) for cell, size in zip(row, widths)]
        line = "  ".join(cell + gap if at == 1 else gap + cell for at, (cell, gap) in enumerate(zip(row, gaps)))
        say(line if index else paint(line.rstrip(), "dim"))
