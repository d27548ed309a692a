"""Notice each save. Saves are found by polling, which also works on WSL, in containers and on network drives."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ...console import note, unheard
from ...errors import AocError
from ...model import Activity, Request, Result, Task, TimeBudget
from ...puzzle import Puzzle
from ...session import Session
from ...worker.places import stamp
from ...workspace import folders
from ..layout.places import input_path

POLL_SHARE = 20  # polling takes at most one part in so many of the time
SHORTEST_PAUSE = 0.005
SEARCH_PAUSE = 0.1  # seconds between searches for files that the last run did not use
SAVE_TIME = 0.2  # seconds that an editor may take to put a file back
RESTORE_TIME = 0.5  # seconds for a run to put back an input file that one of its own programs has changed


class Watch:
    """Knows each file that a run depends on as it was when the run began, so that no save slips between two runs."""

    def __init__(self, session: Session, request: Request) -> None:
        self._session, self._request = session, request
        self._solvers = session.select(request)  # wrong usage is raised here, and later faults are only noted
        self._stamps: dict[str, object] = {}
        self._written: set[str] = set()  # by the run itself, which is no save
        self._input_files: set[str] = set()
        self._first_seen: dict[object, float] = {}  # for each new stamp of one of those
        self._is_running = False
        self._code_at_failure: object = None  # every Python file, while the last run has failed
        self._fetched: set[Puzzle] = set()
        self._own_files = _Poll(self._has_own_file_changed, pause=0)
        self._other_files = _Poll(self._has_other_file_changed, pause=SEARCH_PAUSE)

    def run(self, execute: Callable[[list[Task]], list[Result] | None]) -> bool:
        """Plan the examples and the real input, and have `execute` run them. Return whether it ran to its end.

        `execute` should pass `is_saved` as the run's `stop`.
        """
        self._wait_for_editor()
        start, self._code_at_failure = time.time_ns(), None
        self._take_stamps()
        try:
            solvers = self._session.select(self._request)
            if solvers != self._solvers:
                self._solvers = solvers
                self._take_stamps()
            results = execute(self._tasks())
            has_failed = any(part.status == "error" for result in results or () for part in result.parts)
        except AocError as error:
            note(str(error))
            results, has_failed = [], True
        if has_failed:  # it may lack a file that is yet to be written, or that was written while it ran
            end = time.time_ns()
            self._code_at_failure = {
                path: now for path, now in self._python_files().items() if not start < now[0] < end
            }
        return results is not None

    def is_saved(self, activities: Sequence[Activity] = ()) -> bool:
        """Return whether a file has been saved since the run began. `activities` say which files it has used."""
        self._is_running = bool(activities)
        for activity in activities:
            self._written |= activity.written
            self.follow(activity.read)
            for path in activity.written & self._stamps.keys():
                self.overlook(path)
        return self._own_files.has_news() or self._other_files.has_news()

    def wait_for_save(self) -> None:
        self._session.idle(0)  # workers get ready even if the save has come already
        while not self.is_saved():
            self._session.idle(max(self._own_files.next_time - time.monotonic(), SHORTEST_PAUSE))

    def follow(self, stamps: Mapping[str, object]) -> None:
        """Watch these files too, until the next run. Each has its stamp from when it was read."""
        for path, before in stamps.items():
            self._stamps.setdefault(path, before)

    def overlook(self, file: Path | str) -> None:
        """Take the file as it is now. We have written it ourselves, in a way that calls for no new run."""
        self._stamps[str(file)] = stamp(str(file))

    def _tasks(self) -> list[Task]:
        puzzles = {solver.puzzle for solver in self._solvers}
        request = self._request._replace(fetch=not puzzles <= self._fetched)  # a failed fetch is not tried on each save
        self._fetched |= puzzles
        planned = self._session.plan(self._solvers, request)
        has_examples = {task.solver for task in planned if task.input.kind == "example"}
        examples = []
        for solver in self._solvers:
            if solver not in has_examples:
                budget = TimeBudget() if request.timeout is None else None
                examples += [task._replace(budget=budget) for task in self._session.example_tasks(solver, request)]
        return sorted(examples + planned, key=lambda task: task.solver.puzzle)

    def _take_stamps(self) -> None:
        """Start watching the files that a run is sure to read."""
        root, given = self._session.workspace, self._request.input
        files: list[Path | str | None] = [root / "aoc.toml"] if root else []
        for solver in self._solvers:
            examples = self._session.examples(solver)
            files += [*solver.paths, examples.path, examples.page_path]
        inputs: list[Path | str | None] = []
        if isinstance(given, str):
            inputs = [os.path.expanduser(given)]
        elif root:
            with suppress(AocError):  # the run says what is wrong with aoc.toml
                inputs = [input_path(root, solver.puzzle) for solver in self._solvers]
        self._input_files, self._first_seen = {str(file) for file in inputs if file}, {}
        self._stamps = {str(file): stamp(str(file)) for file in files + inputs if file}
        self._written = set()
        self._other_files.next_time = time.monotonic() + SEARCH_PAUSE

    def _has_own_file_changed(self) -> bool:
        return any(stamp(path) != before and self._is_settled(path) for path, before in self._stamps.items())

    def _is_settled(self, path: str) -> bool:
        """Return whether a change counts as a save. During a run, an input file must first keep a text for a while."""
        if not (self._is_running and path in self._input_files):
            return True
        now = stamp(path)
        first_seen = self._first_seen.setdefault(now, time.monotonic())
        return _has_text(now) and time.monotonic() - first_seen > RESTORE_TIME

    def _has_other_file_changed(self) -> bool:
        """Return whether other solvers would be selected now, or a file has come that a failed run may lack."""
        if self._code_at_failure is not None and self._code_at_failure != self._python_files():
            return True
        with suppress(AocError), unheard():
            return self._session.select(self._request) != self._solvers
        return False

    def _python_files(self) -> dict[str, tuple[int, int, int]]:
        paths = python_paths(self._session.workspace)
        return {path: now for path in paths if path not in self._written and (now := stamp(path))}

    def _wait_for_editor(self) -> None:
        """Wait a moment if a file is gone or empty that was not, since an editor may be halfway through a save."""
        had_text = [path for path, before in self._stamps.items() if _has_text(before)]
        end = time.monotonic() + SAVE_TIME
        while not all(_has_text(stamp(path)) for path in had_text) and time.monotonic() < end:
            time.sleep(0.002)


def python_paths(workspace: Path | None) -> set[str]:
    if workspace is None:
        return set()
    return {str(path) for folder in folders(workspace) for path in folder.glob("[!.]*.py")}


def _has_text(file_stamp: object) -> bool:
    return isinstance(file_stamp, tuple) and file_stamp[1] > 0


class _Poll:
    """A question that is asked as often as its cost allows."""

    def __init__(self, ask: Callable[[], bool], pause: float) -> None:
        self._ask, self._pause = ask, pause
        self.next_time = 0.0

    def has_news(self) -> bool:
        start = time.monotonic()
        if start < self.next_time:
            return False
        cpu_before = time.thread_time()
        answer = self._ask()
        self.next_time = start + max(self._pause, (time.thread_time() - cpu_before) * POLL_SHARE)
        return answer
