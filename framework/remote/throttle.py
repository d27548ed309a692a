"""One speed limit for every process: a burst of 4 requests, then one every 3 seconds."""

import time
from collections.abc import Callable

from ..storage.places import state_dir
from ..storage.reading import read_json
from ..storage.writing import NOTICEABLE, locked, replace_json

BURST = 4
INTERVAL = 3.0


def _debt() -> float:
    """Seconds until the whole burst is back. Bounded, so that a clock set backwards cannot stall us."""
    paid_off = read_json(state_dir() / "throttle.json")
    return min(max(paid_off - time.time(), 0), BURST * INTERVAL) if isinstance(paid_off, int | float) else 0


def delay(requests: int) -> float:
    """How long until the last of so many requests may be sent."""
    return max(_debt() + (requests - BURST) * INTERVAL, 0)


def take_turn(on_wait: Callable[[], None] = lambda: None) -> None:
    """Sleeping under the lock means that a killed process leaves no reservation behind."""
    with locked("throttle", on_wait):
        if delay(1) > NOTICEABLE:
            on_wait()
        debt, start = _debt(), time.time()
        time.sleep(delay(1))
        replace_json(state_dir() / "throttle.json", start + debt + INTERVAL)
