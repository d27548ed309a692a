"""A private leaderboard: its members, and its cache, which spares the site all but one request in 15 minutes."""

import hashlib
import json
import re
import time
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from ...console import clock, note
from ...errors import AocError, UsageError
from ...files import locked, read_json, replace_json, state_dir
from ..aocd.accounts import Account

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


class Address(NamedTuple):
    board: int
    year: int | None = None
    key: ViewKey | None = None


class Member(NamedTuple):
    id: int
    name: str | None
    score: int
    stars: int
    last_star: int
    won: dict[int, dict[int, int]]  # the time of each star, by day and part


class Board(NamedTuple):
    members: list[Member]
    fetched: float


def parse_address(text: str) -> Address:
    """Read a leaderboard's ID or link. The error does not quote the text, which may hold a key."""
    text = text.strip()
    if re.fullmatch(r"\d{1,18}", text):
        return Address(int(text))
    link = LINK.fullmatch(text)
    if link is None:
        raise UsageError(
            "That is neither a leaderboard's ID nor its link. Open the leaderboard in your browser, and copy its URL."
        )
    keys = parse_qs(link["query"] or "").get("view_key")
    return Address(int(link["board"]), int(link["year"]), ViewKey(keys[0]) if keys else None)


def load(viewer: Account | ViewKey, year: int, board: int) -> Board:
    """Return the leaderboard, from the cache if that is fresh. If the site fails, return the last copy with a note."""
    path = state_dir() / "leaderboards" / f"{_cache_name(viewer)}-{year}-{board}.json"
    stored = _read_cache(path)
    if not _is_fresh(stored) or stored.get("fault"):  # a fault may be another process's request, still under way
        with locked(path.stem):
            stored = _read_cache(path)
            if _may_ask(stored, viewer):
                stored = _refresh(path, stored, viewer, year, board)
    if fault := stored.get("fault"):
        if _is_fresh(stored):
            fault += f" You can try again in {clock(stored['asked'] + FRESH - time.time())}."
        if "document" not in stored:
            raise AocError(fault)
        note(f"{fault} This is the last copy that was fetched.")
    return Board(_members(stored.get("document")), stored["fetched"])


def _cache_name(viewer: Account | ViewKey) -> str:
    if isinstance(viewer, ViewKey):
        return "read-only"
    if viewer.id:
        return viewer.id
    from ..aocd.fetch import identify

    return identify(viewer)


def _refresh(path: Path, stored: dict[str, Any], viewer: Account | ViewKey, year: int, board: int) -> dict[str, Any]:
    """Ask the site, and store and return the new contents of the cache file."""
    from ..aocd.client import UnreachableError

    # The request is recorded first, because a request that fails or is killed has still been made.
    asked = {**stored, "version": VERSION, "asked": time.time(), "refused": []}
    asked["fault"] = "The last request was interrupted."
    replace_json(path, asked)
    try:
        updated = {**asked, "document": _ask(viewer, year, board), "fetched": time.time(), "fault": None}
    except UnreachableError as error:  # the site saw no request
        updated = {**stored, "fault": str(error)}
    except NoAccessError as error:
        earlier = stored.get("refused", []) if _is_fresh(stored) else []
        updated = {**asked, "fault": str(error), "refused": [*earlier, viewer.fingerprint]}
    except AocError as error:
        updated = {**asked, "fault": str(error)}
    replace_json(path, updated)
    return updated


def _read_cache(path: Path) -> dict[str, Any]:
    stored = read_json(path)
    return stored if isinstance(stored, dict) else {}


def _is_fresh(stored: dict[str, Any]) -> bool:
    return bool(abs(time.time() - stored.get("asked", 0)) < FRESH)


def _may_ask(stored: dict[str, Any], viewer: Account | ViewKey) -> bool:
    """Return whether the site may be asked. A refusal counts only against the token or key that met it."""
    refused = stored.get("refused")
    return not _is_fresh(stored) or bool(refused and viewer.fingerprint not in refused)


def _ask(viewer: Account | ViewKey, year: int, board: int) -> Any:
    from ..aocd import client

    path = f"/{year}/leaderboard/private/view/{board}.json"
    if isinstance(viewer, ViewKey):
        response = client.get(f"{path}?{urlencode({'view_key': viewer.secret})}", None, retry=False)
        refusal = f"The site refused the read-only link of leaderboard {board}. Ask its owner for the current link."
    else:
        response = client.get(path, viewer.token, retry=False)
        refusal = (
            f"{viewer.name} cannot see leaderboard {board}. Check the ID, and that you have joined that leaderboard. "
            "If both are right, your token may have expired: run `aoc login`."
        )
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


def standings(members: list[Member]) -> list[tuple[int, Member]]:
    return _ranked([((-member.score, -member.stars), member) for member in members])


def day_standings(members: list[Member], day: int) -> list[tuple[int, Member]]:
    """Rank the members who have a star on this day: by the time of the second star, and then of the first."""
    rows = []
    for member in members:
        times = member.won.get(day, {})
        if 1 in times:
            key = (times.get(2, float("inf")), times[1])
            rows.append((key, member))
    return _ranked(rows)


def _ranked(rows: list[tuple[Any, Member]]) -> list[tuple[int, Member]]:
    """Return each member with a rank, the least key first. Equal keys share a rank."""
    rows = sorted(rows, key=lambda row: (row[0], row[1].last_star, row[1].id))
    first: dict[Any, int] = {}
    return [(first.setdefault(key, place), member) for place, (key, member) in enumerate(rows, 1)]
