"""One task on its way through the Pool: launch after launch, until each part has an outcome."""

import os
import sys
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ..errors import AocError
from ..judge.outcome import Outcome
from ..model import WORKSPACE, Day, Kind, Launch, Task
from .backlog import Backlog
from .pool import Pool, Warmth
from .work import Ending, Work

if TYPE_CHECKING:
    from ..worker.protocol import Job

GRACE = 2.0  # seconds for a day that has answered to close its files and pools
LEAST_PATIENCE = 0.4


class Options(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    attended: bool = False  # the days have the keyboard, and run one at a time
    python: str | None = None  # for the workspace's code, where it is not ours
    warmth: Warmth = "shared"
    pdb: bool = False
    profile: str = ""


class Attempt:
    def __init__(self, task: Task, kind: Kind | None, options: Options, pool: Pool) -> None:
        self.task, self._kind, self._options, self._pool = task, kind, options, pool
        self.outcome = Outcome(task)
        self.backlog = Backlog(limited=not options.attended)
        self.work: Work | None = None
        self.since = 0.0  # when the current part began
        self.prompting = self._charged = self._prints = False
        if fault := task.fault or task.solver.fault or (None if kind else f"No plugin runs a {task.solver.kind}."):
            self.outcome.fail(fault)

    @property
    def done(self) -> bool:
        return self.work is None and not self.outcome.remaining

    def advance(self) -> None:
        """Take in what has come, and launch again if a part is left."""
        if self.work:
            self._take_in(self.work)
        while not (self.work or self.done):
            self._launch()

    def _launch(self) -> None:
        assert self._kind
        solver, part = self.task.solver, self.outcome.remaining[0]
        if solver.files and part not in solver.files:
            self.outcome.hear(("answer", part, None, None))
            return
        solver = solver._replace(path=solver.files.get(part, solver.path))
        try:
            launch = self._kind.launch(solver, part)
        except AocError as error:
            self.outcome.begin(part if solver.files else None)
            self.outcome.fail(str(error))
            return
        again = self.outcome.begin(launch.part or (part if solver.files else None))
        job = self._job(solver, launch, again)
        self._prints = job.get("prints", False)
        self.work = self._pool.start(job, attended=self._options.attended, warmth=self._options.warmth)
        self._start_clock(self.work, patiently=True)  # the wait for its libraries is no example's fault

    def _job(self, solver: Day, launch: Launch, again: dict[str, Any]) -> "Job":
        given, options, own = self.task.input, self._options, solver.origin == WORKSPACE
        python = launch.job.get("python", options.python if own else "") or sys.executable
        job = {
            **solver.puzzle._asdict(),
            "module": solver.module,
            "path": solver.path,
            "root": solver.root,
            **launch.job,
            "entry": launch.entry,
            "arguments": {**launch.job.get("arguments", {}), **again},
            "python": python,
            "parts": self.outcome.covered,
            "text": given.text,
            "input_name": given.name,
            "kept": given.personal and given.path is not None,
            "params": dict(given.params),
            "missing": f"This ran in {python}. Install the package there{', or give --python' if own else ''}.",
            "pdb": options.pdb,
            "profile": options.profile,
        }
        return cast("Job", job)

    def _take_in(self, work: Work) -> None:
        for from_stdout, data in work.output:
            if from_stdout:
                self.outcome.hear_stdout(data)
            else:
                self.outcome.hear_stderr(data)
            if self._options.attended or not from_stdout:
                self.backlog.add(data)
        for event in work.events:
            self.outcome.hear(event)
            if event[0] in ("started", "answer", "fault"):
                self._charge()
                self._start_clock(work)
            elif event[0] == "prompt" and self._options.attended and os.isatty(0):
                self.prompting = True
                work.allow(None)
        work.output.clear()
        work.events.clear()
        if ending := work.ending:
            self._charge()
            self.work = None
            stopped = None if ending.clean else ending.message
            chatter = self.outcome.end(stopped, "timeout" if ending.late else "error", self._prints)
            self.backlog.add(b"" if self._options.attended else chatter)

    def _start_clock(self, work: Work, patiently: bool = False) -> None:
        self.since, self.prompting, self._charged = self._pool.now(), False, not patiently
        timeout, patience = self._options.timeout, None if patiently else self.task.patience
        if not self.outcome.covered:
            work.allow(GRACE)
        elif patience and (left := max(patience.left, LEAST_PATIENCE)) < (timeout or float("inf")):
            advice = "`aoc run --example` waits for them"
            work.allow(left, f"no answer in time: the examples have {patience.seconds:g} s between them ({advice})")
        else:
            work.allow(timeout, f"no answer in {timeout or 0:g} s (see --timeout)")

    def _charge(self) -> None:
        if self.task.patience and self._charged and not self.prompting:
            self.task.patience.left -= self._pool.now() - self.since

    def abandon(self) -> None:
        """What was printed stands, and so do the answers that came before."""
        if work := self.work:
            work.stop(Ending("interrupted"))
            work.ending = Ending("interrupted")
            work.events[:] = [event for event in work.events if event[0] not in ("fault", "printed")]
            self._take_in(work)
        self.outcome.begin(None)
        self.outcome.fail("interrupted")
