"""Send a solver's title, answers and failures to the runner."""

from __future__ import annotations

import sys
from time import perf_counter_ns

from . import stack
from .answers import DayError, answer_text
from .files import flush
from .messages import Advised, Answered, Failed, OnlyPrinted, Overflowed, RunDay, Titled, TookPart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from pdb import Pdb
    from typing import Any

    from .messages import Emit, Job


class Reporter:
    def __init__(self, job: Job, emit: Emit, open_debugger: Callable[[], Pdb] | None = None) -> None:
        self.job, self.emit = job, emit
        self._open_debugger = open_debugger  # given for --pdb
        self.open_parts = list(job.parts)  # the parts that a failure would fail now
        self.is_parsing = False
        self.has_parsed_nothing = False  # `parse` has returned None

    def supervise(self, function: Callable[..., None], *args: object) -> None:
        """Call the function that runs the solver's code, with enough stack, and under any profiler that is wanted."""
        if self.job.profile in ("calls", "memory"):
            from .profiling import profile

            stack.call_with_room(self.job, profile, self.job, self.emit, function, *args)
        else:
            stack.call_with_room(self.job, function, *args)

    def title(self, docstring: object) -> None:
        if isinstance(docstring, str):
            self.emit(Titled(line=docstring.strip().partition("\n")[0].strip()))

    def take_one_part(self) -> int:
        """Return the first open part, and leave any other to a new process, so that it starts from fresh state."""
        del self.open_parts[1:]
        self.emit(TookPart(part=self.open_parts[0]))
        return self.open_parts[0]

    def answer(self, part: int, value: object, ns: int | None) -> None:
        try:
            text = answer_text(value)
        except DayError as error:
            self.fail_part(part, str(error))
        else:
            self.emit(Answered(part=part, answer=text, ns=ns))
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

    def only_printed(self, function: str, is_outside: bool = False) -> None:
        """Say that the day may have printed the answer that this function should return."""
        flush(sys.stdout)  # so that the runner has the output before the event
        self.emit(OnlyPrinted(function=function, is_outside=is_outside))

    def advise(self, advice: str | None) -> None:
        """Have the advice, if there is any, shown beside the next answer."""
        if advice:
            self.emit(Advised(advice=advice))

    def fail_part(self, part: int, message: str) -> None:
        self.emit(Failed(parts=[part], message=message))
        self.open_parts.remove(part)

    def fail(self, error: BaseException) -> None:
        """Fail every open part with this exception."""
        self.emit(Failed(parts=self.open_parts, message=self.explain(error)))

    def explain(self, error: BaseException) -> str:
        """Return the message for an exception. Under --pdb, open the debugger on it first."""
        from . import faults

        if stack.is_overflow(error):
            self.emit(Overflowed())
        message = faults.describe(error, self.job, self.is_parsing)
        is_crash = not isinstance(error, (DayError, KeyboardInterrupt))
        if is_crash and isinstance(self.job.action, RunDay):
            from .mistakes import advice_after

            if advice := advice_after(error, self.job, self.has_parsed_nothing):
                message += f"\n{advice}"
        if is_crash and self._open_debugger:
            print(message, file=sys.stderr)
            faults.post_mortem(self._open_debugger(), error, self.job)
        return message
