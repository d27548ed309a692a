"""The owner of every process. It knows jobs, pipes and time limits, and nothing of parts or verdicts."""

import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..worker.messages import CHILD_EVENTS, Closed, Job, Message, take_messages
from ..worker.places import contents
from .process import Output, Process, system

TOO_OLD = 99  # the exit status of worker/boot.py
TICK = 0.1  # seconds between looks at a process that says nothing
EXITING = 0.001  # seconds between looks at a process whose pipe has closed, so that its exit is near
INQUIRING = 0.02  # seconds between looks at a process that has been asked where it is
LAST_WORDS = 1.0  # seconds for a process to tidy up when it is asked to end


class Ending(NamedTuple):
    message: str
    is_clean: bool = False  # it ended by itself, with the status 0
    is_late: bool = False
    is_bad_python: bool = False  # the program ended before it took the job
    is_abandoned: bool = False  # the whole run has been stopped, by Ctrl-C or by a save
    status: int | None = None  # the exit status, if the process died during its job


class Supplier:
    """Supplies each job with a process. This plain one starts a new interpreter."""

    def __init__(self, pool: "Pool") -> None:
        self.pool = pool

    def process_for(self, job: Job, python: str, interactive: bool) -> Process | None:
        """Return a process that has no job yet, or None to be asked again later."""
        return self.pool.new_process(python, interactive)

    def renew(self) -> None:
        """Before a run, drop each process that is no longer as a new interpreter would be."""

    def anticipate(self) -> None:
        """Between two runs, start what the next one is likely to need."""

    def dismiss(self) -> None:
        """Let every process that is kept for later jobs exit."""


class Witness:
    """Says where a worker's solver is, as lines of frames. This plain one cannot tell."""

    def running_frames(self) -> str | None:
        """Return the frames of a solver that is about to be stopped, or None to be asked again soon."""
        return ""

    def last_frames(self) -> str:
        """Return the frames of a solver that a signal has killed."""
        return ""


class Pool:
    def __init__(self) -> None:
        self.now = 0.0  # a clock that runs only while we wait for workers: not under Ctrl-Z, nor for a slow reader
        self.supplier = Supplier(self)
        self.head_start: tuple[str, Process] | None = None  # a Python that was started ahead of need, for a Supplier
        self._processes: list[Process] = []
        self._children: list[Process] = []  # those that are ours to reap
        self._workers: list[Worker] = []
        self._is_idle = False

    def start(self, job: Job, python: str, supplier: Supplier, interactive: bool) -> "Worker":
        """Start a job in a process of its own. An `interactive` one has the keyboard."""
        scratch = os.path.join(os.path.realpath(tempfile.gettempdir()), f"aoc-{os.urandom(8).hex()}")
        worker = Worker(self, job.replace(scratch=scratch), python, supplier, interactive)
        self._workers.append(worker)
        self._is_idle = False
        worker.advance()
        return worker

    def adopt(self, python: str, process: Process) -> None:
        """Take over a Python that was started ahead of need."""
        self.head_start = python, self._own(process)

    def new_process(self, source: str | Process, interactive: bool) -> Process:
        return self._own(Process(source, interactive))

    def _own(self, process: Process) -> Process:
        self._processes.append(process)
        if not process.is_fork:
            self._children = [child for child in self._children if child.open_pipes or child.exit_status() is None]
            self._children.append(process)
        return process

    def wait(self, seconds: float = TICK) -> None:
        """Wait until something has happened, for so long at most, and take it in."""
        seconds = min([seconds, *(worker.longest_wait for worker in self._workers)])
        start = time.monotonic()
        ready = set(system.readable([fd for process in self._processes for fd in process.open_pipes], seconds))
        for process in self._processes:
            if not process.open_pipes.isdisjoint(ready):
                process.read(ready)
        self.now += min(time.monotonic() - start, seconds + TICK / 2)

        for worker in self._workers:
            worker.advance()
        self._workers = [worker for worker in self._workers if not worker.ending]
        at_work = [worker.process for worker in self._workers]
        for process in self._processes:
            if process.is_silent and process not in at_work:
                process.kill()
        self._processes = [process for process in self._processes if process.open_pipes or process in at_work]

    def idle(self, seconds: float) -> None:
        """Wait between two runs, and meanwhile start what the next one is likely to need."""
        if not self._is_idle:
            self._is_idle = True
            self.supplier.anticipate()
        self.wait(seconds)

    def pass_on_suspension(self) -> None:
        """Let Ctrl-Z stop the workers too. This installs a signal handler, so it is for commands alone."""
        system.pass_on_suspension(self._running_pids)

    def interrupt(self) -> None:
        """Ask each day where it is, and pass Ctrl-C on, so that its `finally` runs. A second Ctrl-C cuts that short."""
        self._wait_briefly_while(lambda: [worker for worker in self._workers if not worker.has_said_where()])
        if system.interrupt(self._running_pids()):
            self._wait_briefly_while(self._running_pids)

    def _running_pids(self) -> list[int]:
        processes = [worker.process for worker in self._workers if not worker.ending]
        return [process.pid for process in processes if process and process.pid]

    def _wait_briefly_while(self, condition: Callable[[], object]) -> None:
        end = time.monotonic() + LAST_WORDS
        with suppress(KeyboardInterrupt):
            while condition() and (left := end - time.monotonic()) > 0:
                self.wait(left)

    def close(self) -> None:
        """End every process. The Pool may be used again."""
        try:
            for worker in self._workers:
                worker.stop(Ending("interrupted"))
            if self.head_start:
                self.head_start[1].dismiss()
            self.supplier.dismiss()
            self._wait_briefly_while(lambda: any(not process.is_silent for process in self._processes))
        finally:
            while self._processes:
                self._processes.pop().kill()
            while self._children:
                self._children.pop().exit_status(wait=True)
            self.head_start = None


