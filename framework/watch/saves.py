"""Notice a save by looking, which is as quick on WSL, a container's mount or a network drive as anywhere else."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..execute.attempt import Attempt
from ..worker.places import stamp

SHARE = 20  # looking takes at most one part in so many of the time


class _Look:
    """A question that is asked as often as its cost allows."""

    def __init__(self, ask: Callable[[], bool], pause: float) -> None:
        self._ask, self._pause, self.next = ask, pause, 0.0

    def __call__(self) -> bool:
        if (start := time.monotonic()) < self.next:
            return False
        spent = time.thread_time()
        answer = self._ask()
        self.next = start + max(self._pause, (time.thread_time() - spent) * SHARE)
        return answer


class Saves:
    """Knows each file that the run depends on as it was when the run began, so no save can slip between two runs."""

    def __init__(self, anything_else: Callable[[], bool]) -> None:
        """`anything_else` says whether a file that the run has not used calls for a new one."""
        self._stamps: dict[str, object] = {}
        self.written: set[str] = set()  # by the run itself, which is no save
        self._own = _Look(lambda: any(stamp(path) != before for path, before in self._stamps.items()), 0)
        self._others = _Look(anything_else, 0.1)

    def begin(self, files: Iterable[Path | str]) -> None:
        """Call before these files are read."""
        self._stamps = {str(file): stamp(str(file)) for file in files}
        self.written = set()
        self._others.next = time.monotonic() + 0.1

    def due(self, attempts: Sequence[Attempt]) -> bool:
        """Take in the files that the run has read and written so far, and return whether any other was saved."""
        for attempt in attempts:
            self.written |= attempt.outcome.written
            for path, before in attempt.outcome.sources.items():
                self._stamps.setdefault(path, before)
        for path in self.written & self._stamps.keys():
            self.overlook(path)
        return self.any()

    def any(self) -> bool:
        return self._own() or self._others()

    def overlook(self, file: Path | str) -> None:
        """We have written it ourselves, in a way that calls for no new run."""
        self._stamps[str(file)] = stamp(str(file))

    def wait(self, pause: Callable[[float], None]) -> None:
        while not self.any():
            pause(max(self._own.next - time.monotonic(), 0.005))

    def settle(self) -> None:
        """An editor may be halfway through a save, with the old file gone or emptied."""
        full = [path for path, before in self._stamps.items() if isinstance(before, tuple) and before[1]]
        for _ in range(100):
            if all((now := stamp(path)) and now[1] for path in full):
                return
            time.sleep(0.002)
