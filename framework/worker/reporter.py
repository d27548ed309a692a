"""Send a solver's title, answers and failures to the runner."""

from __future__ import annotations

from time import perf_counter_ns

from . import advice, current
from .answers import DayError, answer_text
from .messages import Answered, Failed, RunDay, Titled, TookPart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .messages import Emit, Job


class Reporter:
    def __init__(self, job: Job, emit: Emit) -> None:
        self.job, self.emit = job, emit
        self.open_parts = list(job.parts)  # the parts that a failure would fail now
        self.is_parsing = False
        self.has_parsed_nothing = False  # `parse` has returned None

    def supervise(self, function: Callable[..., None], *args: object) -> None:
        """Call the function that runs the solver's code, through each extension. The first is the outermost."""

        def call_within(index: int) -> None:
            if index < len(current.extensions):
                current.extensions[index].call(lambda: call_within(index + 1))
            else:
                function(*args)

        call_within(0)

    def title(self, docstring: object) -> None:
        if isinstance(docstring, str):
            self.emit(Titled(line=docstring.strip().partition("\n")[0].strip()))

    def take_one_part(self) -> int:
        """Return the first open part, and leave any other to a new process, so that it starts from fresh state."""
        del self.open_parts[1:]
        self.emit(TookPart(part=self.open_parts[0]))
        return self.open_parts[0]

    def answer(self, part: int, value: object, ns: int | None, note: str | None = None) -> None:
        try:
            text = answer_text(value)
        except DayError as error:
            self.emit(Failed(parts=[part], message=str(error)))
        else:
            self.emit(Answered(part=part, answer=text, ns=ns, note=note))
        self.open_parts.remove(part)

    def both_answers(self, answers: Any, ns: int, before_each: Callable[[], None] = lambda: None) -> None:
        """Report what one call gave in `ns`: a generator of the answers, or the answers together."""
        if hasattr(answers, "__next__"):
            for part in range(1, max(self.open_parts) + 1):
                start = perf_counter_ns()
                value = next(answers, None)
                ns += perf_counter_ns() - start
                if part in self.open_parts:
                    before_each()
                    self.answer(part, value, ns)
                ns = 0
            return
        values = list(answers) if isinstance(answers, (tuple, list)) else [answers]
        if len(values) > 2:
            raise DayError(f"the solver returned {len(values)} values. Return only the two answers")
        by_part = dict(enumerate(values, 1))
        before_each()
        first, *others = self.open_parts
        self.answer(first, by_part.get(first), ns)  # which has the time of both
        for part in others:
            self.answer(part, by_part.get(part), None)

    def fail(self, error: BaseException) -> None:
        """Fail every open part with this exception."""
        self.emit(Failed(parts=self.open_parts, message=self.explain(error)))

    def explain(self, error: BaseException) -> str:
        """Return the message for an exception, once each extension has acted on it."""
        from . import faults

        message = faults.describe(error, self.job, self.is_parsing)
        if not isinstance(error, (DayError, KeyboardInterrupt)):
            if isinstance(self.job.action, RunDay):
                message = f"{message}\n{advice.after_error(error, self.has_parsed_nothing)}".rstrip()
            for extension in current.extensions:
                extension.on_error(error, message)
        return message
