"""Notice a star that was won elsewhere: in the cache at no cost, and on the site as seldom as will do."""

import time
from contextlib import suppress
from threading import Thread

from ...accounts import Account
from ...errors import AocError
from ...files import modified
from ...puzzle import Puzzle
from ...remote import client
from ...remote.cache import Cache
from ...remote.fetch import fetch_one
from ...worker.places import stamp

FIRST_PAUSE, LONGEST_PAUSE = 5.0, 900.0  # seconds between requests, which double
RECENT = 30.0  # seconds for which a page is new enough, unless the player asks
SPARE = 3  # requests that the throttle must allow at once: ours, an answer, and the page after it


class Lookout:
    def __init__(self, account: Account | None, puzzle: Puzzle) -> None:
        self._account, self._puzzle = account, puzzle
        self._stamps = self._cached()
        self._thread: Thread | None = None
        self.relax()

    def expect(self) -> None:
        """There is a new answer on the screen, which the player may take to a browser."""
        self._pause, self._next = FIRST_PAUSE, time.monotonic() + FIRST_PAUSE

    def relax(self) -> None:
        """The site has judged that answer."""
        self._pause, self._next = LONGEST_PAUSE, time.monotonic() + LONGEST_PAUSE

    def ask_soon(self, unless_within: float = RECENT) -> None:
        pages = [self._cache.page_path(stars) for stars in range(3)] if self._cache else []
        if time.time() - max((modified(str(path)) for path in pages), default=0) / 1e9 > unless_within:
            self._next = 0

    def has_news(self, open_part: int | None) -> bool:
        """Whether the cache has changed. A request that is due goes out meanwhile, so that no key waits for it."""
        if open_part and time.monotonic() >= self._next and not (self._thread and self._thread.is_alive()):
            self._ask()
        before, self._stamps = self._stamps, self._cached()
        return before != self._stamps

    def _ask(self) -> None:
        if wait := client.throttle_delay(SPARE):
            self._next = time.monotonic() + wait
            return
        self._pause = min(2 * self._pause, LONGEST_PAUSE)
        self._next = time.monotonic() + self._pause
        self._thread = Thread(target=self._fetch, daemon=True)
        self._thread.start()

    def _fetch(self) -> None:
        with suppress(AocError):  # a request of the player's own says what is wrong
            if self._account:
                fetch_one(self._account, self._puzzle, stars=True)

    @property
    def _cache(self) -> Cache | None:
        return Cache(self._account.id, self._puzzle) if self._account and self._account.id else None

    def _cached(self) -> list[object]:
        if (cache := self._cache) is None:
            return []
        files = [cache.input_path, cache.log_path, *map(cache.answer_path, (1, 2)), *map(cache.page_path, (0, 1, 2))]
        return [stamp(str(file)) for file in files]
