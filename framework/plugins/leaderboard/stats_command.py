"""Show how long you took to earn each star, counted from when the puzzle opened.

aoc stats          show your times in the latest year
aoc stats 2021     show your times in 2021

Your rank and score show too, for the years that had a global leaderboard. Run `aoc login` first.
"""

import json
import time
from argparse import ArgumentParser, Namespace

from ...commands.arguments import add_user
from ...console import count, one_line, paint, say
from ...puzzle import DAY_SECONDS, latest, puzzle_of
from ..aocd.accounts import require_account
from . import stats
from .stats import Star, Times


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR", help="the year to show (default: the latest)")
    parser.add_argument("--json", action="store_true", help="print the times as JSON")
    add_user(parser)


def run(args: Namespace) -> int:
    year = latest().year if args.year is None else args.year
    puzzle_of(year, 1).require_open()
    account = require_account(args.user)
    days, fetched = stats.load(account, year)
    if args.json:
        say(json.dumps({"year": year, "fetched": fetched, "days": [_document(times) for times in days]}))
        return 0
    stars = [star for times in days for star in (times.first, times.second) if star]
    ranked = any(star.rank is not None for star in stars)
    totals = [count(len(stars), "star")]
    if ranked:
        totals.append(count(sum(star.score or 0 for star in stars), "point"))
    when = time.strftime("%d %b %H:%M", time.localtime(fetched))
    say(paint(f"{year}, {one_line(account.name)}: {', '.join(totals)}", "bold") + f"  (as of {when})")
    if days:
        _print_table(days, ranked)
    return 0


def _document(times: Times) -> dict[str, object]:
    second = times.second._asdict() if times.second else None
    return {"day": times.day, "part1": times.first._asdict(), "part2": second, "gap_seconds": times.gap}


def _print_table(days: list[Times], ranked: bool) -> None:
    more = ["rank", "score"] if ranked else []
    rows = [["day", "part 1", *more, "part 2", *more, "gap"]]
    for times in days:
        rows.append([str(times.day), *_cells(times.first, ranked), *_cells(times.second, ranked), _gap(times)])
    widths = [max(map(len, column)) for column in zip(*rows)]
    head, *lines = ("  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in rows)
    say("\n".join([paint(head, "dim"), *lines]))


def _cells(star: Star | None, ranked: bool) -> list[str]:
    if star is None:
        return ["-"] * (3 if ranked else 1)
    elapsed = ">24h" if star.seconds is None else _clock(star.seconds)
    return [elapsed, str(star.rank), str(star.score)] if ranked else [elapsed]


def _gap(times: Times) -> str:
    if times.gap is not None:
        return _clock(times.gap)
    if times.second and times.first.seconds is not None:
        return f">{_clock(DAY_SECONDS - times.first.seconds)}"
    return "-"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
