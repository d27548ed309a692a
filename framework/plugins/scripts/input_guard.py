"""Put an input file back after a program that a script has started, such as a shell, has changed it.

A save by the user looks the same as a program's write, so no text is dropped.
"""

import os
import time
from pathlib import Path
from typing import NamedTuple

from ...console import note
from ...execute.pool import Ending
from ...execute.runner import Follower, TaskRun
from ...files import replace, state_dir, writing
from ...worker.messages import Message
from ...worker.places import stamp
from ...workspace import shown
from .worker import ProgramEnded, ProgramStarted


class Original(NamedTuple):
    stamp: tuple[int, int, int]  # which begins with the time, so that the older of two is the less
    data: bytes


class InputGuard(Follower):
    def __init__(self, run: TaskRun, restored: dict[str, tuple[int, Original]]) -> None:
        """All tasks share `restored`, which says when each file was last put back, and to what."""
        super().__init__(run)
        self._restored = restored
        self._running: set[int] = set()
        self._originals: dict[str, Original] = {}  # from before the first of the programs that are running

    def on_event(self, event: Message) -> None:
        if isinstance(event, ProgramStarted):
            self._running.add(event.program)
            for path, original in event.files.items():
                self._originals.setdefault(path, Original(*original))
        elif isinstance(event, ProgramEnded):
            self._running.discard(event.program)
            if not self._running:
                self._check_files(is_abandoned=False)

    def on_ending(self, ending: Ending) -> None:
        self._running.clear()
        self._check_files(ending.is_abandoned)

    def _check_files(self, is_abandoned: bool) -> None:
        originals, self._originals = self._originals, {}
        for path, original in originals.items():
            if path in self._restored:
                restored_at, earlier = self._restored[path]
                if original.stamp[0] < restored_at:  # the program may have started while the file was still changed
                    original = min(original, earlier)
            if stamp(path) != original.stamp:
                with writing(Path(path)):
                    self._restore(path, original, is_abandoned)

    def _restore(self, path: str, original: Original, is_abandoned: bool) -> None:
        """Give the file its text and its time again, unless the run was stopped for what may be the user's save."""
        found = Path(path).read_bytes() if os.path.exists(path) else b""
        message = f"{shown(path, Path(self.run.task.solver.root))} changed while the script ran another program."
        if found != original.data or not os.path.exists(path):
            if is_abandoned and found:
                note(f"{message} Its earlier text is in {_set_aside(original.data)}.")
                return
            where = f" The other text is in {_set_aside(found)}." if found.strip() else ""
            Path(path).write_bytes(original.data)
            self._restored[path] = time.time_ns(), original
            note(f"{message} Your input has been put back.{where}")
        os.utime(path, ns=(original.stamp[0], original.stamp[0]))  # so that --watch sees no save
        if stamp(path) != original.stamp:  # the program has deleted the old file
            self.run.activity.note_write(path)


def _set_aside(data: bytes) -> Path:
    """Keep a text outside the workspace, where git cannot see it, and return its path."""
    from hashlib import sha256

    path = state_dir() / "replaced" / f"{sha256(data).hexdigest()[:12]}.txt"
    replace(path, data)
    return path
