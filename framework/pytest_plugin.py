"""A test for each example part in a workspace. Each runs its part in a worker, as `aoc run` does."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from . import solvers
from .errors import AocError
from .execute.attempt import Options
from .execute.interpreter import workspace_python
from .execute.runner import result_of, run_quietly
from .inputs import examples
from .inputs.plan import known_personal
from .model import FAILED, WORKSPACE, Day, Task
from .puzzle import YEARS
from .report.rows import rows
from .workspace import layout as workspace


class Workspaces:
    def __init__(self, starts: list[Path]) -> None:
        self._roots = sorted({root for start in starts if (root := workspace.find(start))})

    @cached_property
    def _by_file(self) -> dict[Path, list[Day]]:
        """Solvers by the file that their tests belong to: the examples file, or the solver's own without one."""
        found: dict[Path, list[Day]] = {}
        try:
            days = [day for root in self._roots for each in solvers.find(root, YEARS).values() for day in each]
        except AocError as error:
            raise pytest.UsageError(str(error)) from None
        for day in days:
            if day.origin == WORKSPACE and (path := examples.path_of(day)):
                found.setdefault(path if path.is_file() else Path(day.path), []).append(day)
        return found

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.suffix not in (".py", ".toml"):
            return None
        days = self._by_file.get(file_path) or self._by_file.get(file_path.parent.resolve() / file_path.name)
        return DayFile.from_parent(parent, path=file_path, days=days) if days else None


class DayFile(pytest.File):
    def __init__(self, *, days: list[Day], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.days = days

    def collect(self) -> Iterator[pytest.Item]:
        for day in self.days:
            tasks = [task for task in examples.tasks(day, day.puzzle.parts) if not examples.is_blank(task)]
            if self.config.getoption("--aoc-inputs"):
                tasks += known_personal(day, Path(day.root))
            for task in tasks:
                solver = [] if day.name == "default" or (len(self.days) == 1 and day.style == "script") else [day.name]
                source = task.input.name.replace(" ", "") if task.input.kind == "example" else "input"
                for part in task.parts:
                    name = "-".join([f"{day.year}-{day.day:02}", *solver, source, f"part{part}"])
                    yield PartItem.from_parent(self, name=name, task=task._replace(parts=(part,)))


class PartItem(pytest.Item):
    def __init__(self, *, task: Task, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.task = task

    def runtest(self) -> None:
        try:
            python = workspace_python(None, Path(self.task.solver.root))
        except AocError as error:
            pytest.fail(str(error), pytrace=False)
        # Not forked, since pytest's process holds its own import hooks and whatever other tests have loaded.
        attempt = run_quietly(
            self.task, Options(timeout=self.config.getoption("--aoc-timeout"), python=python, fork=False)
        )
        self.add_report_section("call", "output", attempt.take_output().decode(errors="replace"))
        result = result_of(attempt)
        [part] = result.parts
        if part.status in FAILED and not self.task.input.guess:
            pytest.fail("\n".join(rows(result)), pytrace=False)
        if part.status == "unsolved" or part.expected is None:
            pytest.skip(
                "not solved yet" if part.status == "unsolved" else f"no example has an answer; got {part.answer}"
            )
        if part.status != "correct":
            pytest.xfail(f"the example is a guess of {part.expected}; got {part.answer or part.status}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
