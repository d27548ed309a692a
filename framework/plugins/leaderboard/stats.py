"""An account's own times for one year, from /YEAR/leaderboard/self, and their cache."""

import re
import time
from contextlib import suppress
from typing import NamedTuple

from bs4 import BeautifulSoup

from ...console import note
from ...errors import AocError
from ...files import locked, read_json, replace_json, state_dir
from ...puzzle import days_in, year_of
from ..aocd import client
from ..aocd.accounts import Account
from ..aocd.cache import Cache
from ..aocd.client import BadReplyError
from ..aocd.fetch import DeadTokenError, identify, is_token_refused
from ..aocd.pages import is_logged_out
from .board import FRESH

VERSION = 1
NO_STARS = "You haven't collected any stars"
STAR = r"(?:>24h|(\d+):(\d\d):(\d\d))(?: (\d+) (\d+))?"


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


class Stats(NamedTuple):
    days: list[Times]
    fetched: float


def load(account: Account, year: int) -> Stats:
    """Return the account's times for the year.

    A cached copy is used for 15 minutes, or until a star is won here. The copy of a finished year is used for good.
    """
    owner = identify(account)
    path = state_dir() / "stats" / f"{owner}-{year}.json"
    stars = sum(Cache(owner, puzzle).stars() for puzzle in year_of(year))
    with locked(f"stats-{path.stem}"):
        copy, stars_then = _cached_stats(read_json(path))
        if copy and (_is_finished(copy, year) or (stars == stars_then and abs(time.time() - copy.fetched) < FRESH)):
            return copy
        try:
            page = _ask(account, year)
            stats = Stats(_parse_stats(page), time.time())
        except AocError as error:
            if copy is None:
                raise
            note(f"{error} This is the last copy that was fetched.")
            return copy
        replace_json(path, {"version": VERSION, "fetched": stats.fetched, "stars": stars, "page": page})
        return stats


def _cached_stats(stored: object) -> tuple[Stats | None, int]:
    """Return the stored times, and the number of stars that were cached then. A damaged file counts as missing."""
    match stored:
        case {"version": 1, "fetched": float(fetched), "stars": int(stars), "page": str(page)}:
            with suppress(AocError):
                return Stats(_parse_stats(page), fetched), stars
    return None, 0


def _is_finished(stats: Stats, year: int) -> bool:
    return sum(times.second is not None for times in stats.days) == days_in(year)


def _ask(account: Account, year: int) -> str:
    response = client.get(f"/{year}/leaderboard/self", account.token)
    if is_token_refused(response):
        raise DeadTokenError(account)
    page = client.body(response, "</html>")
    if is_logged_out(BeautifulSoup(page, "html.parser")):
        raise DeadTokenError(account)
    return page


def _parse_stats(html: str) -> list[Times]:
    soup = BeautifulSoup(html, "html.parser")
    table = soup.select_one("article pre")
    if table is None and NO_STARS in soup.text:
        return []
    if table is None or "</pre>" not in html:
        raise BadReplyError("The site's reply was not your page of times, so nothing was stored. Try again.")
    days = []
    for row in table.text.splitlines():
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
        raise BadReplyError(
            "The site's page of times has a row that aoc cannot read, so nothing was stored. "
            "You can see your times at https://adventofcode.com/YEAR/leaderboard/self."
        )
    hours, minutes, seconds, rank, score = found.groups()
    elapsed = int(hours) * 3600 + int(minutes) * 60 + int(seconds) if hours else None
    return Star(elapsed, int(rank), int(score)) if rank else Star(elapsed, None, None)
