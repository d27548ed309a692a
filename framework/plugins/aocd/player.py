"""The Player, which reads an account's cache, and asks the site for what that lacks.

Importing aocd and its HTTP client takes about 90 ms, so each method that needs the site imports it then. That is one
of the three start-up tricks.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...console import note
from ...errors import AocError
from ...files import modified
from ...model import Input
from ...puzzle import Puzzle
from ...session import Session
from ...worker.places import stamp
from .accounts import NOT_LOGGED_IN, Account, find_account
from .cache import Cache
from .standing import Page, Standing

if TYPE_CHECKING:
    from aocd.examples import Example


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

    def page(self, puzzle: Puzzle) -> Page | None:
        from .pages import cached_page

        return cached_page(self.name, puzzle)

    def standing(self, puzzle: Puzzle) -> Standing:
        from .pages import read_standing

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

    def fetch_page(self, puzzle: Puzzle) -> Page:
        from .fetch import fetch_page

        return fetch_page(self.account, puzzle)

    def fetch_stars(self, puzzle: Puzzle) -> None:
        """Look for a star that was won elsewhere, and fetch the input if it is missing."""
        from .fetch import Fetcher

        Fetcher(self._required_account(), stars=True).fetch(puzzle)

    def fetch_all(self, puzzles: Sequence[Puzzle], refresh: bool, stars: bool) -> tuple[int, dict[Puzzle, str]]:
        """Fetch what is missing of these puzzles. Return how many inputs that took, and why any puzzle failed."""
        from .fetch import Fetcher

        fetcher = Fetcher(self._required_account(), refresh=refresh, stars=stars)
        inputs, faults = 0, {}
        for puzzle in puzzles:
            try:
                if fetcher.fetch(puzzle):
                    inputs += 1
            except AocError as error:
                faults[puzzle] = str(error)
        return inputs, faults

    def fetch_to_start(self, puzzle: Puzzle, wait: bool) -> Path | None:
        """Fetch the input and the page of a new day, and return the input's file. With `wait`, count down first.

        With no account there is nothing to fetch, and this returns None.
        """
        if self.account is None and wait and puzzle.locked:
            from .fetch import count_down

            note("You are not logged in, so nothing will be fetched. To change that, press Ctrl-C and run `aoc login`.")
            count_down(puzzle.opens, str(puzzle))
        if not wait:
            puzzle.require_open()
        if self.account is None:
            return None
        from .fetch import Fetcher, fetch_as_it_opens, identify

        is_new = fetch_as_it_opens(self.account, puzzle) if wait else Fetcher(self.account).fetch(puzzle)
        if not is_new and self.page(puzzle) is None:
            self.fetch_page(puzzle)
        return Cache(identify(self.account), puzzle).input_path

    def throttle_delay(self, requests: int) -> float:
        """Return the seconds until our throttle would let so many requests go at once."""
        from .client import throttle_delay

        return throttle_delay(requests)

    def warm_up(self) -> None:
        """Load now what the first answer and its page would have to wait for."""
        from .client import warm_up

        warm_up()

    def hang_up(self) -> None:
        """Close the connection before a long wait, in which a router may forget it."""
        from .client import hang_up

        hang_up()


def player_of(session: Session, lenient: bool = False) -> Player:
    """Return the session's Player. If `lenient`, trouble with the default account is noted, and there is none."""
    try:
        return Player(find_account(session.user))
    except AocError as error:
        if session.user or not lenient:
            raise
        note(str(error))
        return Player(None)


def page_of(session: Session, puzzle: Puzzle, refresh: bool = False) -> Page:
    """Return the puzzle's page. Until part 2 is cached, the site is asked whether it has opened."""
    puzzle.require_open()
    player = player_of(session)
    cached = None if refresh else player.page(puzzle)
    if cached and (len(cached.articles) > 1 or player.account is None):
        return cached
    try:
        return player.fetch_page(puzzle)
    except AocError as error:
        if cached is None:
            raise
        note(f"{error} This is the cached text, which lacks part 2.")
        return cached


def listed_examples(puzzle: Puzzle, page: Page) -> "list[Example] | None":
    """Return the examples of a past puzzle, as aocd's table finds them on its page, or None for any other puzzle."""
    from .client import listed_examples

    return listed_examples(puzzle, page.html)
