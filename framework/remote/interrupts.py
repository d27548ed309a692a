"""Put off a request to stop, for the moment in which stopping would lose something."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..notices import note

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def put_off(why: str) -> Iterator[list[int]]:
    """The first signal acts when the block ends, and a second Ctrl-C at once. Yields the signals so far."""
    caught: list[int] = []
    in_main = threading.current_thread() is threading.main_thread()  # no other may set a handler, or is interrupted
    handlers = {number: signal.getsignal(number) for number in STOPS if in_main}
    before = {number: handler for number, handler in handlers.items() if handler not in (None, signal.SIG_IGN)}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def hold(number: int, frame: object) -> None:
        if number == signal.SIGINT and caught:
            caught.clear()
            restore()
            signal.raise_signal(number)
            return
        caught.append(number)
        if number == signal.SIGINT:
            with suppress(OSError):  # Ctrl-C also ends the reader of a pipe
                note(f"{why} Ctrl-C again stops at once.")

    try:
        for number in before:
            signal.signal(number, hold)
        yield caught
    finally:
        restore()
        if caught:
            signal.raise_signal(caught[0])
