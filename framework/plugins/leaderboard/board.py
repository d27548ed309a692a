"""Show a private leaderboard.

aoc leaderboard 123456       show a leaderboard by its ID, the number at the end of its URL
aoc leaderboard "LINK"       show a leaderboard by its whole URL
aoc leaderboard              show the same leaderboard as last time
aoc leaderboard --day 4      show each member's times for day 4

A read-only link works without `aoc login`. Such a link is never stored, so give it each time.
A leaderboard is fetched at most once in 15 minutes, as the site asks.
"""

import hashlib
import json
import re
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from ...commands.arguments import add_user
from ...console import clock, note, one_line, say, symbol
from ...errors import AocError, UsageError
from ...files import locked, read_json, replace_json, state_dir
from ...puzzle import Puzzle, days_in, latest, puzzle_of
from ..aocd import client
from ..aocd.accounts import Account, require_account
from ..aocd.fetch import identify
from .table import print_table, span

VERSION = 2  # version 1 lacks `refused`
FRESH = 15 * 60  # seconds for which a reply is reused
LINK = re.compile(
    r"(?:https?://)?(?:www\.)?adventofcode\.com/(?P<year>\d{4})/leaderboard/private/view/(?P<board>\d{1,18})"
    r"(?:\.json)?/?(?:\?(?P<query>[^#]*))?(?:#.*)?"
)


class NoAccessError(AocError):
    pass


class ViewKey:
    """The secret of a read-only link, which stands in for an account. Not a tuple, whose repr would show it."""

    def __init__(self, secret: str) -> None:
        self.secret = secret

    @property
    def fingerprint(self) -> str:
        """A name that tells most keys apart. A key is short, so a longer digest would give it away."""
        return hashlib.sha256(self.secret.encode()).hexdigest()[:2]


class Member(NamedTuple):
    id: int
    name: str | None
    score: int
    stars: int
    last_star: int
    won: dict[int, dict[int, int]]  # the time of each star, by day and part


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
    board_id, link_year, key = _parse_address(str(last_id) if args.board is None else args.board)
    year = (link_year or latest().year) if args.year is None else args.year
    puzzle = puzzle_of(year, 1 if args.day is None else args.day)
    puzzle.require_open()
    members, fetched = _load(key or require_account(args.user), year, board_id)
    if key is None and board_id != last_id:
        replace_json(last_id_path, board_id)
    ranking = _ranked(members, args.day)
    rows = [_row(rank, member, puzzle if args.day else None) for rank, member in ranking]
    if args.json:
        say(json.dumps({"id": board_id, "year": year, "day": args.day, "fetched": fetched, "members": rows}))
        return 0
    if args.day:
        head = ["part 1", "part 2", "gap"]
        cells = [[span(row[key]) for key in ("part1_seconds", "part2_seconds", "gap_seconds")] for row in rows]
    else:
        head = ["score", "stars", "days".ljust(days_in(year))]
        cells = [[str(member.score), str(member.stars), _star_marks(member, year)] for _, member in ranking]
    body = [[str(rank), _name(member), *rest] for (rank, member), rest in zip(ranking, cells)]
    print_table(f"Leaderboard {board_id}, {puzzle if args.day else year}", fetched, ["rank", "name", *head], body)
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


def _parse_address(text: str) -> tuple[int, int | None, ViewKey | None]:
    """Return the ID, and a link's year and key. The error does not quote the text, which may hold a key."""
    text = text.strip()
    if re.fullmatch(r"\d{1,18}", text):
        return int(text), None, None
    link = LINK.fullmatch(text)
    if link is None:
        raise UsageError("Give the leaderboard's link, or the ID at the end of it, as in `aoc leaderboard 123456`.")
    keys = parse_qs(link["query"] or "").get("view_key")
    return int(link["board"]), int(link["year"]), ViewKey(keys[0]) if keys else None


