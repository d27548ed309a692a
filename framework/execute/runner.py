"""Run tasks. For each part of a task: start a worker, collect its events, and judge its answer."""

import math
import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..accounts import redact
from ..console import status
from ..errors import AocError
from ..files import ENCRYPTED, is_encrypted
from ..judge.output import ProcessOutput
from ..judge.verdicts import EarlyEnd, excused, judge
from ..model import Activity, Kind, Part, Profile, Report, Result, Stop, Task
from ..puzzle import title_in
from ..worker import messages
from ..workspace import shown
from . import history
from .input_guard import InputGuard, SharedHistory
from .jobs import Options, job_for, python_for
from .pool import TICK, Ending, Pool, Worker
from .pythons import Python
from .report_queue import INTERRUPTED, ReportQueue

if TYPE_CHECKING:
    from .progress import Progress
    from .sampling import Sampler

GRACE = 2.0  # seconds for a day that has answered to close its files and pools
LEAST_TIME = 0.4  # seconds that a part gets when its time budget is used up
STOP_INTERVAL = 0.01  # seconds between calls of `stop`
SLOW = 0.3  # seconds before a part's elapsed time is shown
QUOTED_BYTES = 4096  # at the end of a day's output, which are kept for their last line
QUOTED_CHARACTERS = 40  # of that line
HELD_BYTES = 2**20  # of the output of a day that waits its turn in the report


def run_tasks(
    tasks: Sequence[Task],
    kinds: Mapping[str, Kind],
    options: Options,
    pool: Pool,
    report: Report,
    on_output: Callable[[bytes], None],
    stop: Stop | None = None,
) -> list[Result] | None:
    """Run up to `options.jobs` tasks at a time, and report their results in order. Return None if `stop` ends it."""
    pool.renew()
    inputs = SharedHistory()
    runs = [TaskRun(task, kinds.get(task.solver.kind), options, pool, inputs) for task in tasks]
    queue = ReportQueue(runs, report, on_output, options.interactive)
    waiting = deque(runs if options.jobs == 1 else history.slowest_first(runs, lambda run: run.task.solver))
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
            samplers = [run.sampler for run in active if run.sampler]
            pool.wait(min([STOP_INTERVAL if stop else TICK, *(sampler.longest_wait for sampler in samplers)]))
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


