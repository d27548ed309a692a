"""Bring an account's name, inputs and pages into aocd's cache, each checked before it is stored."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from urllib3 import BaseHTTPResponse

from ...accounts import owners
from ...console import as_argument, clock, note, status
from ...errors import AocError
from ...files import NOT_AN_INPUT, config_dir, locked, modified, read_json, replace, replace_json, state_dir, writing
from ...puzzle import Puzzle
from . import client
from .accounts import Account
from .cache import Cache, public_page_path
from .client import SiteError
from .pages import parse_page, read_standing
from .standing import Page

LATE_OPENING = 60  # seconds after a puzzle opens in which the site's "not yet" is blamed on a clock


class DeadTokenError(SiteError):
    def __init__(self, account: Account) -> None:
        advice = {
            "AOC_SESSION": "Set AOC_SESSION to a fresh token, or unset that variable and run `aoc login`.",
            "tokens.json": f"Run `aoc login --user {as_argument(account.label)}` with a fresh token.",
            "token": "Run `aoc login` with a fresh token.",
        }.get(account.source, "Copy the token again from your browser. `aoc login --help` says where it is.")
        super().__init__(f"The site refused the session token: it is wrong or has expired. {advice}")


class NotOpenError(AocError):
    """The site says that a puzzle is locked, though our clock says that it is open."""


class Fetcher:
    """Fetches what the cache lacks of one puzzle after another, and asks no further once the rest would fail too."""

    def __init__(self, account: Account, *, refresh: bool = False, stars: bool = False) -> None:
        """With `stars`, also look for new stars. Without it, a page that fails is only noted, as a run can go on."""
        self._account, self._refresh, self._stars = account, refresh, stars
        self._wants_pages = True
        self._fault: AocError | None = None

    def fetch(self, puzzle: Puzzle) -> bool:
        """Fetch what the cache lacks of one puzzle, and return whether that included the input."""
        owner = self._account.id
        if owner and not any(self._needed_requests(Cache(owner, puzzle))):
            return False
        if self._fault:
            raise self._fault
        status(f"fetching {puzzle}")
        try:
            return self._fetch_under_lock(Cache(identify(self._account), puzzle))
        except AocError as error:
            self._fault = None if isinstance(error, NotOpenError) else error
            raise
        finally:
            status()

    def _needed_requests(self, cache: Cache) -> tuple[bool, bool]:
        """Return whether to ask for the input, and whether to ask for the page."""
        needs_input = self._refresh or cache.text() is None
        all_won = cache.stars() == 2 and read_standing(cache.account, cache.puzzle).open_part is None
        needs_page = self._refresh or ((needs_input or self._stars) and not all_won)
        return needs_input, needs_page

    def _fetch_under_lock(self, cache: Cache) -> bool:
        account, puzzle = self._account, cache.puzzle
        with _one_process_at_a_time(account, f"{puzzle.year}-{puzzle.day}"):
            needs_input, needs_page = self._needed_requests(cache)  # another process may have fetched them by now
            text = _ask_input(account, puzzle) if needs_input else None
            try:
                if needs_page and self._wants_pages:
                    fetch_page(account, puzzle)
            except AocError as error:
                if self._stars:
                    raise
                note(f"The answers of {puzzle} were not fetched. {error} To retry, run `aoc fetch {puzzle.args}`.")
                self._wants_pages = False  # the other pages would only make the user wait
            finally:
                if text:  # last, so that a run which finds the input finds its answers too
                    replace(cache.input_path, text)
        return needs_input


def fetch_as_it_opens(account: Account, puzzle: Puzzle) -> bool:
    """Count down until the puzzle opens, by the site's clock if ours is fast. Then fetch it."""
    if puzzle.locked:
        _prepare_for_countdown(account)
        count_down(puzzle.opens + client.clock_lead(), str(puzzle))
    pause = 1.0
    while True:
        try:
            return Fetcher(account).fetch(puzzle)
        except NotOpenError:
            opens = puzzle.opens + client.clock_lead(surely_fast=True)
            if opens > time.time():
                count_down(opens, f"{puzzle}, as this computer's clock is fast")
            elif time.time() > opens + LATE_OPENING:
                raise
            else:  # the reply had no Date to go by
                time.sleep(pause)
                pause *= 2


