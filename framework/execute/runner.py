"""Take planned tasks through the workers and the judge, and hand the results on in order."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import takewhile
from typing import Protocol

from ..judge.verdicts import cross_check, judge
from ..model import Result, Task
from ..notices import relay, status
from ..plugins.loading import hook, manager
from ..report.terminal import is_terminal
from .attempt import Attempt, Options
from .scheduler import execute
from .system import Clock

REDRAW = 0.05
SLOW = 0.3  # seconds before a part's elapsed time is shown


class Stop(Protocol):
    """Ends a run early: `due` is asked before anything is reported, and whenever `fd` can be read."""

    fd: int

    def due(self, attempts: Sequence[Attempt]) -> bool: ...


def result_of(attempt: Attempt) -> Result:
    """The judged result so far. A part appears once those before it have."""
    solver, given = attempt.task.solver, attempt.task.input
    known = takewhile(attempt.parts.__contains__, attempt.task.parts)
    parts = tuple(judge(attempt.parts[part], given) for part in known)
    return Result(solver.year, solver.day, attempt.title, solver, given, attempt.parse_ns, parts)


def run_quietly(task: Task, options: Options, on_tick: Callable[[], None] = lambda: None) -> Attempt:
    """Run one task to its end, and tell no hook."""
    attempt = Attempt(task, options)
    with closing(execute([attempt], 1)) as steps:
        for _ in steps:
            on_tick()
    return attempt


@contextmanager
def reporting(reporter: object) -> Iterator[None]:
    manager().register(reporter)
    try:
        yield
    finally:
        manager().unregister(reporter)


def run(tasks: Sequence[Task], options: Options, stop: Stop | None = None) -> list[Result] | None:
    """The results, each of which has gone to the hooks. None when `stop` cut the run short."""
    queue = _Queue([Attempt(task, options) for task in tasks])
    try:
        with closing(execute(queue.attempts, options.jobs, [stop.fd] if stop else [])) as steps:
            for _ in steps:
                if stop and stop.due(queue.attempts):
                    status()
                    return None
                queue.publish()
                queue.show_progress(options.attended)
    except KeyboardInterrupt:
        queue.abandon()
        raise
    queue.publish()
    status()
    return queue.results


class _Queue:
    """Attempts finish in any order, and leave here in theirs."""

    def __init__(self, attempts: list[Attempt]) -> None:
        self.attempts = attempts
        self.results: list[Result] = []
        self._shown: object = None
        self._drawn = 0.0
        self._live = is_terminal(sys.stderr)
        self._rivals: dict[object, list[Attempt]] = {}
        for attempt in attempts:
            self._rivals.setdefault(question(attempt.task), []).append(attempt)

    def publish(self) -> None:
        while len(self.results) < len(self.attempts):
            head = self.attempts[len(self.results)]
            relay(head.take_output())
            rivals = self._rivals[question(head.task)]
            # With no known answer, a verdict needs the other solvers' answers.
            compared = len(rivals) > 1 and not head.task.input.expected.keys() >= set(head.task.parts)
            if compared and not all(rival.done for rival in rivals):
                for rival in rivals if head.options.attended else ():
                    relay(rival.take_output())
                return
            if not head.done:
                state = (head, head.parse_ns, len(head.parts))
                if state != self._shown and (head.parse_ns or head.parts):
                    self._shown = state
                    hook().aoc_progress(result=result_of(head))
                return
            result = cross_check(result_of(head), [*map(result_of, rivals)]) if compared else result_of(head)
            self.results.append(result)
            hook().aoc_result(result=result)

    def abandon(self) -> None:
        """After Ctrl-C, report every answer that is known."""
        sent = len(self.results)
        self.attempts[sent:] = [attempt for attempt in self.attempts[sent:] if attempt.parts]
        for rivals in self._rivals.values():
            for attempt in rivals:
                attempt.abandon()
        self.publish()

    def show_progress(self, attended: bool) -> None:
        if not self._live or (not attended and Clock.now() - self._drawn < REDRAW):
            return
        self._drawn = Clock.now()
        running = [attempt for attempt in self.attempts[len(self.results) :] if attempt.worker and attempt.remaining]
        slow = [
            f"{'' if attended else f'{a.task.solver.puzzle} '}part {a.remaining[0]}  {elapsed:.1f} s"
            for a in running
            if (elapsed := Clock.now() - a.since) > SLOW
        ]
        if any(attempt.prompting for attempt in running) or (attended and not slow):
            status()
        elif attended:
            status(f"  {slow[0]}")
        else:
            done = sum(attempt.done for attempt in self.attempts)
            status("   ".join([f"{done}/{len(self.attempts)} done", *slow]))


def question(task: Task) -> object:
    """Tasks with the same question must have the same answers."""
    return task.solver.puzzle, task.input.kind, task.input.name, task.input.text, repr(task.input.params)