class Worker:
    """One job in one process, from the wait for that process until there is an `ending`."""

    def __init__(self, pool: Pool, job: Job, python: str, supplier: Supplier, interactive: bool) -> None:
        self._pool, self.job, self._python = pool, job, python
        self._supplier, self._interactive = supplier, interactive
        self.witness = Witness()
        self.process: Process | None = None
        self.ending: Ending | None = None
        self._keyboard_mode = system.keyboard_mode() if interactive else None
        self._has_started = False
        self._last_look = pool.now
        self.set_time_limit(None)

    def set_time_limit(self, seconds: float | None, message: str = "") -> None:
        """Stop the job after so long from now, with this message."""
        self._deadline = self._pool.now + (seconds or float("inf"))
        self._late_message = message
        self._is_asked_where = False
        self._frames = ""

    def has_said_where(self) -> bool:
        """Ask for the solver's frames before it is stopped, and return whether there is no more need to wait."""
        self._is_asked_where = True
        frames = "" if self.ending else self.witness.running_frames()
        self._frames = frames or ""
        return frames is not None

    def with_frames(self, message: str) -> str:
        """Return the message, and beneath it any frames that `has_said_where` has got."""
        return f"{message}\n{self._frames}".rstrip()

    def take_events(self) -> list[Message]:
        """Return the events that have come since the last call."""
        if self.process is None:
            return []
        events, self.process.events = self.process.events, []
        return events

    def take_output(self) -> list[Output]:
        """Return what has been printed since the last call."""
        if self.process is None:
            return []
        output, self.process.output = self.process.output, []
        return output

    @property
    def longest_wait(self) -> float:
        """How long the Pool may sleep before this needs attention."""
        if self.ending:
            return 0
        if self._is_asked_where:
            return INQUIRING
        return max(min(self._look_interval, self._deadline - self._pool.now), 0)

    @property
    def _look_interval(self) -> float:
        return EXITING if self.process and self.process.is_silent else TICK

    def advance(self) -> None:
        """Give the job to a process once there is one, and notice when it ends or runs out of time."""
        if self.ending:
            return
        if self.process and self.process.is_fork and self.process.is_silent and not self.process.pid:
            self.process, self._supplier = None, Supplier(self._pool)  # its server died before it could fork
        if self.process is None:
            self._find_process()
        elif self.process.events:  # the caller has yet to see them, and may then give it more time
            self._has_started = True
            if isinstance(self.process.events[-1], Closed):
                self.stop(Ending(_describe_exit(0), is_clean=True))
            return
        else:
            self._look_for_exit(self.process)
        if self._pool.now > self._deadline and self.has_said_where():
            self.stop(Ending(self.with_frames(self._late_message), is_late=True))

    def _find_process(self) -> None:
        try:
            self.process = self._supplier.process_for(self.job, self._python, self._interactive)
            if self.process:
                self.process.give(self.job)
        except OSError as error:
            self.stop(Ending(f"Cannot start {self._python}: {error.strerror}."))

    def _look_for_exit(self, process: Process) -> None:
        """Ask for the exit status now and then, since a child of the process may keep its pipes open after it."""
        if self._pool.now - self._last_look < self._look_interval:
            return
        self._last_look = self._pool.now
        status = process.exit_status()
        if status is None or system.readable(process.open_pipes, 0):
            return
        if self._has_started:
            if status < 0:
                self._frames = self.witness.last_frames()
            message = self.with_frames(_describe_exit(status))
            self.stop(Ending(message, is_clean=status == 0, status=status))
        elif status == TOO_OLD:
            self.stop(Ending(f"{self._python} is too old: days need Python 3.9 or newer. Choose one with --python."))
        else:
            message = (
                f"{self._python} did not start as a working Python (exit status {status}). "
                "Repair it, or choose another with --python."
            )
            self.stop(Ending(message, is_bad_python=True))

    def stop(self, ending: Ending) -> None:
        if self.ending:
            return
        self.ending = ending
        if self.process:
            self.process.drain_output()
            self.process.kill()
        system.restore_keyboard(self._keyboard_mode)
        if self.process and os.path.isdir(self.job.scratch):
            with suppress(OSError):
                self.process.events += take_messages(bytearray(contents(os.path.join(self.job.scratch, CHILD_EVENTS))))
            shutil.rmtree(self.job.scratch, ignore_errors=True)


def _describe_exit(status: int) -> str:
    if status >= 0:
        return f"the day's process exited with status {status} before it gave an answer"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    causes = {"SIGSEGV": " (often a stack overflow)", "SIGKILL": " (often a lack of memory)"}
    return f"the day's process was killed by {name}{causes.get(name, '')}"


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
