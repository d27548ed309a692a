"""A workspace, an account and the plugins: what every command, and a program of yours, works through."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from . import accounts, workspace
from .accounts import Account
from .console import relay, unheard
from .errors import AocError, UsageError
from .execute import history
from .execute.jobs import Options
from .execute.pool import Pool, cores
from .execute.runner import run_tasks
from .inputs import files
from .inputs.plan import Planner, Wanted
from .model import WORKSPACE, Day, Input, Report, Result, Stop, Task, Verdict
from .plugins import Plugins
from .puzzle import YEARS, Puzzle, puzzle_of, year_of
from .report import choice
from .solvers import days, kinds, selection, tables
from .solvers.selection import Choice, Found, Selection
from .worker.answers import clean
from .workspace import workspace_python

if TYPE_CHECKING:
    from .remote.pages import Page
    from .submission import Proposal, Solving

MANY_DAYS_TIMEOUT = 60.0
MOST_JOBS = 128


class Session:
    """It prints nothing, and raises AocError. Within `with`, interpreters stay warm from one run to the next."""

    def __init__(
        self, workspace: str | os.PathLike[str] | None = None, user: str | None = None, *, pool: Pool | None = None
    ) -> None:
        self._start = None if workspace is None else Path(workspace).expanduser().resolve()
        self.user = user
        self.pool = pool or Pool()
        self._holders = 0
        if self._start and not self._start.is_dir():
            raise UsageError(f"The workspace {workspace} is not a folder.")

    def __enter__(self) -> Self:
        self._holders += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._holders -= 1
        if not self._holders:
            self.pool.close()

    @cached_property
    def workspace(self) -> Path | None:
        return workspace.find_workspace(self._start) or self._start

    @cached_property
    def plugins(self) -> Plugins:
        return Plugins({"tables": tables, "days": days, "kinds": kinds, "inputs": files, "reports": choice})

    # The public methods: docs/api.md.

    def input(self, year: int, day: int) -> Input:
        """The workspace's file, a plugin's input or the account's, which is fetched once."""
        puzzle = puzzle_of(year, day)
        puzzle.require_open()
        for given, fault, _ in self.planner().inputs([puzzle], Wanted()).get(puzzle, ()):
            if fault:
                raise AocError(fault)
            return given
        raise AocError(f"There is no session token. {accounts.HOW_TO_LOG_IN}")

    def run(
        self,
        year: int,
        day: int | None = None,
        *,
        part: int | None = None,
        example: bool | int = False,
        solver: str | None = None,
        input: str | os.PathLike[str] | Input | None = None,
        python: str | None = None,
        timeout: float | None = None,
    ) -> list[Result]:
        """One day or a year. `input` is a file, or text if it has a line break. `example` may be one's number."""
        if isinstance(input, str) and "\n" in input:
            input = Input("text", "text", input)
        if isinstance(input, Input):
            input = input._replace(text=clean(input.text))
        given = os.fspath(input) if isinstance(input, os.PathLike) else input
        wanted = Wanted(given, bool(example), part=part, number=None if isinstance(example, bool) else example)
        chosen = self.select(year_of(year) if day is None else [puzzle_of(year, day)], Choice(solver), wanted)
        options = self.options(chosen, python=python, timeout=timeout)._replace(interactive=False)
        return self.execute(self.planner().tasks(chosen.solvers, wanted), options) or []

    def submit(
        self,
        year: int,
        day: int,
        *,
        answer: int | str | None = None,
        part: int | None = None,
        solver: str | None = None,
        skip_examples: bool = False,
        wait: bool = False,
        yes: bool = False,
    ) -> Verdict:
        """Send the answer, or else the solver's, through the checks of `aoc submit`. `yes` overrules any doubt."""
        puzzle, source = puzzle_of(year, day), cast(object, answer)
        if answer is None:
            chosen = self.select([puzzle], Choice(solver))
            options = self.options(chosen)._replace(interactive=False)
            source = self.solving(chosen.solvers[0], options, bool(solver), skip_examples)
        elif solver:
            raise UsageError("Give either an answer or a solver, not both.")
        return self.propose(puzzle, source, part=part, wait=wait).send(confirmed=yes)

    # The steps that those are made of, which commands also take one by one.

    def account(self) -> Account | None:
        return accounts.find_account(self.user)

    def solvers(self, years: Sequence[int] = YEARS) -> Found:
        """Every solver of each puzzle, hidden ones too, in the order that they are preferred."""
        kinds = list(self.plugins.kinds.values())
        groups = self.plugins.hook.aoc_days(workspace=self.workspace, years=years, kinds=kinds)
        return selection.by_puzzle(day for group in groups for day in group if day.year in years)

    def own_solvers(self) -> dict[Puzzle, Day]:
        """Return the preferred solver of each puzzle that the workspace has one for."""
        return {puzzle: days[0] for puzzle, days in self.solvers().items() if days[0].origin == WORKSPACE}

    def last_edited(self) -> Day:
        return selection.last_edited(self.solvers())

    def solver_at(self, file: Path) -> tuple[Day, int | None]:
        """As `selection.at_file`. The file's own workspace becomes the Session's."""
        if not file.is_file():
            raise UsageError(f"{str(file)!r} is not a year or a file. Give the year and then the day, as in `2021 4`.")
        self.workspace = workspace.find_workspace(Path(os.path.abspath(file)).parent) or self.workspace
        return selection.at_file(file, self.solvers())

    def select(self, puzzles: list[Puzzle] | None, choice: Choice, wanted: Wanted = Wanted()) -> Selection:  # noqa: B008
        """Of one year. No puzzles means every day, and None the one that was edited last."""
        if wanted.given == "" or (wanted.given and wanted.example):
            raise UsageError("--input needs the name of a file, and does not go with --example.")
        if puzzles is None:
            edited = self.last_edited()
            puzzles, choice = (
                [edited.puzzle],
                choice._replace(name=choice.name or (None if choice.every else edited.name)),
            )
        found = self.solvers([puzzles[0].year] if puzzles else YEARS)
        choice = choice._replace(offline=bool(wanted.given or wanted.example))
        if len(puzzles) == 1:
            puzzles[0].require_part(wanted.part)
            return selection.one_day(puzzles[0], found, choice)
        Puzzle(YEARS[0], 1).require_part(wanted.part)
        if wanted.given:
            raise UsageError("--input is one puzzle's input: give one year and one day.")
        return selection.many_days(puzzles, found, choice, in_workspace=self.workspace is not None)

    def planner(self) -> Planner:
        return Planner(self.plugins, self.workspace, self.user)

    def options(self, chosen: Selection, *, python: str | None = None, timeout: float | None = None) -> Options:
        root = self.workspace
        own = python or any(solver.origin == WORKSPACE for solver in chosen.solvers)
        return Options(
            jobs=min(cores(), MOST_JOBS) if chosen.many else 1,
            timeout=MANY_DAYS_TIMEOUT if chosen.many and timeout is None else timeout,
            interactive=not chosen.many,
            python=workspace_python(python, root) if own else None,
        )

    def execute(
        self, tasks: Sequence[Task], options: Options, report: Report | None = None, stop: Stop | None = None
    ) -> list[Result] | None:
        hooked = _Hooked(self.plugins, report or Report())
        with self:
            results = run_tasks(tasks, self.plugins.kinds, options, self.pool, hooked, relay, stop)
        history.remember(results or [], options.timeout)
        return results

    def rehearse(self, task: Task, options: Options) -> tuple[Result, bytes]:
        printed = bytearray()
        with self:
            options = options._replace(interactive=False)
            results = run_tasks([task], self.plugins.kinds, options, self.pool, Report(), printed.extend)
        assert results
        return results[0], bytes(printed)

    def run_quietly(self, tasks: Sequence[Task], options: Options) -> list[Result]:
        with unheard(), self:
            return run_tasks(tasks, self.plugins.kinds, options, self.pool, Report(), relay) or []

    def solving(
        self, solver: Day, options: Options, named: bool, skip_examples: bool, report: Report | None = None
    ) -> "Solving":
        from .submission import Solving

        def run(tasks: list[Task]) -> list[Result]:
            return self.execute(tasks, options, report) or []

        return Solving(solver, named, skip_examples, run)

    def propose(self, puzzle: Puzzle, source: object, *, part: int | None, wait: bool) -> "Proposal":
        """Check an answer, and list any doubts. `source` is the answer itself, a Shown, or comes from `solving`."""
        from .submission import propose

        with self:
            return propose(self.user, self.workspace, puzzle, part, source, wait)

    def page(self, puzzle: Puzzle, refresh: bool = False) -> "Page":
        """Until part 2 is cached, the site is asked whether it has opened."""
        from .remote.pages import cached_page

        puzzle.require_open()
        account = self.account()
        cached = None if refresh else cached_page(account.id if account else None, puzzle)
        if cached and (len(cached.articles) > 1 or account is None):
            return cached
        from .remote.fetch import newer_page

        return newer_page(account, puzzle, cached)


class _Hooked(Report):
    """Tells the plugins too."""

    def __init__(self, plugins: Plugins, report: Report) -> None:
        self._hook, self._report = plugins.hook, report

    def progress(self, result: Result) -> None:
        self._report.progress(result)
        self._hook.aoc_progress(result=result)

    def result(self, result: Result) -> None:
        self._report.result(result)
        self._hook.aoc_result(result=result)

    def close(self, results: Sequence[Result]) -> None:
        self._report.close(results)
