"""The Session, which every command, every plugin and the Python API work through. See docs/reference/api.md."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from . import commands
from . import report as reports
from .console import relay, unheard
from .errors import AocError, UsageError
from .execute.jobs import options_for, usual_python
from .execute.pool import Pool
from .execute.runner import TaskRun, run_tasks
from .inputs import files as input_files
from .inputs.examples import Examples
from .inputs.plan import Planner
from .model import WORKSPACE, Day, Input, Report, ReportWrapper, Request, Result, Shortfall, Solvers, Stop, Task
from .plugin_manager import Plugins
from .puzzle import YEARS, puzzle_of, year_of
from .report.public_log import failures, public_failure
from .solvers import days, selection
from .solvers.selection import Selector
from .workspace import find_workspace

CORE_PLUGINS = {"commands": commands, "days": days, "input-files": input_files, "reports": reports}


class Session:
    """A workspace, an account and the plugins. It prints nothing by itself, and raises AocError.

    Within `with`, the processes that have loaded libraries last from one run to the next.
    """

    def __init__(
        self, workspace: str | os.PathLike[str] | None = None, user: str | None = None, *, pool: Pool | None = None
    ) -> None:
        self._start = None if workspace is None else Path(workspace).expanduser().resolve()
        if self._start and not self._start.is_dir():
            raise UsageError(f"The workspace {workspace} is not a folder.")
        self.user = user
        self.pool = pool or Pool()
        self.loads_plugin_files = True  # those that aoc.toml names, which are the workspace's own code
        self._depth = 0  # of `with` blocks

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self.pool.close()

    @cached_property
    def workspace(self) -> Path | None:
        return find_workspace(self._start) or self._start

    @cached_property
    def plugins(self) -> Plugins:
        plugins = Plugins(CORE_PLUGINS, self.workspace, self)
        if self.loads_plugin_files:
            plugins.load_files()
        return plugins

    def load_plugin_files(self) -> None:
        """Load the workspace's own plugins, in a Session that has held them back."""
        self.loads_plugin_files = True
        self.plugins.load_files()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Return a method that a feature adds, such as `submit`."""
        if not name.startswith("_") and not hasattr(Session, name):
            for methods in self.plugins.hook.aoc_session_methods():
                if name in methods:
                    module, _, function = methods[name].partition(":")
                    return partial(getattr(import_module(module), function), self)
        raise AttributeError(f"'Session' object has no attribute {name!r}, with the plugins that are on")

    # A run: select the solvers, get their inputs, and execute them.

    def run(
        self,
        year: int | Request,
        day: int | None = None,
        *,
        part: int | None = None,
        example: bool | int = False,
        solver: str | None = None,
        input: str | os.PathLike[str] | Input | None = None,
        python: str | None = None,
        timeout: float | None = None,
        report: Report | None = None,
    ) -> list[Result]:
        """Run a day or a year, and return the results. A command gives a whole Request in place of the date."""
        if isinstance(year, Request):
            request = year
        else:
            request = Request(year_of(year) if day is None else [puzzle_of(year, day)])
        request = _with_options(request, example, input, part=part, solver=solver, python=python, timeout=timeout)

        solvers = self.select(request)
        tasks = self.plan(solvers, request)
        return self.execute(tasks, request, report) or []

    def select(self, request: Request) -> list[Day]:
        """Return the solvers that the request asks for. Raise UsageError if it cannot be run."""
        solvers = self._selector([request.puzzles[0].year] if request.puzzles else YEARS).select(request)
        usual_python(request, solvers, self.workspace)  # raises now if that is wrong, before any input is fetched
        self.plugins.hook.aoc_selected(session=self, request=request, solvers=solvers)
        return solvers

    def solvers(self, years: Sequence[int] = YEARS) -> Solvers:
        """Ask the plugins for every solver of each puzzle. The preferred one comes first."""
        if self.workspace:
            self.plugins.check_settings(self.workspace)
        lists = self.plugins.hook.aoc_days(workspace=self.workspace, years=years, session=self)
        return selection.by_puzzle(day for found in lists for day in found if day.year in years)

    def _selector(self, years: Sequence[int] = YEARS) -> Selector:
        return Selector(self.solvers(years), self.workspace, self.plugins)

    def plan(self, solvers: Sequence[Day], request: Request) -> list[Task]:
        """Pair each solver with its input: that of --input or --example, or else the one that a plugin supplies."""
        tasks = self.planner.tasks(solvers, request)
        self.plugins.hook.aoc_modify_tasks(session=self, request=request, tasks=tasks)
        return tasks

    @property
    def planner(self) -> Planner:
        return Planner(self.plugins, partial(self.plugins.hook.aoc_lookups, session=self), self.workspace)

    def execute(
        self, tasks: Sequence[Task], request: Request, report: Report | None = None, stop: Stop | None = None
    ) -> list[Result] | None:
        """Run the tasks, and give each result to the report and the plugins. Return None if `stop` ends the run."""
        report = _ReportAndHooks(report or Report(), self.plugins)
        results = self._run_tasks(tasks, request, report, relay, stop)
        self.plugins.hook.aoc_executed(results=results or [], request=request)
        return results

    def rehearse(
        self, tasks: Sequence[Task], request: Request, on_output: Callable[[bytes], None] = lambda data: None
    ) -> list[Result]:
        """Run the tasks, show nothing, and tell no plugin. What the solvers print goes to `on_output`."""
        with unheard():
            return self._run_tasks(tasks, request._replace(interactive=False, pdb=False), Report(), on_output) or []

    def _run_tasks(
        self,
        tasks: Sequence[Task],
        request: Request,
        report: Report,
        on_output: Callable[[bytes], None],
        stop: Stop | None = None,
    ) -> list[Result] | None:
        options, kinds = options_for(request, [task.solver for task in tasks], self.workspace), self.plugins.kinds
        runs = [TaskRun(task, kinds.get(task.solver.kind), options, self.pool) for task in tasks]
        self.plugins.hook.aoc_follow(session=self, runs=runs)
        with self:
            return run_tasks(runs, options, self.pool, report, on_output, stop)

    def usual_python_of(self, solver: Day, request: Request) -> str:
        """Return the path of the Python that would run this solver if it had not chosen its own."""
        return usual_python(request, [solver], self.workspace)

    def idle(self, seconds: float) -> None:
        """Wait between two runs, and meanwhile get workers ready for the next."""
        self.pool.idle(seconds)

    def annotations(self, results: Iterable[Result], others: Iterable[Shortfall] = ()) -> list[str]:
        """Return the lines that the plugins want in the log about the failures."""
        found = [public_failure(shortfall, self.workspace) for shortfall in (*failures(results), *others)]
        return self.plugins.hook.aoc_annotate(failures=found, workspace=self.workspace) if found else []

    # The workspace.

    def input(self, year: int, day: int, *, fetch: bool = True) -> Input:
        """Return the input that a run would take, and never an example."""
        puzzle = puzzle_of(year, day)
        puzzle.require_open()
        found = self.planner.inputs([puzzle], Request(fetch=fetch)).get(puzzle)
        if not found:
            raise AocError(f"There is no input for {puzzle} yet.\n{self.planner.how_to_supply(puzzle)}")
        if found[0].fault:
            raise AocError(found[0].fault)
        return found[0].input

    def own_solvers(self, origin: str = WORKSPACE) -> Solvers:
        """Return the workspace's solvers, or those of another origin, without any that a namesake hides."""
        found = {puzzle: [day for day in days if day.origin == origin] for puzzle, days in self.solvers().items()}
        return {puzzle: selection.visible(days) for puzzle, days in found.items() if days}

    def last_edited(self) -> Day:
        return self._selector().last_edited()

    def solver_at(self, file: Path) -> tuple[Day, str]:
        """Return the solver that has this file, and its own path for it. The file's workspace becomes the Session's."""
        if workspace := find_workspace(Path(os.path.abspath(file)).parent):
            self.move_to(workspace)
        return self._selector().at_file(file)

    def move_to(self, workspace: Path) -> None:
        """Make this the workspace. The plugins are then loaded again, as its aoc.toml says."""
        if workspace != self.workspace:
            self.workspace = workspace
            vars(self).pop("plugins", None)

    def examples(self, solver: Day) -> Examples:
        return Examples(solver)

    def example_tasks(self, solver: Day, request: Request) -> list[Task]:
        """Return a task for each example of the solver that is filled in."""
        return self.planner.example_tasks(solver, request)


class _ReportAndHooks(ReportWrapper):
    """Gives each result to a report, and then to the plugins."""

    def __init__(self, report: Report, plugins: Plugins) -> None:
        super().__init__(report)
        self._hook = plugins.hook

    def progress(self, result: Result) -> None:
        self._report.progress(result)
        self._hook.aoc_progress(result=result)

    def result(self, result: Result) -> None:
        self._report.result(result)
        self._hook.aoc_result(result=result)


def _with_options(
    request: Request, example: bool | int, given: str | os.PathLike[str] | Input | None, **others: Any
) -> Request:
    """Return the request with those keywords of `Session.run` that were given."""
    if example:
        request = request._replace(example=True, example_number=None if example is True else example)
    if isinstance(given, str) and "\n" in given:  # it is the text itself, and not a file's name
        given = Input("text", "text", given)
    if given is not None:
        request = request._replace(input=given.normalized() if isinstance(given, Input) else os.fspath(given))
    return request._replace(**{name: value for name, value in others.items() if value is not None})