class TaskRun:
    """One solver on one input. It starts worker after worker, until each part has an answer or an error."""

    def __init__(self, task: Task, kind: Kind | None, options: Options, pool: Pool, inputs: SharedHistory) -> None:
        self.task, self._kind, self._options, self._pool = task, kind, options, pool
        self.outcomes: dict[int, Part] = {}  # as the workers gave them: `result` judges them
        self.parse_ns: int | None = None
        self.activity = Activity(task)
        self._input_guard = InputGuard(self.activity, inputs)
        self._held_output = HeldOutput(limit=None if options.interactive else HELD_BYTES)
        self._part_started = 0.0  # by the Pool's clock
        self._title: str | None = None
        self._pythons: list[str] = []  # the name and version of each worker's
        self._python = Python(options.pythons.usual)  # the current worker's
        self._chose_python = False
        self._profiles: list[dict[str, Any]] = []
        self._profile: Profile | None = None
        self.sampler: Sampler | None = None  # of the current worker
        self._reached: dict[tuple[str, int, int], str] = {}
        self._worker: Worker | None = None
        self._progress: Progress | None = None  # of the current part, once that is slow
        self._output = ProcessOutput(task, task.parts)  # the current worker's
        self._first_try: dict[int, Part] = {}  # of a script that is now run again, with the input as its argument
        self._may_be_script = False  # the current worker is for a day, and has called none of its functions yet
        self._is_on_budget = False
        self._may_preload = options.preload
        self._is_stack_fixed = False
        self._end_of_output = b""
        self._advice: str | None = None  # on the next part that returns
        self._overflowed: set[int] = set()  # the parts that need a large stack
        if fault := task.fault or task.solver.fault:
            self._fail(task.parts, fault)

    @property
    def remaining(self) -> list[int]:
        return [part for part in self.task.parts if part not in self.outcomes]

    @property
    def is_done(self) -> bool:
        return self._worker is None and not self.remaining

    def advance(self) -> None:
        if self._worker:
            self._collect(self._worker, self._worker.take_events(), self._worker.ending)
        if self._worker and self._may_be_script and self._pool.now - self._part_started > SLOW:
            self._stop_if_script(self._worker)
        if self._worker is None:
            self.sampler = None
        elif self.sampler:
            self.sampler.advance(self._pool.now, is_paused=self.activity.is_prompting)
        while self._worker is None and self.remaining:
            self._start_worker(self.remaining[0])

    def _start_worker(self, part: int) -> None:
        """Start a worker for this part. For a day it runs worker/day.py, and its events arrive in `_handle`.

        Some kinds of solver, such as a script, answer the other part in the same worker.
        """
        solver = self.task.solver
        if self._kind is None:
            self._fail(self.remaining, f"No plugin runs a solver of the kind {solver.kind!r}. See `aoc plugins`.")
            return
        if solver.files and part not in solver.files:
            self.outcomes[part] = Part(part, "unsolved")
            return
        solver = solver._replace(path=solver.files.get(part, solver.path))
        only_part = part if solver.files else None
        try:
            launch = self._kind.launch(solver, part)
        except AocError as error:
            self._fail([only_part] if only_part else self.remaining, str(error))
            return
        self._output = ProcessOutput(self.task, self.remaining, launch.part or only_part, launch.action.prints)

        python = self._python = python_for(solver, launch, self._options)
        by_argument = bool(self._first_try)
        job = job_for(self.task, solver, launch, self._owed_by_worker, python, self._options, by_argument)
        if part in self._overflowed:
            job = job.replace(large_stack=True)
        self._worker = self._pool.start(
            job, python.path, interactive=self._options.interactive, preload=self._may_preload
        )
        self._restart_clock(self._worker, on_budget=False)  # the wait for its libraries is no example's fault

    def _collect(self, worker: Worker, events: list[messages.Message], ending: Ending | None) -> None:
        """Take in what the worker has printed and sent."""
        for data, is_stdout in worker.take_output():
            self._output.add(data, is_stdout)
            self.activity.has_printed = True
            self._end_of_output = self._end_of_output[-QUOTED_BYTES:] + data
            if self._options.interactive or not is_stdout:
                self._held_output.add(data)
        for event in events:
            if self._worker:  # an earlier event may have stopped this worker
                self._handle(event, worker)
        if ending and ending.may_be_overflow:
            self._consider_large_stack(worker)
        if ending and ending.is_bad_python and self._python.is_chosen:
            self._options.pythons.give_up(self._python.path)
            self._worker = None  # so its parts start again, in the usual Python
        if ending and self._worker:
            self._finish_worker(ending)

    def _handle(self, event: messages.Message, worker: Worker) -> None:
        match event:
            case messages.Started(python=python):
                self._pythons.append(python)
                self._may_be_script = isinstance(worker.job.action, messages.RunDay) and not self._options.pdb
                self._chose_python |= self._python.is_chosen
                self._restart_clock(worker)
                if self._options.profile == "samples":
                    self._start_sampling(worker)
            case messages.Titled(line=line):
                self._title = self._title or title_in(line) or None
            case messages.Parsed(ns=ns):
                self.parse_ns = self.parse_ns or ns
                self._may_be_script = False
            case messages.TookPart():
                self._output.note(event)
                self._may_be_script = False
            case messages.OnlyPrinted():
                self._advice = _only_printed_note(event, self._end_of_output)
            case messages.Advised(advice=advice):
                self._advice = advice
            case messages.Answered(part=part, answer=answer, ns=ns):
                outcome = self._output.returned_part(part, answer, ns)
                if self._advice and answer is None:
                    outcome = outcome._replace(note=self._advice)
                elif self._advice:
                    outcome = outcome._replace(advice=self._advice)
                self.outcomes[part], self._advice = outcome, None
                self._restart_clock(worker)
            case messages.Failed(parts=parts, message=message):
                self._fail(parts, redact(message))
                self._restart_clock(worker)
            case messages.OpenedFile(path=path, stamp=stamp, is_code=is_code):
                self.activity.note_read(path, stamp, is_code)
            case messages.ChangedFile(path=path):
                self.activity.note_write(path)
            case messages.Guarding() | messages.Restored():
                self._input_guard.note(event)
            case messages.Prompted() if self._options.interactive and os.isatty(0):
                self.activity.is_prompting = True
                worker.set_time_limit(None)
            case messages.NeedsColdStart():
                self._start_again_cold(worker)
            case messages.StackIsFixed():
                self._is_stack_fixed = True
            case messages.Overflowed():
                self._consider_large_stack(worker)
            case messages.Profiled(report=report):
                self._profiles.append(report)
            case messages.Reached(path=path, line=line, column=column, source=source):
                self._reached[path, line, column] = redact(source)
            case _:
                self._output.note(event)

    def _stop_if_script(self, worker: Worker) -> None:
        """Stop a slow day that is a script with no parts. It may be waiting for its input on stdin, for ever."""
        from ..worker.mistakes import script_without_parts

        self._may_be_script = False
        if self._owed_by_worker and (message := script_without_parts(worker.job)):
            worker.stop(Ending(message))

    def _start_sampling(self, worker: Worker) -> None:
        from .sampling import Sampler

        self._profile = self._profile or Profile()
        self.sampler = Sampler(worker, self._profile, self._pool.now)

    def _start_again_cold(self, worker: Worker) -> None:
        """Give the worker up, so that the parts that it owes are tried again in a new interpreter."""
        worker.stop(Ending("given up"))
        self._worker, self._may_preload = None, False

    def _consider_large_stack(self, worker: Worker) -> None:
        """After an overflow, give a solver that has raised its recursion limit one more run, with a large stack."""
        if self._is_stack_fixed and self._owed_by_worker and not worker.job.large_stack:
            self._overflowed.add(self._owed_by_worker[0])
            self._start_again_cold(worker)

    def _finish_worker(self, ending: Ending) -> None:
        """Give each part that the worker still owes its outcome: an answer that it printed, or else an error."""
        self._charge_budget()
        self._input_guard.finish()
        self._worker = None
        output, owed = self._output, self._owed_by_worker
        message = ending.message if ending.is_clean else redact(ending.message)  # a clean end quotes nothing
        stopped = EarlyEnd("timeout" if ending.is_late else "error", message)
        self.outcomes |= output.final_parts(owed, self.activity.code, stopped, ending.is_clean)
        for number in output.parts:
            self.outcomes[number] = output.with_doubts(self.outcomes[number])
        self._blame_encrypted_file(output.parts)
        if not self._options.interactive:
            self._held_output.add(output.text_without_answers().encode())
        self._consider_second_try(output.missed_input, owed)

    def _blame_encrypted_file(self, parts: Sequence[int]) -> None:
        """If a solver has failed after it read a file that git-crypt has locked, report that in place of its error."""
        failed = [part for part in parts if self.outcomes[part].status == "error"]
        if failed and (path := next(filter(is_encrypted, self.activity.read), None)):
            self._fail(failed, ENCRYPTED.format(shown(path, Path(self.task.solver.root))))

    def _consider_second_try(self, missed_input: messages.MissedInput | None, parts: list[int]) -> None:
        """Give a script that never read its input one more run, with the input's path as its argument."""
        has_failed = missed_input is not None and all(self.outcomes[part].answer is None for part in parts)
        if self._first_try:  # that was the second try
            if has_failed:
                self.outcomes |= self._first_try  # whose message is about the script as the user runs it
            self._first_try = {}
        elif has_failed and missed_input and missed_input.try_argument:
            self._first_try = {part: self.outcomes.pop(part) for part in parts}  # so these parts remain to be run

    def result(self) -> Result:
        """Return the result so far, with a verdict on each answer. A part appears once those before it have."""
        task = self.task
        finished = takewhile(lambda part: part in self.outcomes, task.parts)
        judged = tuple(judge(self.outcomes[part], task.input) for part in finished)
        if task.solver.variant_of and self._options.excuses_variants and self.is_done:
            judged = excused(judged)
        return Result(
            year=task.solver.year,
            day=task.solver.day,
            title=self._title,
            solver=task.solver,
            input=task.input,
            parse_ns=self.parse_ns,
            parts=judged,
            python=" and ".join(dict.fromkeys(self._pythons)),
            sources=self.activity.read,
            profiles=self._profiles,
            reached=self._reached,
            profile=self._profile,
            chose_python=self._chose_python,
        )

    def take_output(self) -> bytes:
        """Return what the solver has printed since the last call. A muted one is heard only while it asks something."""
        output = self._held_output.take()
        return b"" if self.activity.is_muted and not self.activity.is_prompting else output

    def progress_fields(self) -> list[str]:
        """Return the pieces of the progress line, the most important first. There are none unless the part is slow."""
        elapsed = self._pool.now - self._part_started
        if not (self._worker and self.remaining) or elapsed < SLOW or self.activity.is_prompting:
            return []
        if self._progress is None:
            from .progress import Progress

            self._progress = Progress(self._worker, is_pypy=any(name.startswith("pypy") for name in self._pythons))
        self._progress.advance(elapsed, self._pool.now)
        return [f"part {self.remaining[0]}", f"{elapsed:.1f} s", *self._progress.fields(elapsed)]

    def abandon_if_unfinished(self) -> None:
        """Fail what is unfinished. The answers that have come or been printed stand."""
        if self._worker:
            ending = Ending(self._worker.with_frames(INTERRUPTED))
            self._worker.stop(ending)
            self._input_guard.may_be_saved = True
            caused_by_ctrl_c = (messages.Failed, messages.ScriptEnded)
            events = [event for event in self._worker.take_events() if not isinstance(event, caused_by_ctrl_c)]
            self._collect(self._worker, events, ending)
        self._fail(self.remaining, INTERRUPTED)

    @property
    def _owed_by_worker(self) -> list[int]:
        """The parts that the current worker has yet to answer."""
        return [part for part in self._output.parts if part not in self.outcomes]

    def _fail(self, parts: Sequence[int], message: str) -> None:
        for part in parts:
            self.outcomes[part] = Part(part, "error", error=message)

    def _restart_clock(self, worker: Worker, on_budget: bool = True) -> None:
        """Give the worker its time for the next part.

        That is the timeout, unless less is left of the budget that a day's examples share.
        """
        self._charge_budget()
        self._part_started, self._is_on_budget, self.activity.is_prompting = self._pool.now, on_budget, False
        self._progress = None
        timeout = self._options.timeout
        budget = self.task.budget if on_budget else None
        left = max(budget.left, LEAST_TIME) if budget else math.inf
        if not self._owed_by_worker:
            worker.set_time_limit(GRACE)
        elif budget and left < (timeout or math.inf):
            why = f"the examples have {budget.seconds:g} s between them (`aoc run --example` waits for them)"
            worker.set_time_limit(left, f"no answer in time: {why}")
        else:
            worker.set_time_limit(timeout, f"no answer in {timeout or 0:g} s (see --timeout)")

    def _charge_budget(self) -> None:
        if self.task.budget and self._is_on_budget and not self.activity.is_prompting:
            self.task.budget.left -= self._pool.now - self._part_started
        self._is_on_budget = False


