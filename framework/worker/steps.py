"""What every kind of solver does: time its steps, convert its answers, and say which parts a failure has failed."""

from __future__ import annotations

from time import perf_counter_ns

from .answers import DayError, answer_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Debugger, Emit, Job, Meter


def stopwatch(work: Callable[[], Any]) -> tuple[Any, int]:
    start = perf_counter_ns()
    value = work()
    return value, perf_counter_ns() - start


class Steps:
    def __init__(self, job: Job, emit: Emit, meter: Meter = stopwatch, debugger: Debugger = None) -> None:
        self.job, self.emit, self.meter, self._debugger = job, emit, meter, debugger
        self.open = list(job["parts"])  # the parts that a failure would fail now
        self.parsing = False

    def take(self, run: Callable[[Steps], None]) -> None:
        try:
            run(self)
        except BaseException as error:
            self.emit(("fault", self.open, self.explain(error)))

    def explain(self, error: BaseException) -> str:
        from .faults import describe

        message = describe(error, self.job, self.parsing)
        if self._debugger and not isinstance(error, (DayError, KeyboardInterrupt)):
            self._debugger(error, message)
        return message

    def first_part(self) -> int:
        """Leave the other parts to a fresh start."""
        del self.open[1:]
        self.emit(("begin", self.open))
        return self.open[0]

    def title(self, docstring: object) -> None:
        self.emit(("title", docstring.strip().partition("\n")[0].strip() if isinstance(docstring, str) else ""))

    def answer(self, part: int, value: object, ns: int | None) -> None:
        try:
            self.emit(("answer", part, answer_text(value), ns))
        except DayError as error:
            self.emit(("fault", [part], str(error)))
        self.open.remove(part)

    def both(self, answers: Any, ns: int, before_each: Callable[[], None] = lambda: None) -> None:
        """Answers from one call: yielded in turn, or returned together, when the first of them has the time."""
        if hasattr(answers, "__next__"):
            for part in range(1, max(self.open) + 1):
                value, step = self.meter(lambda: next(answers, None))
                if part in self.open:
                    before_each()
                    self.answer(part, value, ns + step)
                ns = 0
            return
        values = list(answers) if isinstance(answers, (tuple, list)) else [answers]
        if len(values) > 2:
            raise DayError(f"the solver returned {len(values)} values: return the two answers")
        values += [None, None]
        before_each()
        for index, part in enumerate(list(self.open)):
            self.answer(part, values[part - 1], None if index else ns)
