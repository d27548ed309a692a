"""One job in one process, from the wait for that process to its end."""

import os
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .process import Process
from .source import Finding
from .system import native

if TYPE_CHECKING:
    from ..worker.protocol import Event, Job

TOO_OLD = 99  # the exit status of worker/boot.py
TICK = 0.1
EXITING = 0.001  # a process whose pipe has closed is about to have an exit status


class Ending(NamedTuple):
    message: str
    clean: bool = False  # it ended by itself, with the status 0
    late: bool = False


class Work:
    """`events` and `output` grow, for the caller to empty, until there is an `ending`."""

    def __init__(self, job: "Job", finding: Finding, attended: bool, now: Callable[[], float]) -> None:
        self.events: list[Event] = []
        self.output: list[tuple[bool, bytes]] = []
        self.ending: Ending | None = None
        self.process: Process | None = None
        self._job, self._finding, self._now = job, finding, now
        self._keyboard = native.keyboard_mode() if attended else None
        self._started = False
        self._polled = now()
        self.allow(None)

    def allow(self, seconds: float | None, why: str = "") -> None:
        """So long from now. `why` is the message if that runs out."""
        self._deadline, self._why = self._now() + (seconds or float("inf")), why

    @property
    def pause(self) -> float:
        """How long the Pool may sleep."""
        return max(min(EXITING if self.process and self.process.silent else TICK, self._deadline - self._now()), 0)

    def advance(self) -> None:
        if self.process is None:
            self._find_process()
        if process := self.process:
            self._collect(process)
            if self.events and self.events[-1] == ("closed",):
                self.stop(Ending(_describe_exit(0), clean=True))
            elif not self.events and self._now() - self._polled >= (EXITING if process.silent else TICK):
                self._polled = self._now()  # a child of its own may keep the pipe open after it has died
                if (status := process.status()) is not None and not native.readable(process.open, 0):
                    self.stop(Ending(self._why_it_died(status), clean=status == 0 and self._started))
        if self._now() > self._deadline and not self.events:
            self.stop(Ending(self._why, late=True))

    def _find_process(self) -> None:
        try:
            next(self._finding)
        except StopIteration as found:
            self.process = found.value
            found.value.tell(("run", self._job))
        except OSError as error:
            self.stop(Ending(f"Cannot start {self._job['python']}: {error.strerror}."))

    def _collect(self, process: Process) -> None:
        self._started |= bool(process.events)
        self.events += process.events
        self.output += process.output
        process.events.clear()
        process.output.clear()

    def _why_it_died(self, status: int) -> str:
        if self._started:
            return _describe_exit(status)
        if status == TOO_OLD:
            return f"{self._job['python']} is too old: days need Python 3.9 or newer. Name another with --python."
        return f"{self._job['python']} did not start as a working Python (exit status {status})."

    def stop(self, ending: Ending) -> None:
        if self.ending:
            return
        self.ending = ending
        self._finding.close()
        if self.process:
            self.process.drain()
            self._collect(self.process)
            self.process.kill()
        native.restore_keyboard(self._keyboard)
        if os.path.isdir(self._job["scratch"]):
            from shutil import rmtree

            rmtree(self._job["scratch"], ignore_errors=True)


def _describe_exit(status: int) -> str:
    if status >= 0:
        return f"the day's process exited with status {status} before it gave an answer"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    causes = {"SIGSEGV": " (often a stack overflow)", "SIGKILL": " (often a lack of memory)"}
    return f"the day's process was killed by {name}{causes.get(name, '')}"
