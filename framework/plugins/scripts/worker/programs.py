"""Put the user's input files back after a program that a script has started, such as a shell, has changed them.

Only a change during such a program counts. It is undone here, since the script's next program may start at once.
input_guard.py tells the user, and takes over if this process ends before the program does.
"""

from __future__ import annotations

import os
from io import FileIO

from ....worker import current
from ....worker.patching import after_call, before_call
from ....worker.places import contents, stamp
from . import Guarding, Restored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from . import Original


class ProgramWatch:
    def __init__(self, find_input_files: Callable[[], list[str]]) -> None:
        self._find_input_files = find_input_files
        self._running: set[int] = set()  # the id of each program's Popen, or of its command
        self._originals: dict[str, Original] = {}

    def install(self) -> None:
        before_call("os", "system", self._on_start)
        after_call("os", "system", self._on_end)
        before_call("subprocess", "Popen.__init__", self._on_start)
        after_call("subprocess", "Popen.wait", self._on_end)

    def _on_start(self, program: object = None, *_: object) -> None:
        if not self._running:
            self._originals = {path: (contents(path), now) for path in self._find_input_files() if (now := stamp(path))}
            current.emit(Guarding(originals=self._originals))
        self._running.add(id(program))

    def _on_end(self, status: object, program: object = None, *_: object) -> None:
        self._running.discard(id(program))
        if not self._running:
            originals, self._originals = self._originals, {}
            for path, original in originals.items():
                if restored := restore(path, original):
                    current.emit(restored)
            current.emit(Guarding(originals={}))


def restore(path: str, original: Original) -> Restored | None:
    """Give a file its original content and time again. Return the event that says so, if its content had changed."""
    data, original_stamp = original
    now = stamp(path)
    if now == original_stamp:
        return None
    found = contents(path) if now else b""
    if found != data:
        with FileIO(path, "w") as file:
            file.write(data)
    modified = original_stamp[0]
    os.utime(path, ns=(modified, modified))  # so that --watch sees no save
    if found == data:
        return None
    return Restored(path=path, found=found, is_same_file=stamp(path) == original_stamp)
