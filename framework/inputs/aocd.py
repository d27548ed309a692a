"""The plugin `aocd`, which fetches and caches an account's inputs, and the Player, which reads that cache.

A run reaches remote/ only through this file. Importing aocd and its HTTP client takes about 90 ms, so each method that
needs the site imports it then. That is one of the three start-up tricks.
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..accounts import NOT_LOGGED_IN, Account, configured_tokens, owners
from ..console import count_down, note
from ..errors import AocError
from ..files import NOT_AN_INPUT, data_dir, modified, stored
from ..hookspecs import hookimpl
from ..model import Input, Lookup, Verdict
from ..puzzle import Page, Puzzle
from ..remote.cache import Cache
from ..standing import Standing
from ..worker.places import stamp
from ..workspace import input_path, settings

if TYPE_CHECKING:
    from aocd.examples import Example

    from ..remote.fetch import Batch


class AccountError(AocError):
    """The account's input cannot be had."""


class AocdPlugin:
    """The last source of inputs that is asked, and the only one that may reach the site."""

    def __init__(self) -> None:
        self._fetching: tuple[Lookup, Batch] | None = None

    @hookimpl(trylast=True)
    def aoc_input(self, year: int, day: int, workspace: Path | None, user: str | None, lookup: Lookup) -> Input | None:
        if lookup.account is None:
            return None
        puzzle, player = Puzzle(year, day), Player(lookup.account)
        if user:  # the workspace's files are the default account's
            workspace = None
        given = player.input(puzzle)
        if given is None and lookup.fetch:
            try:
                self._batch(lookup, lookup.account, puzzle, workspace).fetch(puzzle)
            except AocError as error:
                raise AccountError(str(error)) from None
            given = player.input(puzzle)
        if given is None:
            raise AccountError(f"Your input has not been fetched yet. Run `aoc fetch {puzzle.args}`.")
        if workspace and settings(workspace).inputs:
            from .copies import keep_copy  # only here, so that other runs start sooner

            keep_copy(workspace, puzzle, given.text)
        return given

    def _batch(self, lookup: Lookup, account: Account, first: Puzzle, workspace: Path | None) -> "Batch":
        """Return this lookup's Batch, which says how long the fetching will take, and stops at a failure."""
        from ..remote.fetch import Batch

        if self._fetching is None or self._fetching[0] is not lookup:
            missing = [puzzle for puzzle in lookup.puzzles if puzzle >= first and not _has_file(workspace, puzzle)]
            self._fetching = lookup, Batch(account, missing)
        return self._fetching[1]


def _has_file(workspace: Path | None, puzzle: Puzzle) -> bool:
    path = input_path(workspace, puzzle) if workspace else None
    return path is not None and path.exists()


