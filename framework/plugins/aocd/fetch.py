"""Bring an account's name, inputs and pages into aocd's cache, each checked before it is stored."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from urllib3 import BaseHTTPResponse

from ...accounts import owners
from ...console import as_argument, clock, count, count_down, note, status
from ...errors import AocError
from ...files import NOT_AN_INPUT, config_dir, locked, modified, read_json, replace, replace_json, state_dir, writing
from ...puzzle import Puzzle
from . import client
from .accounts import Account
from .cache import Cache, public_page_path
from .client import BadReplyError, SiteError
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
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(
            f"The site says that {puzzle} is not open yet. This computer's clock may be fast, so try again shortly."
        )


class NoAnswersError(AocError):
    """The page was not fetched. The input is stored, so a run can go on."""

    def __init__(self, puzzle: Puzzle, cause: AocError) -> None:
        super().__init__(
            f"The known answers of {puzzle} were not fetched. {cause} To retry, run `aoc fetch {puzzle.args}`."
        )


def fetch_one(
    account: Account, puzzle: Puzzle, *, refresh: bool = False, stars: bool = False, page: bool = True
) -> bool:
    """Fetch what the cache lacks, and return whether that included the input.

    With `stars`, also look for new stars. A failure to fetch the page is then raised as it is, not as NoAnswersError.
    """
    cache = Cache(identify(account), puzzle)
    with _one_process_at_a_time(account, f"{puzzle.year}-{puzzle.day}"):
        needs_input, needs_page = _needed_requests(cache, refresh, stars)
        text = _ask_input(account, puzzle) if needs_input else None
        try:
            if needs_page and page:
                fetch_page(account, puzzle)
        except AocError as error:
            if stars:
                raise error from None
            raise NoAnswersError(puzzle, error) from None
        finally:
            if text:  # last, so that a run which finds the input finds its answers too
                replace(cache.input_path, text)
    return needs_input


def fetch_as_it_opens(account: Account, puzzle: Puzzle) -> bool:
    """Count down until the puzzle opens, by the site's clock if ours is fast. Then call `fetch_one`."""
    if puzzle.locked:
        _prepare_for_countdown(account)
        count_down(puzzle.opens + client.clock_lead(), str(puzzle))
    pause = 1.0
    while True:
        try:
            return fetch_one(account, puzzle)
        except NotOpenError:
            opens = puzzle.opens + client.clock_lead(surely_fast=True)
            if opens > time.time():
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
        self._left: dict[Puzzle, int] | None = None  # the number of requests that each remaining puzzle needs
        self._total = 0
        self._wants_pages = True
        self._fault: AocError | None = None

    def fetch(self, puzzle: Puzzle) -> bool:
        """Fetch what the cache lacks of one puzzle, and return whether that included the input."""
        try:
            left = self._announce()
            if not self._request_count(puzzle):
                return False
            if self._fault:
                raise self._fault
            left.pop(puzzle, None)
            status(f"fetching {puzzle} ({self._total - len(left)}/{self._total})")
            return fetch_one(self._account, puzzle, refresh=self._refresh, stars=self._stars, page=self._wants_pages)
        except NoAnswersError as error:  # the other pages would only make the user wait
            note(str(error))
            self._wants_pages = False
            return True
        except AocError as error:
            self._fault = None if isinstance(error, NotOpenError) else error
            raise
        finally:
            status()

    def fetch_all(self) -> tuple[int, dict[Puzzle, str]]:
        """Return the number of inputs that were fetched, and the error message of each puzzle that failed."""
        inputs, faults = 0, {}
        for puzzle in self._puzzles:
            try:
                if self.fetch(puzzle):
                    inputs += 1
            except AocError as error:
                faults[puzzle] = str(error)
        return inputs, faults

    def _request_count(self, puzzle: Puzzle) -> int:
        if self._fault and not self._account.id:
            raise self._fault
        return sum(_needed_requests(Cache(identify(self._account), puzzle), self._refresh, self._stars))

    def _announce(self) -> dict[Puzzle, int]:
        """Return the puzzles that are left to fetch. The first call tells the user how long they will take."""
        if self._left is None:
            needed = {puzzle: self._request_count(puzzle) for puzzle in self._puzzles}
            self._left = {puzzle: requests for puzzle, requests in needed.items() if requests}
            self._total = len(self._left)
            if self._total > 1:
                seconds = client.throttle_delay(sum(self._left.values()))
                days, wait = count(self._total, "day"), clock(max(seconds, 1))
                note(f"Fetching {days} for {self._account.name} takes about {wait}, as aoc spaces out its requests.")
        return self._left


def fetch_page(account: Account | None, puzzle: Puzzle) -> Page:
    """Fetch and store the page, and make the stored answers match it. With no account, fetch the public page."""
    cache = Cache(identify(account), puzzle) if account else None
    mtimes = {path: modified(str(path)) for path in _star_files(cache, beyond=0)} if cache else {}
    page = parse_page(client.body(_ask(account, puzzle), "</html>"), puzzle)
    if page is None:
        raise BadReplyError(f"The site's reply was not the page of {puzzle}, so nothing was stored. Try again.")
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
        raise BadReplyError(
            "The token could not be checked, because the reply from adventofcode.com was not its settings page. "
            "Check your proxy, and whether this network wants you to sign in first."
        )
    try:
        name = client.owner(response)
    except (AttributeError, IndexError):
        raise BadReplyError(
            "The site's settings page has changed, and the library aocd cannot read your account's name from it. "
            "Upgrade aocd with `pipx reinstall aoc-framework` or `uv tool upgrade aoc-framework`."
        ) from None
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


def _needed_requests(cache: Cache, refresh: bool, stars: bool) -> tuple[bool, bool]:
    """Return whether to ask for the input, and whether to ask for the page."""
    needs_input = refresh or cache.text() is None
    all_won = cache.stars() == 2 and read_standing(cache.account, cache.puzzle).open_part is None
    needs_page = refresh or ((needs_input or stars) and not all_won)
    return needs_input, needs_page


def _star_files(cache: Cache, beyond: int) -> list[Path]:
    """Return the answer and page files that stand for more stars than `beyond`."""
    return [path for star in range(beyond + 1, 3) for path in (cache.answer_path(star), cache.page_path(star))]


def _ask_input(account: Account, puzzle: Puzzle) -> str:
    response = _ask(account, puzzle, "/input")
    text = client.body(response, "\n")
    is_plain = response.headers.get("Content-Type", "text/plain").lower().startswith("text/plain")
    if not is_plain or NOT_AN_INPUT.match(text) or "\0" in text:
        raise BadReplyError(
            "The site sent an empty reply or a web page for the input, so nothing was stored. Try again."
        )
    return text


def _ask(account: Account | None, puzzle: Puzzle, suffix: str = "") -> BaseHTTPResponse:
    puzzle.require_open()
    response = client.get(f"/{puzzle.year}/day/{puzzle.day}{suffix}", account.token if account else None)
    if response.status == 404:
        raise NotOpenError(puzzle)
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