def fetch_page(account: Account | None, puzzle: Puzzle) -> Page:
    """Fetch and store the page, and make the stored answers match it. With no account, fetch the public page."""
    cache = Cache(identify(account), puzzle) if account else None
    mtimes = {path: modified(str(path)) for path in _star_files(cache, beyond=0)} if cache else {}
    page = parse_page(client.body(_ask(account, puzzle), "</html>"), puzzle)
    if page is None:
        raise SiteError(f"The site's reply was not the page of {puzzle}, so nothing was stored. Try again.")
    if account and not page.logged_in:
        raise DeadTokenError(account)
    if cache:
        for part, answer in page.answers.items():
            replace(cache.answer_path(part), answer)
        for path in _star_files(cache, beyond=page.stars):
            # A file that has changed is for a star that was won while the page was on its way.
            if mtimes[path] and mtimes[path] == modified(str(path)):
                with writing(path):
                    path.unlink(missing_ok=True)
    replace(cache.page_path(page.stars) if cache else public_page_path(puzzle), page.html)
    return page


def identify(account: Account) -> str:
    """Return aocd's name for the account, and ask the site if the name is not known yet."""
    if account.id is None:
        with _one_process_at_a_time(account, "owner"):
            account.id = owners().get(account.token) or ask_owner(account)
    return account.id


def ask_owner(account: Account) -> str:
    """Check the token with the site, and store and return the name of its account."""
    response = client.get("/settings", account.token)
    if is_token_refused(response):
        raise DeadTokenError(account)
    if not re.search(r"<code[^>]*>\s*ownerproof-\d+-", client.body(response, "</html>")):
        raise SiteError(f"The reply from adventofcode.com was not its settings page. {client.NETWORK_ADVICE}")
    try:
        name = client.owner(response)
    except (AttributeError, IndexError):
        raise SiteError("The library aocd cannot read your account's name from the site's settings page.") from None
    account.id = re.sub(r"[/\\\x00-\x1f]", "_", name)  # the id names a folder
    with locked("tokens"):
        replace_json(config_dir() / "token2id.json", {**owners(), account.token: account.id})
    return account.id


def is_token_refused(response: BaseHTTPResponse) -> bool:
    """Return whether the reply is a redirect, a 400 or a 401, which is how the site refuses a token."""
    return 300 <= response.status <= 401


def _prepare_for_countdown(account: Account) -> None:
    """Find a dead token while there is time to replace it. Any other failure may pass, and is only noted."""
    try:
        ask_owner(account)
    except DeadTokenError:
        raise
    except SiteError as error:
        note(str(error))
    client.warm_up()
    client.hang_up()


def _star_files(cache: Cache, beyond: int) -> list[Path]:
    """Return the answer and page files that stand for more stars than `beyond`."""
    return [path for star in range(beyond + 1, 3) for path in (cache.answer_path(star), cache.page_path(star))]


def _ask_input(account: Account, puzzle: Puzzle) -> str:
    response = _ask(account, puzzle, "/input")
    text = client.body(response, "\n")
    is_plain = response.headers.get("Content-Type", "text/plain").lower().startswith("text/plain")
    if not is_plain or NOT_AN_INPUT.match(text) or "\0" in text:
        raise SiteError("The site sent an empty reply or a web page for the input, so nothing was stored. Try again.")
    return text


def _ask(account: Account | None, puzzle: Puzzle, suffix: str = "") -> BaseHTTPResponse:
    puzzle.require_open()
    response = client.get(f"/{puzzle.year}/day/{puzzle.day}{suffix}", account.token if account else None)
    if response.status == 404:
        raise NotOpenError(f"The site says that {puzzle} is not open yet. Check your clock, and try again shortly.")
    if account and is_token_refused(response):
        raise DeadTokenError(account)
    return response


@contextmanager
def _one_process_at_a_time(account: Account, what: str) -> Iterator[None]:
    """Hold a lock for the block. If the block raises SiteError, each process that was waiting raises it too."""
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


def count_down(until: float, what: str) -> None:
    if until > time.time():
        note(f"Waiting {clock(until - time.time())} for {what}.")
    while (left := until - time.time()) > 0:
        status(f"{clock(left)} to go")
        time.sleep(min(left, 0.25))
    status()