class Player:
    """An account's inputs, stars and pages. With no account, there are only the public pages."""

    def __init__(self, account: Account | None) -> None:
        self.account = account

    @property
    def name(self) -> str | None:
        """The site's name for the account, such as github.elf.7, once a request has shown it."""
        return self.account.id if self.account else None

    # These read the cache, and ask the site nothing.

    def _cache(self, puzzle: Puzzle) -> Cache | None:
        return Cache(self.name, puzzle) if self.name else None

    def input(self, puzzle: Puzzle) -> Input | None:
        """Return the input, with all that is known of its answers."""
        cache = self._cache(puzzle)
        return cache.input() if cache else None

    def stars(self, puzzle: Puzzle) -> int:
        cache = self._cache(puzzle)
        return cache.stars() if cache else 0

    def open_part(self, puzzle: Puzzle) -> int | None:
        """Return the first part with no stored answer, or None if the puzzle has never been fetched."""
        cache = self._cache(puzzle)
        return cache.open_part() if cache else None

    def page(self, puzzle: Puzzle) -> Page | None:
        from ..remote.pages import cached_page

        return cached_page(self.name, puzzle)

    def standing(self, puzzle: Puzzle) -> Standing:
        from ..remote.pages import read_standing

        return read_standing(self.name, puzzle)

    def page_age(self, puzzle: Puzzle) -> float:
        """Return the seconds since the page was last fetched."""
        cache = self._cache(puzzle)
        times = [modified(str(cache.page_path(stars))) for stars in (0, 1, 2)] if cache else [0]
        return time.time() - max(times) / 1e9

    def cache_stamp(self, puzzle: Puzzle) -> object:
        """Return a value that changes whenever anything is stored for this puzzle, by any command."""
        cache = self._cache(puzzle)
        return [stamp(str(path)) for path in cache.paths] if cache else None

    # These may ask the site.

    def _required_account(self) -> Account:
        if self.account is None:
            raise AocError(NOT_LOGGED_IN)
        return self.account

    def identify(self) -> str:
        """Return `name`, and ask the site for it if need be."""
        from ..remote.fetch import identify

        return identify(self._required_account())

    def fetch_page(self, puzzle: Puzzle) -> Page:
        from ..remote.fetch import fetch_page

        return fetch_page(self.account, puzzle)

    def fetch_stars(self, puzzle: Puzzle) -> None:
        """Look for a star that was won elsewhere, and fetch the input if it is missing."""
        from ..remote.fetch import fetch_one

        fetch_one(self._required_account(), puzzle, stars=True)

    def fetch_all(self, puzzles: Sequence[Puzzle], refresh: bool, stars: bool) -> tuple[int, dict[Puzzle, str]]:
        """Fetch what is missing of these puzzles. Return how many inputs that took, and why any puzzle failed."""
        from ..remote.fetch import Batch

        return Batch(self._required_account(), list(puzzles), refresh=refresh, stars=stars).fetch_all()

    def fetch_to_start(self, puzzle: Puzzle, wait: bool) -> Path | None:
        """Fetch the input and the page of a new day, and return the input's file. With `wait`, count down first.

        With no account there is nothing to fetch, and this returns None.
        """
        if self.account is None and wait and puzzle.locked:
            note("You are not logged in, so nothing will be fetched. To change that, press Ctrl-C and run `aoc login`.")
            count_down(puzzle.opens, str(puzzle))
        if not wait:
            puzzle.require_open()
        account = self.account
        if account is None:
            return None
        from ..remote.fetch import NoAnswersError, fetch_as_it_opens, fetch_one

        try:
            is_new = fetch_as_it_opens(account, puzzle) if wait else fetch_one(account, puzzle)
        except NoAnswersError as error:  # the input is there, and only the page failed
            note(str(error))
        else:
            if not is_new and self.page(puzzle) is None:
                self.fetch_page(puzzle)
        return Cache(self.identify(), puzzle).input_path

    def submit(self, puzzle: Puzzle, part: int, answer: str, wait: bool, last_check: Callable[[], None]) -> Verdict:
        """Post an answer. Only Proposal.send calls this."""
        from ..remote.submit import submit

        outcome = submit(self._required_account(), puzzle, part, answer, wait=wait, last_check=last_check)
        return Verdict(outcome.right, outcome.message, part, answer)

    def throttle_delay(self, requests: int) -> float:
        """Return the seconds until our throttle would let so many requests go at once."""
        from ..remote.client import throttle_delay

        return throttle_delay(requests)

    def warm_up(self) -> None:
        """Load now what the first answer and its page would have to wait for."""
        from ..remote import client

        client.warm_up()

    def hang_up(self) -> None:
        """Close the connection before a long wait, in which a router may forget it."""
        from ..remote.client import hang_up

        hang_up()


def listed_examples(puzzle: Puzzle, page: Page) -> "list[Example] | None":
    """Return the examples of a past puzzle, as aocd's table finds them on its page, or None for any other puzzle."""
    from ..remote.client import listed_examples

    return listed_examples(puzzle, page.html)


def cached_input_files(puzzle: Puzzle) -> list[Path]:
    """Return where each known account's input for this puzzle is cached, or would be."""
    return [Cache(account, puzzle).input_path for account in set(owners().values())]


class PrivateData(NamedTuple):
    """What must not be published, of every account that this computer knows."""

    tokens: set[str]
    names: set[str]
    inputs: dict[Puzzle, set[str]]
    answers: dict[Puzzle, set[str]]
    pages: dict[Puzzle, set[str]]  # as HTML


def private_data() -> PrivateData:
    found = PrivateData(configured_tokens(), set(owners().values()), {}, {}, {})
    for path in data_dir().glob("*/20[0-9][0-9]_[0-9][0-9]*"):
        puzzle, text = Puzzle(int(path.name[:4]), int(path.name[5:7])), stored(path)
        if path.parent.name != "prose":  # which holds the pages that all accounts share
            found.names.add(path.parent.name)
        if path.suffix == ".html":
            found.pages.setdefault(puzzle, set()).add(text)
        elif path.name.endswith("_answer.txt"):
            found.answers.setdefault(puzzle, set()).add(text.strip())
        elif path.name.endswith("_input.txt") and not NOT_AN_INPUT.match(text):
            found.inputs.setdefault(puzzle, set()).add(text)
    return found
