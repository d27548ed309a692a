"""Keep up to `jobs` attempts going, and hand their results on in order."""

from collections import deque
from collections.abc import Callable, Sequence

from ..console import relay, status
from ..judge.verdicts import cross_check
from ..model import Report, Result
from .attempt import Attempt, Options
from .pool import Pool

LOOK = 0.01  # seconds between questions to `stop`
REDRAW = 0.05
SLOW = 0.3  # seconds before a part's elapsed time is shown
Stop = Callable[[Sequence[Attempt]], bool]


class Schedule:
    def __init__(self, attempts: list[Attempt], options: Options, pool: Pool, report: Report) -> None:
        self.results: list[Result] = []
        self.attempts, self._options, self._pool, self._report = attempts, options, pool, report
        self.relay: Callable[[bytes], None] = relay  # takes what the solvers print
        self._active: list[Attempt] = []
        self._shown: object = None
        self._drawn = pool.now()
        self._rivals: dict[object, list[Attempt]] = {}
        for attempt in attempts:
            self._rivals.setdefault(attempt.task.question, []).append(attempt)

    def run(self, order: Sequence[Attempt], stop: Stop | None = None) -> bool:
        """Start them in this order. `stop` is asked before anything is reported, and False says that it did."""
        waiting = deque(attempt for attempt in order if not attempt.done)
        try:
            while True:
                self._advance(waiting)
                if stop and stop(self.attempts):
                    return False
                self._publish()
                if not self._active:
                    return True
                self._show_progress()
                self._pool.wait(LOOK) if stop else self._pool.wait()
        except KeyboardInterrupt:
            self._pool.interrupt()
            self._report_what_is_known()
            raise
        finally:
            for attempt in self._active:
                attempt.abandon()
            status()

    def _advance(self, waiting: deque[Attempt]) -> None:
        for attempt in self._active:
            attempt.advance()
        self._active = [attempt for attempt in self._active if not attempt.done]
        while waiting and len(self._active) < self._options.jobs:
            self._active.append(attempt := waiting.popleft())
            attempt.advance()
            if attempt.done:
                self._active.pop()

    def _publish(self) -> None:
        while len(self.results) < len(self.attempts):
            head = self.attempts[len(self.results)]
            self.relay(head.backlog.take())
            rivals = self._rivals[head.task.question]
            # With no known answer, a verdict needs the other solvers' answers.
            compared = len(rivals) > 1 and not head.task.input.expected.keys() >= set(head.task.parts)
            if compared and not all(rival.done for rival in rivals):
                for rival in rivals if self._options.attended else ():
                    self.relay(rival.backlog.take())
                return
            if not head.done:
                state = (head, head.outcome.parse_ns, len(head.outcome.parts))
                if state != self._shown and any(state[1:]):
                    self._shown = state
                    self._report.progress(head.outcome.result())
                return
            result = head.outcome.result()
            self.results.append(cross_check(result, [r.outcome.result() for r in rivals]) if compared else result)
            self._report.result(self.results[-1])

    def _report_what_is_known(self) -> None:
        sent = len(self.results)
        for attempt in self.attempts[sent:]:
            attempt.abandon()
        if self.attempts[sent:]:
            self.relay(self.attempts[sent].backlog.take())
        self.attempts[sent:] = [
            attempt
            for attempt in self.attempts[sent:]
            if any(part.error != "interrupted" for part in attempt.outcome.parts.values())
        ]
        self._publish()

    def _show_progress(self) -> None:
        attended, now = self._options.attended, self._pool.now()
        if not attended and now - self._drawn < REDRAW:
            return
        self._drawn = now
        slow = [
            f"{'' if attended else f'{a.task.solver.puzzle} '}part {a.outcome.remaining[0]}  {now - a.since:.1f} s"
            for a in self._active
            if a.outcome.remaining and now - a.since > SLOW and not a.prompting
        ]
        if attended:
            status(f"  {slow[0]}" if slow else "")
        elif len(self.attempts) > 1:
            status("   ".join([f"{sum(a.done for a in self.attempts)}/{len(self.attempts)} done", *slow]))
