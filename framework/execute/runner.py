"""Run tasks. For each part of a task: start a worker, collect its events, and judge its answer."""

import math
import os
from collections import deque
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..accounts import redact
from ..console import status
from ..errors import AocError
from ..judge.verdicts import judge
from ..model import Activity, Kind, Launch, Part, Report, Result, Stop, Task
from ..puzzle import title_in
from ..worker import messages
from .jobs import Options, job_for, python_for
from .pool import TICK, Ending, Pool, Supplier, Worker
from .report_queue import INTERRUPTED, HeldOutput, ReportQueue

GRACE = 2.0  # seconds for a day that has answered to close its files and pools
LEAST_TIME = 0.4  # seconds that a part gets when its time budget is used up
STOP_INTERVAL = 0.01  # seconds between calls of `stop`
SLOW = 0.3  # seconds before a part's elapsed time is shown


def run_tasks(
    runs: "Sequence[TaskRun]",
    options: Options,
    pool: Pool,
    report: Report,
    on_output: Callable[[bytes], None],
    stop: Stop | None = None,
) -> list[Result] | None:
    """Run up to `options.jobs` tasks at a time, and report their results in order. Return None if `stop` ends it."""
    pool.supplier.renew()
    queue = ReportQueue(runs, report, on_output, options.interactive)
    waiting = deque(runs if options.jobs == 1 else sorted(runs, key=lambda run: -run.priority))
    active: list[TaskRun] = []
    try:
        while True:
            before, active = active, _advance(active, waiting, options.jobs)
            if stop and stop([run.activity for run in runs]):
                return None
            queue.report_what_is_ready()
            queue.report_early([run for run in before if run.is_done])
            if not active:
                break
            queue.show_progress(active, pool.now)
            waits = [follower.tick() for run in active for follower in run.followers]
            pool.wait(min([STOP_INTERVAL if stop else TICK, *waits]))
    except KeyboardInterrupt:
        pool.interrupt()
        queue.report_what_is_known()
        status()
        report.close(queue.results)
        raise
    finally:
        for run in runs:
            run.abandon_if_unfinished()
        status()
    report.close(queue.results)
    return queue.results


def _advance(active: "list[TaskRun]", waiting: "deque[TaskRun]", jobs: int) -> "list[TaskRun]":
    """Move each active run on, start waiting ones while there is room, and return those that are active now."""
    for run in active:
        run.advance()
    active = [run for run in active if not run.is_done]
    while waiting and len(active) < jobs:
        run = waiting.popleft()
        run.advance()
        if not run.is_done:
            active.append(run)
    return active


class Start(NamedTuple):
    """How the next worker is to start."""

    launch: Launch
    job: messages.Job
    python: str
    supplier: Supplier

    def with_setup(self, setup: messages.Setup) -> "Start":
        return self._replace(job=self.job.replace(setups=[*self.job.setups, setup]))


class Follower:
    """A feature's part in one task's run. The hook `aoc_follow` adds it. Override what you need."""

    def __init__(self, run: "TaskRun") -> None:
        self.run = run

    def prepare(self, start: Start) -> Start:
        """Change how the next worker starts."""
        return start

    def on_output(self, data: bytes, is_stdout: bool) -> None:
        """See what the worker has printed."""

    def on_event(self, event: messages.Message) -> None:
        """See an event of the worker's, after the run has taken it in."""

    def on_ending(self, ending: Ending) -> None:
        """Give outcomes to the parts that the worker still owes, or call `try_again`. Otherwise those parts fail."""

    def tick(self) -> float:
        """Do what is due while the worker runs, and return the seconds until more will be."""
        return math.inf

    def progress_fields(self, elapsed: float) -> list[str]:
        """Return more pieces for the progress line of a slow part."""
        return []

    def amend(self, result: Result) -> Result:
        """Change the judged result."""
        return result


