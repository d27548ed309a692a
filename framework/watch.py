"""Run again on each save. Saves are found by polling, which also works on WSL, in containers and on network drives."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from .console import console, is_terminal, note, unheard
from .errors import AocError
from .inputs import examples
from .inputs.plan import Wanted
from .model import Activity, Day, Result, Stop, Task, TimeBudget
from .puzzle import Puzzle
from .session import Session
from .solvers.selection import Selection
from .worker.places import stamp
from .workspace import folders, input_path

SHARE = 20  # looking takes at most one part in so many of the time


class Watch:
    def __init__(
        self,
        session: Session,
        wanted: Wanted,
        select: Callable[[], Selection],
        report: Callable[[Selection, list[Task], Stop], list[Result] | None],
        patient: bool,
    ) -> None:
        """`patient` lets the examples hold the real input up."""
        self._session, self._wanted, self._patient = session, wanted, patient
        self._select, self._report = select, report
        self.saves = Saves(self._anything_else)
        self._solvers: list[Day] = []
        self._code: object = None  # every Python file, while the last run has failed
        self._asked: set[Puzzle] = set()

    def run(self, first: Selection) -> NoReturn:
        self._solvers = first.solvers
        while True:
            _clear_screen()
            if self.run_once():
                note("Watching for saves. Ctrl-C ends.")
                self._session.pool.anticipate()
                self.saves.wait(self._session.pool.wait)
            self.saves.settle()

    def run_once(self) -> bool:
        """Says whether it came to its end."""
        start, self._code = time.time_ns(), None
        self.saves.begin(self._files())
        try:
            selection = self._select()
            if selection.solvers != self._solvers:
                self._solvers = selection.solvers
                self.saves.begin(self._files())
            results = self._report(selection, self._tasks(), self.saves.due)
            failed = any(part.status == "error" for result in results or () for part in result.parts)
        except AocError as error:
            note(str(error))
            results, failed = [], True
        if failed:  # it may lack a file that is yet to be written, or was written while it ran
            self._code = {
                path: now for path, now in self._python_files().items() if now and not start < now[0] < time.time_ns()
            }
        return results is not None

    def _anything_else(self) -> bool:
        """Would other solvers be selected now, or has a file come that a failed run may lack?"""
        if self._code is not None and self._code != self._python_files():
            return True
        with suppress(AocError), unheard():
            return self._select().solvers != self._solvers
        return False

    def _python_files(self) -> dict[str, tuple[int, int, int] | None]:
        root = self._session.workspace
        paths = (str(path) for folder in folders(root) for path in folder.glob("[!.]*.py")) if root else ()
        return {path: now for path in paths if path not in self.saves.written and (now := stamp(path))}

    def _tasks(self) -> list[Task]:
        # A fetch that has failed is not tried again on every save.
        puzzles = {solver.puzzle for solver in self._solvers}
        planner, wanted = self._session.planner(), self._wanted._replace(fetch=not self._asked >= puzzles)
        self._asked |= puzzles
        real = planner.tasks(self._solvers, wanted)
        covered = {task.solver for task in real if task.input.kind == "example"}
        first = []
        for solver in (solver for solver in self._solvers if solver not in covered):
            budget = None if self._patient else TimeBudget()
            tasks = planner.examples(solver, wanted)
            first += [task._replace(budget=budget) for task in tasks if not examples.is_blank(task)]
        return sorted(first + real, key=lambda task: task.solver.puzzle)

    def _files(self) -> list[Path | str]:
        root, given = self._session.workspace, self._wanted.given
        files: list[Path | str | None] = []
        for solver in self._solvers:
            files += [*solver.paths, examples.path_of(solver), examples.page_path_of(solver)]
        if isinstance(given, str):
            files.append(os.path.expanduser(given))
        elif root:
            with suppress(AocError):  # the run says what is wrong with aoc.toml
                files += [input_path(root, solver.puzzle) for solver in self._solvers]
        return [*filter(None, files), *([root / "aoc.toml"] if root else [])]


def _clear_screen() -> None:
    """No earlier answer stays in view to be taken for the new code's."""
    console.fresh_line()
    if is_terminal(sys.stdout):
        print("\x1b[H\x1b[2J", end="", flush=True)
    note(f"Run at {time.strftime('%H:%M:%S')}")


class _Look:
    """A question that is asked as often as its cost allows."""

    def __init__(self, ask: Callable[[], bool], pause: float) -> None:
        self._ask, self._pause, self.next = ask, pause, 0.0

    def __call__(self) -> bool:
        if (start := time.monotonic()) < self.next:
            return False
        spent = time.thread_time()
        answer = self._ask()
        self.next = start + max(self._pause, (time.thread_time() - spent) * SHARE)
        return answer


class Saves:
    """Knows each file that the run depends on as it was when the run began, so no save can slip between two runs."""

    def __init__(self, anything_else: Callable[[], bool]) -> None:
        """`anything_else` says whether a file that the run has not used calls for a new one."""
        self._stamps: dict[str, object] = {}
        self.written: set[str] = set()  # by the run itself, which is no save
        self._own = _Look(lambda: any(stamp(path) != before for path, before in self._stamps.items()), 0)
        self._others = _Look(anything_else, 0.1)

    def begin(self, files: Iterable[Path | str]) -> None:
        """Call before these files are read."""
        self._stamps = {str(file): stamp(str(file)) for file in files}
        self.written = set()
        self._others.next = time.monotonic() + 0.1

    def due(self, attempts: Sequence[Activity]) -> bool:
        """Take in the files that the run has read and written so far, and return whether any other was saved."""
        for attempt in attempts:
            self.written |= attempt.written
            for path, before in attempt.read.items():
                self._stamps.setdefault(path, before)
        for path in self.written & self._stamps.keys():
            self.overlook(path)
        return self.any()

    def any(self) -> bool:
        return self._own() or self._others()

    def overlook(self, file: Path | str) -> None:
        """We have written it ourselves, in a way that calls for no new run."""
        self._stamps[str(file)] = stamp(str(file))

    def wait(self, pause: Callable[[float], None]) -> None:
        while not self.any():
            pause(max(self._own.next - time.monotonic(), 0.005))

    def settle(self) -> None:
        """An editor may be halfway through a save, with the old file gone or emptied."""
        full = [path for path, before in self._stamps.items() if isinstance(before, tuple) and before[1]]
        for _ in range(100):
            if all((now := stamp(path)) and now[1] for path in full):
                return
            time.sleep(0.002)