def _load(viewer: Account | ViewKey, year: int, board: int) -> tuple[list[Member], float]:
    """Return the members and when they were fetched. The last copy serves while it is fresh, or if the site fails."""
    name = "read-only" if isinstance(viewer, ViewKey) else identify(viewer)
    path = state_dir() / "leaderboards" / f"{name}-{year}-{board}.json"
    with locked(path.stem):
        stored = read_json(path)
        if not isinstance(stored, dict):
            stored = {}
        refused = stored.get("refused")  # a refusal counts only against the token or key that met it
        if not _is_fresh(stored) or (refused and viewer.fingerprint not in refused):
            stored = _refresh(path, stored, viewer, year, board)
    if fault := stored.get("fault"):
        if _is_fresh(stored):
            fault += f" You can try again in {clock(stored['asked'] + FRESH - time.time())}."
        if "document" not in stored:
            raise AocError(fault)
        note(f"{fault} This is the last copy that was fetched.")
    return _members(stored.get("document")), stored["fetched"]


def _refresh(path: Path, stored: dict[str, Any], viewer: Account | ViewKey, year: int, board: int) -> dict[str, Any]:
    """Ask the site, and store and return the new contents of the cache file."""
    # The request is recorded first, because a request that fails or is killed has still been made.
    asked = {**stored, "version": VERSION, "asked": time.time(), "refused": []}
    asked["fault"] = "The last request was interrupted."
    replace_json(path, asked)
    try:
        updated = {**asked, "document": _ask(viewer, year, board), "fetched": time.time(), "fault": None}
    except client.UnreachableError as error:  # the site saw no request
        updated = {**stored, "fault": str(error)}
    except NoAccessError as error:
        earlier = stored.get("refused", []) if _is_fresh(stored) else []
        updated = {**asked, "fault": str(error), "refused": [*earlier, viewer.fingerprint]}
    except AocError as error:
        updated = {**asked, "fault": str(error)}
    replace_json(path, updated)
    return updated


def _is_fresh(stored: dict[str, Any]) -> bool:
    return bool(abs(time.time() - stored.get("asked", 0)) < FRESH)


def _ask(viewer: Account | ViewKey, year: int, board: int) -> Any:
    path = f"/{year}/leaderboard/private/view/{board}.json"
    if isinstance(viewer, ViewKey):
        response = client.get(f"{path}?{urlencode({'view_key': viewer.secret})}", None, retry=False)
        refusal = f"The site refused the read-only link of leaderboard {board}. Ask its owner for the current link."
    else:
        response = client.get(path, viewer.token, retry=False)
        refusal = f"{viewer.name} cannot see leaderboard {board}. Check the ID, or run `aoc login` with a fresh token."
    if 300 <= response.status <= 404:
        raise NoAccessError(refusal)
    try:
        document = json.loads(client.body(response, "}"))
    except ValueError:
        document = None
    _members(document)  # raises for a reply that must not be stored
    return {"members": document["members"]}  # and no other field, which might repeat the key


def _members(document: Any) -> list[Member]:
    try:
        return [_member(entry) for entry in document["members"].values()]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise AocError("The site's reply was not a leaderboard.") from None


def _member(entry: Any) -> Member:
    return Member(
        id=int(entry["id"]),
        name=None if entry.get("name") is None else str(entry["name"]),
        score=int(entry["local_score"]),
        stars=int(entry["stars"]),
        last_star=int(entry.get("last_star_ts") or 0),
        won={
            int(day): {int(part): int(star["get_star_ts"]) for part, star in parts.items()}
            for day, parts in entry["completion_day_level"].items()
        },
    )


def _ranked(members: list[Member], day: int | None) -> list[tuple[int, Member]]:
    """Rank the members by score, or by the time of this day's second star and then its first. Equals share a rank."""

    def merit(member: Member) -> tuple[float, float]:
        if day is None:
            return -member.score, -member.stars
        return member.won[day].get(2, float("inf")), member.won[day][1]

    entrants = [member for member in members if day is None or 1 in member.won.get(day, {})]
    entrants.sort(key=lambda member: (merit(member), member.last_star, member.id))
    merits = [merit(member) for member in entrants]
    return [(merits.index(merit(member)) + 1, member) for member in entrants]
