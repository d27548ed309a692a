"""A test for each example part in a workspace. Each test runs its part in a worker, as `aoc run` does."""

import ast
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from ...console import log_is_public
from ...errors import AocError
from ...model import FAILED, Day, Failure, Request, Task
from ...puzzle import Puzzle
from ...report.public_log import concealed, failures, public_failure
from ...report.terminal import rows
from ...session import Session
from ...workspace import ANSWERS, UNNAMED, find_workspace

FAILURE = "aoc-failure"


class Workspaces:
    def __init__(self, starts: list[Path]) -> None:
        self._open = ExitStack()
        self._named = set(starts)  # the files and folders on the command line
        roots = sorted({root for start in starts if (root := find_workspace(start))})
        sessions = [self._open.enter_context(Session(root)) for root in roots]
        self._sessions = {str(each.workspace): each for each in sessions if each.plugins.has_plugin("testing")}

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Annotate the failures. They travel in the reports, which alone come back from pytest-xdist's processes."""
        found = []
        for report in terminalreporter.stats.get("failed", ()):
            for name, value in getattr(report, "user_properties", ()):
                if name == FAILURE:
                    title, message, file, line, year, day = value
                    found.append(Failure(title, message, Path(file), line, Puzzle(year, day)))
        if found:
            session = next(iter(self._sessions.values()))
            for text in session.plugins.hook.aoc_annotate(failures=found, workspace=session.workspace):
                terminalreporter.write_line(text)

    def pytest_unconfigure(self) -> None:
        self._open.close()

    @cached_property
    def _solvers_by_file(self) -> dict[Path, list[Day]]:
        """Return the solvers by the files that their tests belong to.

        Those are a solver's examples file, or else its own file, and any file of its own that the command line names.
        A variant of a script may be no solver at all, so it is tested only when it is named.
        """
        found: dict[Path, list[Day]] = {}
        for session in self._sessions.values():
            try:
                days = [day for days in session.own_solvers().values() for day in days]
            except AocError as error:
                raise pytest.UsageError(str(error)) from None
            for day in days:
                examples = session.examples(day)
                if examples.path is None or examples.page_path is None:
                    continue
                own_files = [*map(Path, day.paths), examples.page_path]
                files = {file for file in own_files if file.resolve() in self._named}
                if not day.variant_of:
                    files.add(examples.path if examples.path.is_file() else Path(day.path))
                for file in files:
                    found.setdefault(file, []).append(day)
        return found

    def _solvers_at(self, path: Path) -> list[Day]:
        return self._solvers_by_file.get(path) or self._solvers_by_file.get(path.parent.resolve() / path.name, [])

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        days = self._solvers_at(file_path)
        if not days:
            return None
        session, is_named = self._sessions[days[0].root], file_path.resolve() in self._named
        return DayFile.from_parent(parent, path=file_path, days=days, aoc=session, is_named=is_named)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> pytest.Module | None:
        """Keep pytest from importing a solver that has no tests of its own. A script would run at that import."""
        if not self._solvers_at(module_path):
            return None
        module: UnimportedModule = UnimportedModule.from_parent(parent, path=module_path)
        return None if module.has_own_tests() else module


class UnimportedModule(pytest.Module):
    """Takes the place of pytest's own collector of a Python file, and collects nothing."""

    def collect(self) -> list[pytest.Item]:
        return []

    def has_own_tests(self) -> bool:
        """Return whether the file defines or imports anything that is named like a test."""
        try:
            tree = ast.parse(self.path.read_bytes())
        except (SyntaxError, ValueError):  # the tests of its examples will show that
            return False
        functions = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        imported = [node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)]
        return any(map(self.funcnamefilter, functions + imported))


class DayFile(pytest.File):
    def __init__(self, *, days: list[Day], aoc: Session, is_named: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.days, self.aoc, self._is_named = days, aoc, is_named

    def collect(self) -> Iterator[pytest.Item]:
        for day in self.days:
            only_part = day.part_in(str(self.path)) if self._is_named else None
            tasks = self.aoc.example_tasks(day, Request())
            if self.config.getoption("--aoc-inputs"):
                tasks += self._real_input_tasks(day)
            prefix = f"{day.year}-{day.day:02}"
            is_default = day.name == "default" or (len(self.days) == 1 and day.name == UNNAMED)
            if not is_default:
                prefix += f"-{day.name}"
            for task in tasks:
                source = task.input.name.replace(" ", "") if task.input.kind == "example" else "input"
                for part in task.parts:
                    if only_part in (None, part):
                        name = f"{prefix}-{source}-part{part}"
                        yield PartItem.from_parent(self, name=name, task=task._replace(parts=(part,)), aoc=self.aoc)

    def _real_input_tasks(self, day: Day) -> list[Task]:
        """Return the real input's task, with the parts that have an earned or a recorded answer."""
        try:
            tasks = self.aoc.plan([day], Request(fetch=False, example_fallback=False))
        except AocError as error:
            raise self.CollectError(str(error)) from None
        return [task._replace(parts=tuple(sorted({*task.input.expected, *task.input.recorded}))) for task in tasks]


class PartItem(pytest.Item):
    def __init__(self, *, task: Task, aoc: Session, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.task, self.aoc = task, aoc

    def runtest(self) -> None:
        printed = bytearray()
        request = Request(timeout=self.config.getoption("--aoc-timeout"))
        try:
            [result] = self.aoc.rehearse([self.task], request, printed.extend)
        except AocError as error:
            pytest.fail(str(error), pytrace=False)
        for shortfall in failures([result]):
            title, message, file, line, puzzle = public_failure(shortfall, self.aoc.workspace)
            self.user_properties.append((FAILURE, (title, message, str(file), line, *puzzle)))
        if log_is_public():
            result = concealed(result)
        else:
            self.add_report_section("call", "output", printed.decode(errors="replace"))
        [part] = result.parts
        missed = part.offer is not None and part.expected is not None
        if (part.status in FAILED or missed) and not self.task.input.guess:
            pytest.fail("\n".join(rows(result)), pytrace=False)
        if part.status == "unsolved" and part.part in self.task.input.recorded:
            pytest.fail(f"part {part.part} is in {ANSWERS}, and the solver gave no answer", pytrace=False)
        if part.status == "unsolved":
            pytest.skip(part.note or "not solved yet")
        if part.expected is None:
            pytest.skip(f"no example has an answer; got {part.answer}")
        if part.status != "correct":
            pytest.xfail(f"the example is a guess of {part.expected}; got {part.answer or part.status}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
