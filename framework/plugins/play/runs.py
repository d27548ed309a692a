"""What a save sets off: the examples, the open part on the real input, and last the part that is won."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ...console import note, paint, say
from ...model import Activity, Input, Report, Request, Result, Task, up_to_part
from ...report.terminal import TerminalReport, WithRecap, recap, rows
from ...session import Session
from ..page_examples.page_file import PageExamples
from ..submit.submission import Attempt, attempt
from ..watch.saves import Watch
from .keyboard import Keyboard

LISTENING_AFTER = 1.0  # seconds of a run, before which every key is left to the day


class Runs:
    def __init__(
        self, session: Session, request: Request, new_report: Callable[[], Report], keyboard: Keyboard
    ) -> None:
        self._session, self._request, self._new_report, self._keyboard = session, request, new_report, keyboard
        self.watch = Watch(session, request)
        self.attempt: Attempt | None = None  # the open part's run, which is on the screen
        self.has_prompted = False  # the day has read the keyboard
        self.only_examples = False
        self.is_muted = False  # what the day prints on the real input is dropped
        self.was_switched = False  # x has ended the last run
        self._results: Sequence[Result] = ()  # of the last run, as far as it got
        self._won_part: Task | None = None  # still to be run
        self._start = 0.0

    def run(self, open_part: int | None, own: Input | None) -> None:
        """Run the examples and the open part. `own` is the account's input. The day must have the terminal."""
        self.attempt, self.has_prompted, self.was_switched, self._won_part = None, False, False, None
        self._start = time.monotonic()
        say("\n" + paint(f"Run at {time.strftime('%H:%M:%S')}", "dim"))
        report = WithRecap(self._new_report())
        with _stoppable():
            self.watch.run(lambda planned: self._execute(planned, open_part, own, report))
        self._results = report.results

    def _execute(
        self, planned: list[Task], open_part: int | None, own: Input | None, report: Report
    ) -> list[Result] | None:
        session, solver = self._session, planned[0].solver
        examples = [task for task in planned if task.input.kind == "example"]
        if self.only_examples:
            examples = up_to_part(open_part or solver.puzzle.parts[-1], examples)
            results = session.execute(examples, self._request, report, self._should_stop) or []
            if not examples:
                note("There is no example: e chooses one, and x goes back to the real input.")
        elif own and open_part:
            self.attempt = attempt(session, solver, open_part, examples, self._request, report, self._should_stop)
            if self.attempt is None:
                return None
            results = [*self.attempt.rehearsals, self.attempt.result]
            if open_part == 2:
                self._won_part = Task(solver, own, (1,), open_part=2)
        else:  # there is nothing to send
            tasks = [*examples, Task(solver, own, solver.puzzle.parts)] if own else planned
            results = session.execute(tasks, self._request, report, self._should_stop) or []
        self._confirm_guesses(results)
        return results or None

    def _should_stop(self, activities: Sequence[Activity]) -> bool:
        """Obey x and m while a slow day has the terminal, and return whether x or a save ends the run."""
        is_saved = self._is_saved(activities)
        if self.has_prompted:
            self._keyboard.stop_listening()
        elif time.monotonic() > self._start + LISTENING_AFTER:
            key = self._keyboard.unread_key()
            if key == "m":
                self.is_muted = not self.is_muted
                note("The real input is muted." if self.is_muted else "The real input is no longer muted.")
            self.was_switched = key == "x"
        return is_saved or self.was_switched

    def _is_saved(self, activities: Sequence[Activity]) -> bool:
        """Keep up with what the day is doing, and return whether a file was saved."""
        for activity in activities:
            self.has_prompted |= activity.is_prompting
            activity.is_muted = self.is_muted and activity.task.input.kind != "example"
        return self.watch.is_saved(activities)

    def examples_status(self, open_part: int | None) -> str:
        """Return a few words on whether the examples have passed."""
        examples = [result for result in self._results if result.input.kind == "example"]
        checks = [part for result in examples for part in result.parts if part.expected is not None]
        if any(part.status != "correct" for part in checks):
            return "examples do not pass"
        if any(open_part in (None, part.part) for part in checks):
            return "examples pass"
        return "no example" if self._results else ""

    def _confirm_guesses(self, results: list[Result]) -> None:
        """Mark each guessed example that the player's code agrees with as no guess."""
        for result in results:
            if result.input.guess and result.solver.origin == "workspace":
                page_examples = PageExamples(result.solver)
                for part in result.parts:
                    if part.status == "correct" and page_examples.confirm(part.part, result.input.text):
                        self.watch.overlook(self._session.examples(result.solver).page_path or "")

    def check_won_part(self, is_key_pressed: Callable[[], bool], has_terminal: bool = False) -> bool:
        """Run the part that is won, unless a key comes first. Return False if the day needs the terminal for it."""
        if self._won_part is None:
            return True
        needs_terminal = has_printed = False

        def stop(activities: Sequence[Activity]) -> bool:
            nonlocal needs_terminal, has_printed
            is_saved = self._is_saved(activities)
            has_printed = any(activity.has_printed and not activity.is_muted for activity in activities)
            if has_terminal:
                return is_saved
            needs_terminal = any(activity.is_prompting for activity in activities)
            return is_saved or needs_terminal or is_key_pressed()

        report, results = self._new_report(), None
        is_usual = isinstance(report, TerminalReport)  # for which the part's row of the summary says enough
        with _stoppable():
            results = self._session.execute([self._won_part], self._request, Report() if is_usual else report, stop)
        if is_usual and results and results[0].failed:
            say("\n".join(rows(results[0])))
        lines = recap([*self._results, *(results or [])])
        if has_printed or any(result.failed for result in results or []):  # the summary is out of view
            say("\n".join(lines))
        elif results:
            say(lines[-1])
        return not needs_terminal


@contextmanager
def _stoppable() -> Iterator[None]:
    """Let Ctrl-C end the run, and nothing more."""
    try:
        yield
    except KeyboardInterrupt:
        note("Stopped. A save or Enter runs it again, x runs the examples alone, and q quits.")
