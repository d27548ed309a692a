"""One task on its way through the workers: a new one for each part that needs a fresh start."""

import os
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model import WORKSPACE, Part, Status, Task
from ..notices import redact
from . import pool, system
from .process import TOO_OLD, Worker, describe_exit

if TYPE_CHECKING:
    from ..worker.protocol import Event, Job
    from .scripts import Script

GRACE = 2.0  # seconds for a day that has answered to close its files and pools
KEPT_OUTPUT = 2**20
DRAIN = 64  # reads of one pipe at a time: more than it holds, so that a day which prints for ever cannot hold us


class Options(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    attended: bool = False  # the days have the keyboard, and run one at a time
    python: str | None = None  # for the workspace's code, where it is not ours
    fork: bool = True
    pdb: bool = False
    profile: str = ""


class Attempt:
    def __init__(self, task: Task, options: Options) -> None:
        self.task, self.options = task, options
        self.title: str | None = None
        self.parse_ns: int | None = None
        self.python_version = ""
        self.parts: dict[int, Part] = {}  # every answer here is `unverified`: judging comes later
        self.sources: dict[str, Any] = {}  # each imported file of the user's, with its stamp
        self.profiles: list[dict[str, Any]] = []
        self.worker: Worker | None = None
        self.since = 0.0  # when the current part began
        self.prompting = False
        self._covered = task.parts
        self._started = False
        self._script: Script | None = None
        self._scratch: list[str] = []
        self._output, self._dropped = bytearray(), 0
        self._python = (options.python if task.solver.origin == WORKSPACE else None) or sys.executable
        if task.fault:
            self.fail(task.fault)

    @property
    def remaining(self) -> list[int]:
        return [part for part in self.task.parts if part not in self.parts]

    @property
    def done(self) -> bool:
        return self.worker is None and not self.remaining

    @property
    def deadline(self) -> float:
        if all(part in self.parts for part in self._covered):
            return self.since + GRACE
        return self.since + self.options.timeout if self.options.timeout and not self.prompting else float("inf")

    def start(self) -> None:
        self._covered, self._started, self.prompting = tuple(self.remaining), False, False
        self.since = system.Clock.now()
        if self.task.solver.style == "script":
            from .scripts import Script

            self._script = Script(self.task)
        fork = self.options.fork and self._python == sys.executable and not self._script
        fork = fork and pool.can_fork(self.task.solver.root if self.task.solver.origin == WORKSPACE else None)
        stdin = self._script.stdin.fileno() if self._script else None
        try:
            self.worker = pool.start(
                self._job(), None if fork else self._python, attended=self.options.attended, stdin=stdin
            )
        except OSError as error:
            self.fail(f"Cannot start {self._python}: {error.strerror}.")

    def _job(self) -> "Job":
        solver, given = self.task.solver, self.task.input
        own = solver.origin == WORKSPACE
        return {
            "year": solver.year,
            "day": solver.day,
            "style": solver.style,
            "module": solver.module,
            "path": solver.path,
            "root": solver.root,
            "editable": own,
            "text": given.text,
            "input_name": given.name,
            "params": dict(given.params),
            "parts": self.remaining,
            "missing": f"This ran in {self._python}. Install the package there{', or give --python' if own else ''}.",
            "pdb": self.options.pdb,
            "profile": self.options.profile,
        }

    def advance(self, ready: list[int]) -> None:
        """Take in what the worker has sent, and end it if it has finished, died or run out of time."""
        worker = self.worker
        assert worker
        heard = worker.events in ready
        status = None if heard else worker.status()
        if worker.output in ready or worker.answers in ready:
            self._read_output(worker)
        if heard or (status is not None and system.readable(worker.open & {worker.events}, 0)):
            for event in worker.read_events():
                self._hear(event, worker)
        elif status is not None:
            self.end("error", self._why_it_died(status), status)
        if self.worker and system.Clock.now() > self.deadline:
            self.end("timeout", f"no answer in {self.options.timeout or 0:g} s (see --timeout)")

    def _hear(self, event: "Event", worker: Worker) -> None:
        match event:
            case ("started", python):
                self._started, self.python_version = True, python
            case ("source", path, stamp):
                self.sources.setdefault(path, stamp)
            case ("title", title):
                self.title = title or None
            case ("parsed", ns):
                self.parse_ns = self.parse_ns or ns
            case ("begin", parts):
                self._covered = tuple(parts)
            case ("answer", part, answer, ns):
                self.parts[part] = Part(part, "unsolved" if answer is None else "unverified", answer, ns=ns)
                self._part_ended(worker)
            case ("fault", parts, message):
                self.parts |= {part: Part(part, "error", error=redact(message)) for part in parts}
                self._part_ended(worker)
            case ("profile", report):
                self.profiles.append(report)
            case ("prompt",):
                self.prompting = self.options.attended and os.isatty(0)
            case ("scratch", folder):
                self._scratch.append(folder)
            case ("closed",):
                self.end("error", describe_exit(0))
            case _ if self._script:
                self._script.hear(event)

    def _part_ended(self, worker: Worker) -> None:
        self._read_output(worker)
        self.since, self.prompting = system.Clock.now(), False

    def _why_it_died(self, status: int) -> str:
        if self._started:
            return describe_exit(status)
        if status == TOO_OLD:
            return f"{self._python} is too old: days need Python 3.9 or newer. Name another with --python."
        return f"{self._python} did not start as a working Python (exit status {status})."

    def end(self, status: Status, message: str, exit_status: int | None = None) -> None:
        """Stop the worker. The parts that it still owed get this status and message."""
        if worker := self.worker:
            self._read_output(worker)
            pool.stop(worker)
            self.worker = None
        if self._script and self._started:
            parts, other_output = self._script.results(None if exit_status == 0 else (status, message))
            self.parts |= parts
            if not self.options.attended:
                self._keep(other_output)
        self.fail(message, status)
        if self._script:
            self._script.stdin.close()
            self._script = None
        while self._scratch:
            from shutil import rmtree

            rmtree(self._scratch.pop(), ignore_errors=True)

    def abandon(self) -> None:
        self._covered = self.task.parts
        self.end("error", "interrupted")

    def fail(self, message: str, status: Status = "error") -> None:
        for part in self._covered:
            self.parts.setdefault(part, Part(part, status, error=message))

    def _read_output(self, worker: Worker) -> None:
        for _ in range(DRAIN):
            if not (ready := system.readable(worker.open - {worker.events}, 0)):
                return
            for fd in ready:
                data = worker.read(fd)
                if self._script and fd == worker.answers:
                    self._script.printed(data)
                if fd == worker.output or self.options.attended:
                    self._keep(data)

    def _keep(self, data: bytes) -> None:
        """Hold output until this task's turn in the report. Beyond a limit, only the newest is held."""
        self._output += data
        if (excess := len(self._output) - KEPT_OUTPUT) > 0 and not self.options.attended:
            del self._output[:excess]
            self._dropped += excess

    def take_output(self) -> bytes:
        notice = f"[{self._dropped} bytes of earlier output were dropped]\n".encode() if self._dropped else b""
        output, self._output, self._dropped = notice + self._output, bytearray(), 0
        return output