def _only_printed_note(event: messages.OnlyPrinted, output: bytes) -> str:
    """Return what to change in a day that printed this output, and returned nothing."""
    line = redact(output.decode(errors="replace")).strip().rpartition("\n")[2]
    if len(line) > QUOTED_CHARACTERS:
        line = f"{line[:QUOTED_CHARACTERS]}..."
    printed = f"`{line}`" if line else "an empty line"
    function = event.function
    if event.is_outside:
        found = f"The file printed {printed}, but {function} returned nothing."
        return f"{found}\nMove your code into {function}, and have {function} return the answer."
    return f"{function} printed {printed}, but returned nothing.\nTo give an answer, use `return` in place of `print`."


class HeldOutput:
    """What a solver has printed, until its turn in the report. Beyond the limit, only the newest is held."""

    def __init__(self, limit: int | None) -> None:
        self._limit, self._held, self._dropped = limit, bytearray(), 0

    def add(self, data: bytes) -> None:
        self._held += data
        if self._limit and (excess := len(self._held) - self._limit) > 0:
            del self._held[:excess]
            self._dropped += excess

    def take(self) -> bytes:
        output = bytes(self._held)
        if self._dropped:
            output = f"[{self._dropped} bytes of earlier output were dropped]\n".encode() + output
        self._held, self._dropped = bytearray(), 0
        return output
