"""Bring an account's name, inputs and pages into aocd's cache, each checked before it is stored."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from urllib3 import BaseHTTPResponse

from ..accounts import Account, owners
from ..console import clock, count, count_down, note, status
from ..errors import AocError
from ..files import config_dir, locked, modified, read_json, replace, replace_json, state_dir, writing
from ..puzzle import Page, Puzzle
from . import client
from .cache import NOT_AN_INPUT, Cache, public_page_path
from .client import BadReplyError, SiteError
from .pages import parse_page, read_standing

LATE_OPENING = 60  # for so many seconds, the site's "not yet" is put down to a clock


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
    client.warm_up()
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
    all_won = cache.stars() == 2 and read_standing(cache.account, cache.puzzle).open_part is None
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


def fetch_as_it_opens(account: Account, puzzle: Puzzle) -> bool:
    """Count down by the site's clock where ours is fast, and then `fetch_one`."""
    if puzzle.locked:
        get_ready(account)
        count_down(puzzle.opens + client.clock_lead(), str(puzzle))
    pause = 1.0
    while True:
        try:
            return fetch_one(account, puzzle)
        except NotOpenError:
            if (opens := puzzle.opens + client.clock_lead(surely_fast=True)) > time.time():
                count_down(opens, f"{puzzle}, as this computer's clock is fast")
            elif time.time() > opens + LATE_OPENING:
                raise
            else:  # the reply had no Date to go by
                time.sleep(pause)
                pause *= 2


class Batch:
    """Fetches some puzzles in turn, and asks no further once the rest would fail in the same way."""

    def __init__(self, account: Account, puzzles: list[Puzzle], *, refresh: bool = False, stars: bool = False) -> None:
        self._account, self._puzzles, self._refresh, self._stars = account, puzzles, refresh, stars
        self._left: dict[Puzzle, int] | None = None  # the requests that each needs
        self._total = 0
        self._pages = True
        self._fault: AocError | None = None

    def fetch(self, puzzle: Puzzle) -> bool:
        """Says whether that took the input."""
        try:
            left = self._announce()
            if not self._requests(puzzle):
                return False
            if self._fault:
                raise self._fault
            left.pop(puzzle, None)
            status(f"fetching {puzzle} ({self._total - len(left)}/{self._total})")
            return fetch_one(self._account, puzzle, refresh=self._refresh, stars=self._stars, page=self._pages)
        except NoAnswersError as error:  # the other pages would only make the user wait
            note(str(error))
            self._pages = False
            return True
        except AocError as error:
            self._fault = None if isinstance(error, NotOpenError) else error
            raise
        finally:
            status()

    def fetch_all(self) -> tuple[int, dict[Puzzle, str]]:
        """How many inputs that took, and why each puzzle failed that did."""
        inputs, faults = 0, {}
        for puzzle in self._puzzles:
            try:
                inputs += self.fetch(puzzle)
            except AocError as error:
                faults[puzzle] = str(error)
        return inputs, faults

    def _requests(self, puzzle: Puzzle) -> int:
        if self._fault and not self._account.id:
            raise self._fault
        return sum(_needs(Cache(identify(self._account), puzzle), self._refresh, self._stars))

    def _announce(self) -> dict[Puzzle, int]:
        if self._left is None:
            self._left = {puzzle: needed for puzzle in self._puzzles if (needed := self._requests(puzzle))}
            self._total = len(self._left)
            if self._total > 1:
                days, wait = count(self._total, "day"), clock(max(client.throttle_delay(sum(self._left.values())), 1))
                note(
                    f"Fetching {days} for {self._account.name} takes about {wait}, at the pace that the site asks for."
                )
        return self._left
