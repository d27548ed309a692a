"""What a save sets off: the examples, the open part on the real input, and last the part that is won."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...console import note, paint, say
from ...execute.jobs import Options
from ...inputs import examples, page_examples
from ...inputs.plan import Wanted
from ...model import WORKSPACE, Activity, Report, Result, Stop, Task
from ...report.terminal import TerminalReport, rows
from ...session import Session
from ...solvers.selection import Selection
from ...submission import Shown
from ...watch import Watch
from ...worker.places import stamp
from .standing import Standing


class Setup(NamedTuple):
    """What the command line asks for."""

    select: Callable[[], Selection]
    options: Callable[[Selection], Options]
    named: bool  # the solver was asked for by name
    skip_examples: bool
    patient: bool  # the examples may hold the real input up


class Runs:
    def __init__(self, session: Session, setup: Setup, standing: Callable[[], Standing]) -> None:
        self._session, self._setup, self._standing = session, setup, standing
        self._watch = Watch(session, Wanted(), setup.select, self._execute, setup.patient)
        self.saves = self._watch.saves
        self.shown: Shown | None = None  # the open part's run, until anything is saved
        self.prompted = False  # the day has read the keyboard
        self._later: tuple[Task, Options] | None = None

    @property
    def answer(self) -> str | None:
        return self.shown.result.parts[0].candidate if self.shown else None

    @property
    def has_no_answer(self) -> bool:
        return self.shown is not None and self.shown.result.parts[0].answer is None

    def run(self) -> None:
        """The day has the terminal."""
        self.shown, self.prompted, self._later = None, False, None
        self.saves.settle()
        say("\n" + paint(f"Run at {time.strftime('%H:%M:%S')}", "dim"))
        with _stoppable():
            self._watch.run_once()

    def check_won_part(self, pressed: Callable[[], bool], interactive: bool = False) -> bool:
        """It gives way to any key. False says that the day wants the terminal, which `interactive` says that it has."""
        if self._later is None:
            return True
        (task, options), wants_terminal = self._later, False

        def stop(attempts: Sequence[Activity]) -> bool:
            nonlocal wants_terminal
            wants_terminal = not interactive and any(attempt.is_prompting for attempt in attempts)
            return self._stop(attempts) or wants_terminal or (not interactive and pressed())

        with _stoppable():
            self._session.execute([task], options, _PartsOnly(), stop)
        return not wants_terminal

    def _stop(self, attempts: Sequence[Activity]) -> bool:
        self.prompted |= any(attempt.is_prompting for attempt in attempts)
        return self.saves.due(attempts)

    def _execute(self, selection: Selection, planned: list[Task], _: Stop) -> list[Result] | None:
        [solver], options, standing = selection.solvers, self._setup.options(selection), self._standing()
        sources: list[tuple[str, object]] = [(path, stamp(path)) for path in solver.paths]
        trials = [task for task in planned if task.input.kind == "example"]
        real = [task for task in planned if task.input.kind != "example"]
        if standing.input:  # as for `aoc submit`, no file stands in for it
            real = [Task(solver, standing.input, solver.puzzle.parts, open_part=standing.part)]
        if standing.part == 1 and standing.input:  # part 2 cannot be read yet
            trials = [task._replace(parts=(1,)) for task in trials if 1 in task.parts]
        first = [task._replace(parts=(standing.part,)) for task in real if standing.part and standing.input]
        results = self._session.execute(trials + (first or real), options, TerminalReport(), self._stop)
        if results is None:
            return None
        rehearsals = results[: len(trials)]
        if first:
            self.shown = Shown(solver, self._setup.named, self._setup.skip_examples, rehearsals, results[-1], sources)
            self._later = (first[0]._replace(parts=(1,)), options) if standing.part == 2 else None
        self._confirm_guesses(rehearsals)
        return results

    def _confirm_guesses(self, rehearsals: list[Result]) -> None:
        for result in (each for each in rehearsals if each.input.guess and each.solver.origin == WORKSPACE):
            for part in (each for each in result.parts if each.status == "correct"):
                if page_examples.confirm(result.solver, part.part, result.input.text):
                    self.saves.overlook(examples.page_path_of(result.solver) or "")


@contextmanager
def _stoppable() -> Iterator[None]:
    """Ctrl-C ends the run, and nothing more."""
    try:
        yield
    except KeyboardInterrupt:
        note("Stopped. A save or Enter runs it again, and q quits.")


class _PartsOnly(Report):
    """Adds its rows to those of the run above."""

    def result(self, result: Result) -> None:
        say("\n".join(rows(result._replace(parse_ns=None))[1:]))
