"""Keep up to `jobs` attempts going, in order."""

from collections import deque
from collections.abc import Generator, Sequence

from . import system
from .attempt import Attempt
from .pool import stop_all

TICK = 0.1
EXITING = 0.001  # a worker whose pipe has closed is about to have an exit status


def execute(attempts: Sequence[Attempt], jobs: int, wake: Sequence[int] = ()) -> Generator[None, None, None]:
    """Yields whenever something may have changed or a pipe in `wake` can be read. Closing it kills what runs."""
    waiting = deque(attempt for attempt in attempts if not attempt.done)
    active: list[Attempt] = []
    try:
        while waiting or active:
            while waiting and len(active) < jobs:
                active.append(waiting.popleft())
            for attempt in active:
                if attempt.worker is None:
                    attempt.start()
            running = {attempt: attempt.worker for attempt in active if attempt.worker}
            pause = min(
                (
                    min(TICK if w.events in w.open else EXITING, a.deadline - system.Clock.now())
                    for a, w in running.items()
                ),
                default=0,
            )
            ready = system.readable([*wake, *(fd for worker in running.values() for fd in worker.open)], max(pause, 0))
            for attempt in running:
                attempt.advance(ready)
            active = [attempt for attempt in active if not attempt.done]
            yield
    finally:
        for attempt in active:
            attempt.abandon()
        stop_all()
