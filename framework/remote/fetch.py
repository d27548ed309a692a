"""Bring an account's name, inputs and pages into aocd's cache, each checked before it is stored."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from urllib3 import BaseHTTPResponse

from ..account.cache import NOT_AN_INPUT, Cache, public_page_path
from ..account.tokens import Account, owners
from ..errors import AocError
from ..notices import clock, count, note, status
from ..puzzle import Puzzle
from ..storage.places import config_dir, state_dir
from ..storage.reading import modified, read_json
from ..storage.writing import locked, replace, replace_json, writing
from . import client, throttle
from .client import BadReplyError, SiteError
from .puzzle_page import Page, confirmed_answers, parse_page


class DeadTokenError(SiteError):
    def __init__(self, account: Account) -> None:
        advice = {
            "AOC_SESSION": "It comes from AOC_SESSION: give that a fresh one, or unset it and run `aoc login`.",
            "tokens.json": f"Run `aoc login --user {account.label}` with a fresh one.",
            "token": "Run `aoc login` with a fresh one.",
        }.get(account.source, "Copy it again from a browser that is logged in.")
        super().__init__(f"The site refused the session token: it is wrong or has expired. {advice}")


class NotOpenError(AocError):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(f"The site says that {puzzle} is not open yet. This computer's clock may be fast.")


class NoAnswersError(AocError):
    """The input is stored, so a run can go on."""

    def __init__(self, puzzle: Puzzle, cause: AocError) -> None:
        super().__init__(f"The known answers of {puzzle} were not fetched; `aoc fetch` tries again. {cause}")


class Fetched(NamedTuple):
    inputs: int
    faults: dict[Puzzle, str]


@contextmanager
def _once(account: Account, what: str) -> Iterator[None]:
    """One process asks while the others wait. If it fails, they share its failure rather than each repeat it."""
    name, start = f"{account.fingerprint}-{what}", time.time()
    path = state_dir() / "locks" / f"{name}.failure"
    with locked(name):
        match read_json(path):
            case [float(when), str(message)] if start < when < time.time():
                raise SiteError(message)
        try:
            yield
        except SiteError as error:
            replace_json(path, [time.time(), str(error)])
            raise


def ask_owner(account: Account) -> str:
    """Check the token with the site, and remember whose it is."""
    response = client.get("/settings", account.token)
    if 300 <= response.status <= 401:
        raise DeadTokenError(account)
    if not re.search(r"<code[^>]*>\s*ownerproof-\d+-", client.body(response, "</html>")):
        raise BadReplyError("The reply from adventofcode.com was not its settings page. Is a proxy in the way?")
    try:
        name = client.owner(response)
    except (AttributeError, IndexError):
        raise BadReplyError("The site's settings page has changed, and aocd cannot read it. Upgrade aocd.") from None
    account.id = re.sub(r"[/\\\x00-\x1f]", "_", name)  # it names a folder
    with locked("tokens"):
        replace_json(config_dir() / "token2id.json", {**owners(), account.token: account.id})
    return account.id


def identify(account: Account) -> str:
    if account.id is None:
        with _once(account, "owner"):
            account.id = owners().get(account.token) or ask_owner(account)
    return account.id


def get_ready(account: Account) -> None:
    """Before a countdown: find a dead token while there is time to mend it. Any other failure may pass."""
    try:
        ask_owner(account)
    except DeadTokenError:
        raise
    except SiteError as error:
        note(str(error))
    client.hang_up()


def _ask(account: Account | None, puzzle: Puzzle, suffix: str = "") -> BaseHTTPResponse:
    puzzle.require_open()
    response = client.get(f"/{puzzle.year}/day/{puzzle.day}{suffix}", account.token if account else None)
    if response.status == 404:
        raise NotOpenError(puzzle)
    if account and 300 <= response.status <= 401:
        raise DeadTokenError(account)
    return response


def _ask_input(account: Account, puzzle: Puzzle) -> str:
    response = _ask(account, puzzle, "/input")
    text = client.body(response, "\n")
    is_plain = response.headers.get("Content-Type", "text/plain").lower().startswith("text/plain")
    if not is_plain or NOT_AN_INPUT.match(text) or "\0" in text:
        raise BadReplyError(
            "The site sent an empty reply or a web page for the input, so nothing was stored. Try again."
        )
    return text


def fetch_page(account: Account | None, puzzle: Puzzle) -> Page:
    """Store the page, and make the stored answers those on it. With no account, it is the public page."""
    cache = Cache(identify(account), puzzle) if account else None
    claims = {path: modified(str(path)) for path in _claims(cache, beyond=0)} if cache else {}
    page = parse_page(client.body(_ask(account, puzzle), "</html>"), puzzle)
    if page is None:
        raise BadReplyError(f"The site's reply was not the page of {puzzle}, so nothing was stored. Try again.")
    if account and not page.logged_in:
        raise DeadTokenError(account)
    if cache:
        for part, answer in page.answers.items():
            replace(cache.answer_path(part), answer)
        for path in _claims(cache, beyond=page.stars):
            if claims[path] and claims[path] == modified(str(path)):  # else it was won while the page was on its way
                with writing(path):
                    path.unlink(missing_ok=True)
    replace(cache.page_path(page.stars) if cache else public_page_path(puzzle), page.html)
    return page


def _claims(cache: Cache, beyond: int) -> list[Path]:
    """The files that would claim more stars than so many."""
    return [path for star in range(beyond + 1, 3) for path in (cache.answer_path(star), cache.page_path(star))]


def _needs(cache: Cache, refresh: bool, stars: bool) -> tuple[bool, bool]:
    """Whether to ask for the input, and for the page."""
    text = refresh or cache.text() is None
    all_won = cache.stars() == 2 and len(confirmed_answers(cache)) == len(cache.puzzle.parts)
    return text, refresh or ((text or stars) and not all_won)


def fetch_one(
    account: Account, puzzle: Puzzle, *, refresh: bool = False, stars: bool = False, page: bool = True
) -> bool:
    """Fill in what is missing, and say whether that took the input. `stars` looks for new ones, and must succeed."""
    cache = Cache(identify(account), puzzle)
    with _once(account, f"{puzzle.year}-{puzzle.day}"):
        needs_input, needs_page = _needs(cache, refresh, stars)
        text = _ask_input(account, puzzle) if needs_input else None
        try:
            if needs_page and page:
                fetch_page(account, puzzle)
        except AocError as error:
            raise error if stars else NoAnswersError(puzzle, error) from None
        finally:
            if text:  # last, so that a run which finds the input finds its answers too
                replace(cache.input_path, text)
    return needs_input


def fetch_all(account: Account, puzzles: list[Puzzle], *, refresh: bool, stars: bool) -> Fetched:
    faults: dict[Puzzle, str] = {}
    inputs, left, page = 0, list(puzzles), True
    try:
        owner = identify(account)
        needs = {puzzle: sum(_needs(Cache(owner, puzzle), refresh, stars)) for puzzle in puzzles}
        left = [puzzle for puzzle in puzzles if needs[puzzle]]
        total = len(left)
        if total > 1:
            wait = clock(max(throttle.delay(sum(needs.values())), 1))
            note(f"Fetching {count(total, 'day')} for {owner} takes about {wait}, at the pace that the site asks for.")
        while left:
            status(f"fetching {left[0]} ({total - len(left) + 1}/{total})")
            try:
                inputs += fetch_one(account, left[0], refresh=refresh, stars=stars, page=page)
            except NoAnswersError as error:  # the other pages would only make the user wait
                note(str(error))
                inputs, page = inputs + 1, False
            except NotOpenError as error:
                faults[left[0]] = str(error)
            del left[0]
    except AocError as error:  # the rest would fail in the same way
        faults |= dict.fromkeys(left, str(error))
    status()
    return Fetched(inputs, faults)
