"""Where the workers of one Python come from: what forking.py and spawning.py share."""

import os
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING

from ..worker.places import stamp
from .process import Process, Reply

if TYPE_CHECKING:
    from ..worker.protocol import Job, Preamble

NO_PREAMBLE: "Preamble" = {"imports": [], "loaded": [], "folders": [], "installed": []}
Finding = Generator[None, None, Process]  # yields while it waits
Start = Callable[[str | Process, bool], Process]


class Source:
    """The first process stays blank, and reads what each solver will import."""

    def __init__(self, python: str, root: Process, start: Start) -> None:
        self.python, self._root, self._start = python, root, start
        self._surroundings = dict(os.environ), os.getcwd()
        self._scans: dict[object, Reply] = {}
        self._installed: dict[str, object] = {}

    def _preamble(self, job: "Job") -> Generator[None, None, "Preamble"]:
        key = job["entry"], job.get("module"), job.get("path"), job.get("root")
        if key not in self._scans:
            self._scans[key] = self._root.ask(("scan", job | {"text": ""}))
        while not (reply := self._scans[key]).done:
            yield
        preamble: Preamble = reply.value or NO_PREAMBLE
        self._installed = self._installed or {folder: _packages_in(folder) for folder in preamble["installed"]}
        return preamble

    def is_stale(self) -> bool:
        """Has a package been installed or removed, or has our own environment changed?"""
        moved = self._surroundings != (dict(os.environ), os.getcwd())
        return moved or self._root.silent or any(_packages_in(at) != was for at, was in self._installed.items())

    def process_for(self, job: "Job", attended: bool, alone: bool) -> Finding:
        raise NotImplementedError

    def renew(self) -> None:
        """Before each run: forget what may have changed on disk."""
        self._scans.clear()

    def anticipate(self) -> None:
        """Get ready for a run like the last, or for the first."""

    def dismiss(self) -> None:
        self._root.dismiss()


def has_next(job: "Job") -> bool:
    """Is another part likely to need a process after this one?"""
    return len(job["parts"]) > 1 and not job.get("prints")


def _packages_in(folder: str) -> object:
    with suppress(OSError):
        names = set(os.listdir(folder)) - {"__pycache__"}
        return {name: name.endswith(".pth") and stamp(os.path.join(folder, name)) for name in names}
    return None
