"""A private leaderboard: its members, and its cache, which spares the site all but one request in 15 minutes."""

import json
import time
from typing import Any, NamedTuple

from ..accounts import Account
from ..console import clock, note
from ..errors import AocError
from ..files import locked, read_json, replace_json, state_dir

VERSION = 2  # version 1 lacks `refused`
FRESH = 15 * 60


class NoAccessError(AocError):
    pass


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


def members_of(document: Any) -> list[Member]:
    try:
        return [
            Member(
                int(member["id"]),
                None if member.get("name") is None else str(member["name"]),
                int(member["local_score"]),
                int(member["stars"]),
                int(member.get("last_star_ts") or 0),
                {
                    int(day): {int(part): int(star["get_star_ts"]) for part, star in parts.items()}
                    for day, parts in member["completion_day_level"].items()
                },
            )
            for member in document["members"].values()
        ]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise AocError("The site's reply was not a leaderboard.") from None


def load(account: Account, year: int, board: int) -> Board:
    if account.id is None:
        from .fetch import identify

        identify(account)
    path = state_dir() / "leaderboards" / f"{account.id}-{year}-{board}.json"
    stored = _stored(read_json(path))
    if not _is_fresh(stored) or stored.get("fault"):  # which may be another process's request, still under way
        with locked(path.stem):
            if _may_ask(stored := _stored(read_json(path)), account):
                from .client import UnreachableError

                # Recorded first: a request that fails or is killed has still been made.
                asked = {**stored, "version": VERSION, "asked": time.time(), "refused": []}
                asked["fault"] = "The last request was interrupted."
                replace_json(path, asked)
                try:
                    stored = {**asked, "document": _ask(account, year, board), "fetched": time.time(), "fault": None}
                except UnreachableError as error:
                    stored = {**stored, "fault": str(error)}
                except NoAccessError as error:
                    earlier = stored.get("refused", []) if _is_fresh(stored) else []
                    stored = {**asked, "fault": str(error), "refused": [*earlier, account.fingerprint]}
                except AocError as error:
                    stored = {**asked, "fault": str(error)}
                replace_json(path, stored)
    if fault := stored.get("fault"):
        if _is_fresh(stored):
            fault += f" The site may be asked again in {clock(stored['asked'] + FRESH - time.time())}."
        if "document" not in stored:
            raise AocError(fault)
        note(f"{fault} This is the last copy.")
    return Board(members_of(stored.get("document")), stored["fetched"])


def _stored(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _is_fresh(stored: dict[str, Any]) -> bool:
    return bool(abs(time.time() - stored.get("asked", 0)) < FRESH)


def _may_ask(stored: dict[str, Any], account: Account) -> bool:
    """A refusal counts against the token that met it, so that a new login need not wait."""
    refused = stored.get("refused")
    return not _is_fresh(stored) or bool(refused and account.fingerprint not in refused)


def _ask(account: Account, year: int, board: int) -> Any:
    from . import client

    response = client.get(f"/{year}/leaderboard/private/view/{board}.json", account.token, retry=False)
    if 300 <= response.status <= 404:
        raise NoAccessError(
            f"{account.name} cannot see leaderboard {board}: check the ID, join it, or run `aoc login`."
        )
    try:
        document = json.loads(client.body(response, "}"))
    except ValueError:
        document = None
    members_of(document)
    return document


def ranked(rows: list[tuple[Any, Member]]) -> list[tuple[int, Member]]:
    """Members by their key, least first. Equal keys share a rank."""
    rows = sorted(rows, key=lambda row: (row[0], row[1].last_star, row[1].id))
    first: dict[Any, int] = {}
    return [(first.setdefault(key, place), member) for place, (key, member) in enumerate(rows, 1)]


def standings(members: list[Member]) -> list[tuple[int, Member]]:
    return ranked([((-member.score, -member.stars), member) for member in members])


def day_standings(members: list[Member], day: int) -> list[tuple[int, Member]]:
    """Those with a star on this day: by the time of the second, then of the first."""
    return ranked([((m.won[day].get(2, float("inf")), m.won[day][1]), m) for m in members if 1 in m.won.get(day, {})])
