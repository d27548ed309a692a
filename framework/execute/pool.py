"""The owner of every process: warm interpreters, the clock that limits them, and the one way to end them all."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from .process import Process
from .source import Finding, Source
from .system import native
from .work import TICK, Ending, Work

if TYPE_CHECKING:
    from ..worker.protocol import Job

Warmth = Literal["none", "own", "shared"]  # "own" is quicker where one solver runs once
LAST_WORDS = 1.0  # seconds for a process to tidy up when it is asked to end


class Pool:
    def __init__(self) -> None:
        self._now = 0.0
        self._sources: dict[str, Source] = {}
        self._processes: list[Process] = []
        self._spawned: list[Process] = []  # ours to reap
        self._works: list[Work] = []
        self._used = False

    def now(self) -> float:
        """A clock that runs only while we wait for the work: not under Ctrl-Z, nor while a reader holds us up."""
        return self._now

    def adopt(self, python: str, process: Process) -> None:
        """Take over an interpreter that was started ahead of need. Any fault shows when it is used."""
        with suppress(OSError):
            self._source(python, self._owned(process, spawned=True)).anticipate()

    def _source(self, python: str, first: Process | None = None) -> Source:
        if python not in self._sources:
            sort = _sort_of_source()
            self._sources[python] = sort(python, first or self._start_process(python, False), self._start_process)
        return self._sources[python]

    def _start_process(self, source: str | Process, attended: bool) -> Process:
        return self._owned(Process(source, attended), isinstance(source, str))

    def _owned(self, process: Process, spawned: bool) -> Process:
        self._processes.append(process)
        if spawned:
            self._spawned = [other for other in self._spawned if other.open or other.status() is None] + [process]
        return process

    def start(self, job: "Job", *, attended: bool, warmth: Warmth) -> Work:
        def finding() -> Finding:
            if warmth == "none":
                return self._start_process(job["python"], attended)
            return (yield from self._source(job["python"]).process_for(job, attended, warmth == "own"))

        job = {**job, "scratch": os.path.join(_temporary_folder(), f"aoc-{os.urandom(8).hex()}")}
        self._works.append(work := Work(job, finding(), attended, self.now))
        self._used = True
        work.advance()
        return work

    def wait(self, seconds: float = TICK) -> None:
        """Until something has happened, for so long at most."""
        seconds = min([seconds, *(0 if work.ending else work.pause for work in self._works)])
        self._works = [work for work in self._works if not work.ending]
        start = time.monotonic()
        ready = set(native.readable([fd for process in self._processes for fd in process.open], seconds))
        for process in self._processes:
            if not process.open.isdisjoint(ready):
                process.pump(ready)
        self._now += min(time.monotonic() - start, seconds + TICK / 2)
        for work in self._works:
            work.advance()
        self._works = [work for work in self._works if not work.ending]
        at_work = [work.process for work in self._works]
        for process in self._processes:
            if process.silent and process not in at_work:
                process.kill()
        self._processes = [process for process in self._processes if process.open or process in at_work]

    def renew(self) -> None:
        """Before each run, drop what is no longer as a new interpreter would find it."""
        for python, source in list(self._sources.items()) if self._used else ():
            if source.is_stale():
                self._sources.pop(python).dismiss()
            else:
                source.renew()

    def anticipate(self) -> None:
        """While the user edits, start what the last run had to wait for."""
        for source in self._sources.values():
            source.anticipate()

    def _groups(self) -> list[int]:
        return [work.process.pid for work in self._works if work.process and work.process.pid and not work.ending]

    def pass_on_suspension(self) -> None:
        """Let Ctrl-Z stop the work too. It installs a signal handler, so it is for commands alone."""
        native.pass_on_suspension(self._groups)

    def interrupt(self) -> None:
        """Pass Ctrl-C on, so that a day's `finally` runs. A second one cuts that short."""
        if native.interrupt(self._groups()):
            self._linger(self._groups)

    def _linger(self, waiting_for: Callable[[], object]) -> None:
        end = time.monotonic() + LAST_WORDS
        with suppress(KeyboardInterrupt):
            while waiting_for() and (left := end - time.monotonic()) > 0:
                self.wait(left)

    def close(self) -> None:
        """End every process. The Pool may be used again."""
        try:
            for work in self._works:
                work.stop(Ending("interrupted"))
            while self._sources:
                self._sources.popitem()[1].dismiss()
            self._linger(lambda: any(not process.silent for process in self._processes))
        finally:
            while self._processes:
                self._processes.pop().kill()
            while self._spawned:
                self._spawned.pop().status(wait=True)
            self._used = False


def _sort_of_source() -> type[Source]:
    if sys.platform == "linux" and not os.environ.get("AOC_SPAWN"):
        from .forking import Forking

        return Forking
    from .spawning import Spawning

    return Spawning


def _temporary_folder() -> str:
    """`tempfile` would add a tenth to a run."""
    named = (os.environ.get(name, "") for name in ("TMPDIR", "TEMP", "TMP"))
    return os.path.abspath(next(filter(os.path.isdir, [*named, "/tmp", os.path.expanduser("~")]), "."))