class TaskRun:
    """One solver on one input. It starts worker after worker, until each part has an answer or an error."""

    def __init__(self, task: Task, kind: Kind | None, options: Options, pool: Pool) -> None:
        self.task, self._kind, self.options, self.pool = task, kind, options, pool
        self.followers: list[Follower] = []
        self.setups = list(options.request.setups)  # for each of its jobs
        self.priority = 0.0  # in a parallel run, the highest starts first
        self.outcomes: dict[int, Part] = {}  # as the workers gave them: `result` judges them
        self.parse_ns: int | None = None
        self.activity = Activity(task)
        self.held_output = HeldOutput(is_limited=not options.interactive)
        self._title: str | None = None
        self._pythons: list[str] = []  # the name and version of each worker's
        self._part_started = 0.0  # by the Pool's clock
        self._is_on_budget = False
        # These belong to the current worker.
        self.worker: Worker | None = None
        self.only_part: int | None = None  # unless it is for all the parts that remained
        self.doubts: list[str] = []  # the reasons to ask before one of its answers is sent
        self._parts: list[int] = []
        if fault := task.fault or task.solver.fault:
            self._fail(task.parts, fault)

    @property
    def remaining(self) -> list[int]:
        return [part for part in self.task.parts if part not in self.outcomes]

    @property
    def owed(self) -> list[int]:
        """The parts that the current worker has yet to answer."""
        return [part for part in self._parts if part not in self.outcomes]

    @property
    def is_done(self) -> bool:
        return self.worker is None and not self.remaining

    def advance(self) -> None:
        if self.worker:
            self._collect(self.worker, self.worker.take_events(), self.worker.ending)
        while self.worker is None and self.remaining:  # part 2 starts here, once part 1's worker has ended
            self._start_worker(self.remaining[0])

    def _start_worker(self, part: int) -> None:
        """Start a worker for this part. For a day it runs worker/day.py, and its events arrive in `_handle`.

        The job has every part that remains, since one call may answer both. A worker that takes only one says so.
        """
        solver = self.task.solver
        if self._kind is None:
            self._fail(self.remaining, f"No plugin runs a solver of the kind {solver.kind!r}. See `aoc plugins`.")
            return
        if solver.files and part not in solver.files:
            self.outcomes[part] = Part(part, "unsolved")
            return
        solver = solver._replace(path=solver.files.get(part, solver.path))
        try:
            launch = self._kind.launch(solver, part)
        except AocError as error:
            self._fail([part] if solver.files else self.remaining, str(error))
            return
        self.only_part = launch.part or (part if solver.files else None)
        self._parts, self.doubts = [self.only_part] if self.only_part else self.remaining, []

        job = job_for(self.task, solver, launch, self.owed, self.options).replace(setups=self.setups)
        supplier = self.pool.supplier if self.options.request.preload else Supplier(self.pool)
        start = Start(launch, job, python_for(solver, launch, self.options), supplier)
        for follower in self.followers:
            start = follower.prepare(start)
        self.worker = self.pool.start(start.job, start.python, start.supplier, self.options.interactive)
        self._restart_clock(self.worker, on_budget=False)  # the wait for its process is no example's fault

    def _collect(self, worker: Worker, events: list[messages.Message], ending: Ending | None) -> None:
        """Take in what the worker has printed and sent. At any step, a follower may give the worker up."""
        for data, is_stdout in worker.take_output():
            self.activity.has_printed = True
            if self.options.interactive or not is_stdout:
                self.held_output.add(data)
            for follower in self.followers:
                follower.on_output(data, is_stdout)
        for event in events:
            if self.worker:
                self._handle(event, worker)
                for follower in self.followers:
                    follower.on_event(event)
        if ending:
            for follower in self.followers:
                if self.worker:
                    follower.on_ending(ending)
            if self.worker:
                self._finish_worker(ending)

    def _handle(self, event: messages.Message, worker: Worker) -> None:
        match event:
            case messages.Started(python=python):
                self._pythons.append(python)
                self._restart_clock(worker)
            case messages.Titled(line=line):
                self._title = self._title or title_in(line) or None
            case messages.Parsed(ns=ns):
                self.parse_ns = self.parse_ns or ns
            case messages.TookPart(part=part):
                self._parts, self.only_part = [part], part
            case messages.Answered(part=part, answer=answer, ns=ns, note=note):
                self.outcomes[part] = Part(
                    part, "unsolved" if answer is None else "unverified", answer, ns=ns, note=note
                )
                self._restart_clock(worker)
            case messages.Failed(parts=parts, message=message):
                self._fail(parts, redact(message))
                self._restart_clock(worker)
            case messages.Doubted(reason=reason):
                self.doubts.append(reason)
            case messages.OpenedFile(path=path, stamp=stamp, is_code=is_code):
                self.activity.note_read(path, stamp, is_code)
            case messages.ChangedFile(path=path):
                self.activity.note_write(path)
            case messages.Prompted() if self.options.interactive and os.isatty(0):
                self.activity.is_prompting = True
                worker.set_time_limit(None)

    def try_again(self) -> None:
        """Give the current worker up, so that a new one starts for the parts that it owes."""
        if self.worker:
            self.worker.stop(Ending("given up"))
            self.worker = None

    def _finish_worker(self, ending: Ending) -> None:
        """Fail each part that the worker still owes, and attach the doubts to all its parts."""
        self._charge_budget()
        self.worker = None
        for part in self.owed:
            self.outcomes[part] = Part(part, "timeout" if ending.is_late else "error", error=redact(ending.message))
        for part in self._parts:
            self.outcomes[part] = self.outcomes[part]._replace(doubts=tuple(dict.fromkeys(self.doubts)))

    def result(self) -> Result:
        """Return the result so far, with a verdict on each answer. A part appears once those before it have."""
        task = self.task
        finished = takewhile(lambda part: part in self.outcomes, task.parts)
        result = Result(
            year=task.solver.year,
            day=task.solver.day,
            title=self._title,
            solver=task.solver,
            input=task.input,
            parse_ns=self.parse_ns,
            parts=tuple(judge(self.outcomes[part], task.input) for part in finished),
            python=" and ".join(dict.fromkeys(self._pythons)),
            sources=self.activity.read,
        )
        for follower in self.followers:
            result = follower.amend(result)
        return result

    def take_output(self) -> bytes:
        """Return what the solver has printed since the last call. A muted one is heard only while it asks something."""
        output = self.held_output.take()
        return b"" if self.activity.is_muted and not self.activity.is_prompting else output

    def progress_fields(self) -> list[str]:
        """Return the pieces of the progress line, the most important first. There are none unless the part is slow."""
        elapsed = self.pool.now - self._part_started
        if not (self.worker and self.remaining) or elapsed < SLOW or self.activity.is_prompting:
            return []
        more = [field for follower in self.followers for field in follower.progress_fields(elapsed)]
        return [f"part {self.remaining[0]}", f"{elapsed:.1f} s", *more]

    def abandon_if_unfinished(self) -> None:
        """Fail what is unfinished. The answers that have come or been printed stand."""
        if self.worker:
            ending = Ending(self.worker.with_frames(INTERRUPTED), is_abandoned=True)
            self.worker.stop(ending)
            events = [event for event in self.worker.take_events() if not isinstance(event, messages.Ended)]
            self._collect(self.worker, events, ending)
        self._fail(self.remaining, INTERRUPTED)

    def _fail(self, parts: Sequence[int], message: str) -> None:
        for part in parts:
            self.outcomes[part] = Part(part, "error", error=message)

    def _restart_clock(self, worker: Worker, on_budget: bool = True) -> None:
        """Give the worker its time for the next part.

        That is the timeout, unless less is left of the budget that a day's examples share.
        """
        self._charge_budget()
        self._part_started, self._is_on_budget, self.activity.is_prompting = self.pool.now, on_budget, False
        timeout = self.options.timeout
        budget = self.task.budget if on_budget else None
        left = max(budget.left, LEAST_TIME) if budget else math.inf
        if not self.owed:
            worker.set_time_limit(GRACE)
        elif budget and left < (timeout or math.inf):
            why = f"the examples have {budget.seconds:g} s between them (`aoc run --example` waits for them)"
            worker.set_time_limit(left, f"no answer in time: {why}")
        else:
            worker.set_time_limit(timeout, f"no answer in {timeout or 0:g} s (see --timeout)")

    def _charge_budget(self) -> None:
        if self.task.budget and self._is_on_budget and not self.activity.is_prompting:
            self.task.budget.left -= self.pool.now - self._part_started
        self._is_on_budget = False
