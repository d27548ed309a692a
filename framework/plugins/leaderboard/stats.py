"""Show how long you took to earn each star, counted from when the puzzle opened.

aoc stats          show your times in the latest year
aoc stats 2021     show your times in 2021

Your rank and score show too, for the years that had a global leaderboard. Run `aoc login` first.
"""

import json
import re
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from ...commands.arguments import add_user
from ...console import count, note, one_line, say
from ...errors import AocError
from ...files import locked, read_json, replace_json, state_dir
from ...puzzle import DAY_SECONDS, days_in, latest, puzzle_of, year_of
from ..aocd import client
from ..aocd.accounts import Account, require_account
from ..aocd.cache import Cache
from ..aocd.fetch import DeadTokenError, identify, is_token_refused
from ..aocd.pages import is_logged_out
from .board import FRESH
from .table import print_table, span

VERSION = 1
NO_STARS = "You haven't collected any stars"
STAR = r"(?:>24h|(\d+):(\d\d):(\d\d))(?: (\d+) (\d+))?"
UNREADABLE = "aoc cannot read the site's reply as your page of times, so nothing was stored."


class Star(NamedTuple):
    seconds: int | None  # from the unlock; None beyond 24 hours, where the site says no more
    rank: int | None
    score: int | None


class Times(NamedTuple):
    day: int
    first: Star
    second: Star | None

    @property
    def gap(self) -> int | None:
        if self.second is None or self.second.seconds is None or self.first.seconds is None:
            return None
        return self.second.seconds - self.first.seconds


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("year", nargs="?", type=int, metavar="YEAR", help="the year to show (default: the latest)")
    parser.add_argument("--json", action="store_true", help="print the times as JSON")
    add_user(parser)


def run(args: Namespace) -> int:
    year = latest().year if args.year is None else args.year
    puzzle_of(year, 1).require_open()
    account = require_account(args.user)
    days, fetched = _load(account, year)
    if args.json:
        say(json.dumps({"year": year, "fetched": fetched, "days": [_document(times) for times in days]}))
        return 0
    stars = [star for times in days for star in (times.first, times.second) if star]
    ranked = any(star.rank is not None for star in stars)
    totals = [count(len(stars), "star")]
    if ranked:
        totals.append(count(sum(star.score or 0 for star in stars), "point"))
    more = ["rank", "score"] if ranked else []
    head = ["day", "part 1", *more, "part 2", *more, "gap"]
    body = [[str(each.day), *_cells(each.first, ranked), *_cells(each.second, ranked), _gap(each)] for each in days]
    print_table(f"{year}, {one_line(account.name)}: {', '.join(totals)}", fetched, head, body)
    return 0


def _document(times: Times) -> dict[str, object]:
    second = times.second._asdict() if times.second else None
    return {"day": times.day, "part1": times.first._asdict(), "part2": second, "gap_seconds": times.gap}


def _cells(star: Star | None, ranked: bool) -> list[str]:
    if star is None:
        return ["-"] * (3 if ranked else 1)
    elapsed = ">24h" if star.seconds is None else span(star.seconds)
    return [elapsed, str(star.rank), str(star.score)] if ranked else [elapsed]


def _gap(times: Times) -> str:
    if times.gap is None and times.second and times.first.seconds is not None:
        return f">{span(DAY_SECONDS - times.first.seconds)}"
    return span(times.gap)


def _load(account: Account, year: int) -> tuple[list[Times], float]:
    """Return the account's times for the year, and when they were fetched.

    A cached copy is used for 15 minutes, or until a star is won here. The copy of a finished year is used for good.
    """
    owner = identify(account)
    path = state_dir() / "stats" / f"{owner}-{year}.json"
    stars = sum(Cache(owner, puzzle).stars() for puzzle in year_of(year))
    with locked(f"stats-{path.stem}"):
        copy = None
        match read_json(path):
            case {"version": 1, "fetched": float(fetched), "stars": stars_then, "page": str(page)}:
                with suppress(AocError):  # a damaged file counts as missing
                    days = _parse_stats(page)
                    copy = days, fetched
                    is_finished = sum(times.second is not None for times in days) == days_in(year)
                    if is_finished or (stars == stars_then and abs(time.time() - fetched) < FRESH):
                        return copy
        try:
            page = _ask(account, year)
            days, fetched = _parse_stats(page), time.time()
        except AocError as error:
            if copy is None:
                raise
            note(f"{error} This is the last copy that was fetched.")
            return copy
        replace_json(path, {"version": VERSION, "fetched": fetched, "stars": stars, "page": page})
        return days, fetched


def _ask(account: Account, year: int) -> str:
    response = client.get(f"/{year}/leaderboard/self", account.token)
    if is_token_refused(response) or is_logged_out(page := client.body(response, "</html>")):
        raise DeadTokenError(account)
    return page


def _parse_stats(html: str) -> list[Times]:
    tree = LexborHTMLParser(html)
    table = tree.css_first("article pre")
    if table is None and NO_STARS in tree.text():
        return []
    if table is None or "</pre>" not in html:
        raise AocError(UNREADABLE)
    days = []
    for row in table.text().splitlines():
        if not re.match(r"\s*[0-9]+\s", row):
            continue
        day, *cells = row.split()
        half = len(cells) // 2  # each part has a time, and in some years a rank and a score
        first, second = _parse_star(cells[:half]), _parse_star(cells[half:])
        if first:
            days.append(Times(int(day), first, second))
    return sorted(days, key=lambda times: times.day)


def _parse_star(cells: list[str]) -> Star | None:
    if set(cells) == {"-"}:
        return None
    if not (found := re.fullmatch(STAR, " ".join(cells))):
        raise AocError(UNREADABLE)
    hours, minutes, seconds, rank, score = found.groups()
    elapsed = int(hours) * 3600 + int(minutes) * 60 + int(seconds) if hours else None
    return Star(elapsed, int(rank), int(score)) if rank else Star(elapsed, None, None)
