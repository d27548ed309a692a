"""The loop of `aoc run --watch`. Among many days, a save runs only those that it affects."""

import re
import sys
import time
from argparse import Namespace
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from ...commands.run import report_for
from ...console import fresh_line, is_terminal, note
from ...errors import UsageError
from ...files import stored
from ...model import Report, ReportWrapper, Request, Result, Task
from ...session import Session
from ...worker.places import stamp
from ...workspace import ANSWERS
from .saves import Watch, python_paths

ONE_RUN_OPTIONS = ("memory", "profile_output", "refresh", "strict")  # of other features
IMPORTS_AND_STRINGS = r"""(?m)^[^#\n]*\bimport\b.*|"[^"\n]*"|'[^'\n]*'"""  # where code can name a module


def run_on_each_save(args: Namespace, request: Request) -> NoReturn:
    session: Session = args.session
    watch = Watch(session, request)
    if args.input == "-" or any(getattr(args, option, None) for option in ONE_RUN_OPTIONS):
        others = "`--input -`, --memory, --profile-output, --refresh or --strict"
        raise UsageError(f"--watch does not go with {others}. Leave one of the two out.")
    kept = KeptResults(watch, session.workspace)

    def execute(tasks: list[Task]) -> list[Result] | None:
        report = report_for(args, request)
        if request.is_for_many_days:
            has_ended = session.execute(kept.narrow(tasks, report), request, kept, stop=watch.is_saved) is not None
            results = kept.results if has_ended else None
        else:
            results = session.execute(tasks, request, report, stop=watch.is_saved)
        session.plugins.hook.aoc_after_run(args=args, request=request, results=results or [])
        return results

    while True:
        _clear_screen()  # no earlier answer stays in view, to be taken for the new code's
        note(f"Run at {time.strftime('%H:%M:%S')}")
        if watch.run(execute):
            note("Watching for saves. Ctrl-C ends.")
            watch.wait_for_save()


def _clear_screen() -> None:
    fresh_line()
    if is_terminal(sys.stdout):
        print("\x1b[H\x1b[2J", end="", flush=True)


class _Kept(NamedTuple):
    result: Result
    stamps: Mapping[str, object]  # of each file that the result came from
    other_code: Mapping[str, object]  # the stamp that each Python file had, other than the solvers'


class KeptResults(ReportWrapper):
    """Remembers the results of many days, so that a save runs only those that it affects.

    It is the report of each such run, and passes the kept results on among the new ones.
    """

    def __init__(self, watch: Watch, workspace: Path | None) -> None:
        super().__init__(Report())
        self._watch, self._workspace = watch, workspace
        self._kept: dict[object, _Kept] = {}
        self._unreported: deque[Task] = deque()
        self.results: list[Result] = []  # kept and new, as far as they are reported
        self._stamps: dict[object, dict[str, object]] = {}  # of the files that each question is sure to depend on
        self._other_code: dict[str, object] = {}

    def narrow(self, tasks: list[Task], report: Report) -> list[Task]:
        """Start a report of all these tasks, and return those that must run."""
        solver_paths = {path for task in tasks for path in task.solver.paths}
        self._other_code = {path: stamp(path) for path in python_paths(self._workspace) - solver_paths}
        outdated = {task.question for task in tasks if not self._is_current(self._kept.get(_key(task)))}
        # The solvers of one question check each other, so they run together.
        self._kept = {_key(task): self._kept[_key(task)] for task in tasks if task.question not in outdated}
        for kept in self._kept.values():
            self._watch.follow(kept.result.sources)
        settings = [str(self._workspace / name) for name in ("aoc.toml", ANSWERS)] if self._workspace else []
        self._stamps = {task.question: {path: stamp(path) for path in settings} for task in tasks}
        for task in tasks:
            self._stamps[task.question] |= {path: stamp(path) for path in task.solver.paths}
        self._report, self._unreported, self.results = report, deque(tasks), []
        to_run = [task for task in tasks if task.question in outdated]
        self._report_kept()
        for task in self._unreported:
            if task.question not in outdated:
                report.early(self._kept[_key(task)].result)
        return to_run

    def _is_current(self, kept: _Kept | None) -> bool:
        """Return whether the result still stands.

        A run does not record what its child processes load, or a module that it looks for in vain. So any Python file
        counts if the day's code names it. After an error, so does any that has come or gone.
        """
        if kept is None or any(stamp(path) != before for path, before in kept.stamps.items()):
            return False
        changed = [Path(path) for path, _ in kept.other_code.items() ^ self._other_code.items()]
        has_error = any(part.status == "error" for part in kept.result.parts)
        if has_error and kept.other_code.keys() != self._other_code.keys():
            return False
        return not (changed and _is_named(changed, kept))

    def result(self, result: Result) -> None:
        while not result.is_from_same_task(self._unreported[0]):  # Ctrl-C skips the tasks that had not started
            self._unreported.popleft()
            self._report_kept()
        task = self._unreported[0]
        self._kept[_key(task)] = _Kept(result, {**result.sources, **self._stamps[task.question]}, self._other_code)
        self._report_kept()

    def _report_kept(self) -> None:
        while self._unreported and (kept := self._kept.get(_key(self._unreported[0]))):
            self._unreported.popleft()
            self.results.append(kept.result)
            self._report.result(kept.result)

    def close(self, results: Sequence[Result]) -> None:
        self._report.close(self.results)


def _is_named(files: Sequence[Path], kept: _Kept) -> bool:
    """Return whether the code that gave a result names any of these modules, in an import or in a string."""
    code = "".join(stored(Path(path)) for path in kept.stamps if path.endswith((".py", ".ipynb")))
    places = "\n".join(re.findall(IMPORTS_AND_STRINGS, code))
    names = [file.parent.name if file.stem == "__init__" else file.stem for file in files]
    return any(re.search(rf"\b{re.escape(name)}\b", places) for name in names)


def _key(task: Task) -> object:
    """Return a value that is equal for two tasks that differ in nothing but the code on disk."""
    given = task.input
    return task.solver, task.question, task.parts, task.fault, repr((given.expected, given.guess, given.refused))
