"""Notice a star that was won elsewhere: in the cache at no cost, and on the site as seldom as will do."""

import time
from contextlib import suppress
from threading import Thread

from ...errors import AocError
from ...puzzle import Puzzle
from ..aocd.player import Player

FIRST_PAUSE, LONGEST_PAUSE = 5.0, 900.0  # seconds between requests, which double
RECENT = 30.0  # seconds for which a page is new enough, unless the player asks
IDLE = 1800.0  # seconds with no key and no run, after which the player counts as away
SPARE_REQUESTS = 3  # that the throttle must allow at once: ours, an answer, and the page after it


class StarPoll:
    def __init__(self, player: Player, puzzle: Puzzle) -> None:
        self._player, self._puzzle = player, puzzle
        self._stamp = player.cache_stamp(puzzle)
        self._thread: Thread | None = None
        self.slow_down()
        self.keep_awake()

    def keep_awake(self) -> None:
        """Note that the player is here. If the poll had stopped, the request that is overdue goes out next."""
        self._stop_time = time.monotonic() + IDLE

    def speed_up(self) -> None:
        """Ask often for a while. There is a new answer on the screen, which the player may take to a browser."""
        self._set_pause(FIRST_PAUSE)

    def slow_down(self) -> None:
        self._set_pause(LONGEST_PAUSE)

    def _set_pause(self, seconds: float) -> None:
        self._pause, self._next_time = seconds, time.monotonic() + seconds

    def ask_soon(self, unless_within: float = RECENT) -> None:
        if self._player.page_age(self._puzzle) > unless_within:
            self._next_time = 0

    def has_news(self, is_open: bool) -> bool:
        """Return whether the cache has changed. While a part `is_open`, a request that is due goes out meanwhile."""
        is_asking = self._thread is not None and self._thread.is_alive()
        if is_open and not is_asking and self._next_time <= time.monotonic() < self._stop_time:
            self._ask()
        before, self._stamp = self._stamp, self._player.cache_stamp(self._puzzle)
        return before != self._stamp

    def _ask(self) -> None:
        if wait := self._player.throttle_delay(SPARE_REQUESTS):
            self._next_time = time.monotonic() + wait
            return
        self._set_pause(min(2 * self._pause, LONGEST_PAUSE))
        self._thread = Thread(target=self._fetch, daemon=True)  # so that no key waits for the site
        self._thread.start()

    def _fetch(self) -> None:
        with suppress(AocError):  # a request of the player's own says what is wrong
            self._player.fetch_stars(self._puzzle)
