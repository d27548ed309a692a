"""What a save sets off: the examples, the open part on the real input, and last the part that is won."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ... import Activity, Attempt, Input, Report, Request, Result, Session, Task, Watch
from ...console import note, paint, say
from ...report.terminal import TerminalReport, rows


class Runs:
    def __init__(self, session: Session, request: Request, new_report: Callable[[], Report]) -> None:
        self._session, self._request, self._new_report = session, request, new_report
        self.watch = Watch(session, request)
        self.attempt: Attempt | None = None  # the open part's run, which is on the screen
        self.has_prompted = False  # the day has read the keyboard
        self._won_part: Task | None = None  # still to be run

    def run(self, open_part: int | None, own: Input | None) -> None:
        """Run the examples and the open part. `own` is the account's input. The day must have the terminal."""
        self.attempt, self.has_prompted, self._won_part = None, False, None
        say("\n" + paint(f"Run at {time.strftime('%H:%M:%S')}", "dim"))
        with _stoppable():
            self.watch.run(lambda planned: self._execute(planned, open_part, own))

    def _execute(self, planned: list[Task], open_part: int | None, own: Input | None) -> list[Result] | None:
        session, solver, report = self._session, planned[0].solver, self._new_report()
        examples = [task for task in planned if task.input.kind == "example"]
        if own and open_part:
            self.attempt = session.attempt(solver, open_part, examples, self._request, report, self._is_saved)
            if self.attempt is None:
                return None
            results = [*self.attempt.rehearsals, self.attempt.result]
            if open_part == 2:
                self._won_part = Task(solver, own, (1,), open_part=2)
        else:  # there is nothing to send
            tasks = [*examples, Task(solver, own, solver.puzzle.parts)] if own else planned
            results = session.execute(tasks, self._request, report, self._is_saved) or []
        self._confirm_guesses(results)
        return results or None

    def _is_saved(self, activities: Sequence[Activity]) -> bool:
        self.has_prompted |= any(activity.is_prompting for activity in activities)
        return self.watch.is_saved(activities)

    def _confirm_guesses(self, results: list[Result]) -> None:
        """Mark each guessed example that the player's code agrees with as no guess."""
        for result in results:
            if result.input.guess and result.solver.origin == "workspace":
                page_examples = self._session.page_examples(result.solver)
                for part in result.parts:
                    if part.status == "correct" and page_examples.confirm(part.part, result.input.text):
                        self.watch.overlook(self._session.examples(result.solver).page_path or "")

    def check_won_part(self, is_key_pressed: Callable[[], bool], has_terminal: bool = False) -> bool:
        """Run the part that is won, unless a key comes first. Return False if the day needs the terminal for it."""
        if self._won_part is None:
            return True
        needs_terminal = False

        def stop(activities: Sequence[Activity]) -> bool:
            nonlocal needs_terminal
            if has_terminal:
                return self._is_saved(activities)
            needs_terminal = any(activity.is_prompting for activity in activities)
            return self._is_saved(activities) or needs_terminal or is_key_pressed()

        report = self._new_report()
        if isinstance(report, TerminalReport):
            report = _PartRows()
        with _stoppable():
            self._session.execute([self._won_part], self._request, report, stop)
        return not needs_terminal


@contextmanager
def _stoppable() -> Iterator[None]:
    """Let Ctrl-C end the run, and nothing more."""
    try:
        yield
    except KeyboardInterrupt:
        note("Stopped. A save or Enter runs it again, and q quits.")


class _PartRows(Report):
    """Adds a part's rows to those of the run above, with no heading of its own."""

    def result(self, result: Result) -> None:
        _, *part_rows = rows(result._replace(parse_ns=None))
        say("\n".join(part_rows))
