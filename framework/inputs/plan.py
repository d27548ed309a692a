"""Give each solver its inputs."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from .. import accounts
from ..accounts import HOW_TO_LOG_IN, Account
from ..console import note
from ..errors import AocError
from ..model import Day, Input, Task
from ..plugins import Plugins
from ..puzzle import Puzzle
from ..remote.cache import Cache
from ..workspace import ANSWERS, shown
from .account import AccountError, AccountInputs
from .files import named_file, with_known_answers


class Wanted(NamedTuple):
    """Which inputs and parts the user asked for."""

    given: str | Input | None = None  # a file's name, or the input itself
    example: bool = False
    all_users: bool = False
    part: int | None = None
    number: int | None = None  # of the one example to run
    fetch: bool = True
    refresh: bool = False
    fall_back: bool = True  # to the examples, for a day that has no input

    def parts_of(self, solver: Day) -> tuple[int, ...]:
        return tuple(part for part in solver.puzzle.parts if self.part in (None, part))


class Found(NamedTuple):
    input: Input
    fault: str | None = None
    account: Account | None = None


class Planner:
    def __init__(self, plugins: Plugins, workspace: Path | None, user: str | None) -> None:
        self._plugins, self._workspace, self._user = plugins, workspace, user
        self._account: Account | None = None
        self._no_account: Found | None = None
        try:
            self._account = accounts.find_account(user)
        except AocError as error:  # matters only where the account is needed
            if user:
                raise
            self._no_account = Found(Input("account", "default", ""), str(error))

    def tasks(self, solvers: list[Day], wanted: Wanted) -> list[Task]:
        """In the order of the report: by puzzle, then input, then solver."""
        by_puzzle: dict[Puzzle, list[Day]] = {}
        for solver in solvers:
            if wanted.parts_of(solver):
                by_puzzle.setdefault(solver.puzzle, []).append(solver)
        found = {} if wanted.example else self._with_records(self.inputs(list(by_puzzle), wanted))
        tasks = []
        for puzzle, rivals in by_puzzle.items():
            for given, fault, account in found.get(puzzle, ()):
                if given.kind == "account" and not fault:  # its answers have been read already
                    open_part = puzzle.first_open(given.expected)
                else:
                    open_part = _open_part(account, puzzle)
                tasks += [Task(solver, given, wanted.parts_of(solver), fault, open_part) for solver in rivals]
            for solver in () if puzzle in found or not wanted.fall_back else rivals:
                tasks += self.examples(solver, wanted) or self._no_examples(solver, wanted, len(by_puzzle) > 1)
        if not wanted.example and any(task.input.kind == "example" and not task.fault for task in tasks):
            note(f"There is no session token, so this runs on the day's own example. {HOW_TO_LOG_IN}")
        return tasks

    def _with_records(self, found: dict[Puzzle, list[Found]]) -> dict[Puzzle, list[Found]]:
        if not (self._workspace and os.path.lexists(self._workspace / ANSWERS)):
            return found
        from .answers_file import load, with_record

        recorded = load(self._workspace)
        return {
            puzzle: [one._replace(input=with_record(one.input, puzzle, recorded)) for one in inputs]
            for puzzle, inputs in found.items()
        }

    def examples(self, solver: Day, wanted: Wanted) -> list[Task]:
        from . import examples

        open_part = _open_part(self._account, solver.puzzle)
        tasks = examples.tasks(solver, wanted.parts_of(solver), wanted.number)
        return [task._replace(open_part=open_part) for task in tasks]

    def _no_examples(self, solver: Day, wanted: Wanted, many: bool) -> list[Task]:
        from . import examples

        path = examples.path_of(solver)
        fault = f"{solver.puzzle} has no examples" + (f" in {shown(path, self._workspace)}." if path else ".")
        if wanted.example and many:
            note(f"Skipped: {fault}")
            return []
        if not wanted.example:
            fault = f"There is no session token, and {fault} {HOW_TO_LOG_IN}"
        return [Task(solver, Input("example", "none", ""), wanted.parts_of(solver), fault)]

    def inputs(self, puzzles: list[Puzzle], wanted: Wanted) -> dict[Puzzle, list[Found]]:
        """Puzzles that have no input, and no token to fetch it with, are left out."""
        if wanted.given:
            return {puzzle: [self._given(wanted.given, puzzle)] for puzzle in puzzles}
        found: dict[Puzzle, list[Found]] = {}
        for account in accounts.all_accounts() if wanted.all_users else [self._account]:
            source = AccountInputs(account, puzzles, wanted.fetch) if account else None
            faults = _refreshed(account, puzzles) if account and wanted.refresh else {}
            with _including(self._plugins, source) if source else nullcontext():
                for puzzle in puzzles:
                    ask = self._question(puzzle, account, source if self._user or wanted.all_users else None)
                    if one := faults.get(puzzle) or _asked(ask, account) or self._no_account:
                        found.setdefault(puzzle, []).append(one)
        return found

    def _question(
        self, puzzle: Puzzle, account: Account | None, only: AccountInputs | None
    ) -> Callable[[], Input | None]:
        """An account that is named passes over the workspace's file and the plugins."""
        if only:
            return lambda: only.aoc_input(*puzzle, workspace=None)
        hook, owner = self._plugins.hook.aoc_input, account.id if account else None
        return lambda: hook(year=puzzle.year, day=puzzle.day, workspace=self._workspace, account=owner)

    def _given(self, given: str | Input, puzzle: Puzzle) -> Found:
        account = self._account
        own = Cache(account.id, puzzle).input() if account and account.id else None
        try:
            return Found(with_known_answers(named_file(given) if isinstance(given, str) else given, own), None, account)
        except AocError as error:
            return Found(Input("file", "stdin" if given == "-" else str(given), ""), str(error))


def _asked(ask: Callable[[], Input | None], account: Account | None) -> Found | None:
    try:
        return Found(given, None, account) if (given := ask()) else None
    except AocError as error:
        theirs = account and isinstance(error, AccountError)
        return Found(
            Input("account", account.name, "") if account and theirs else Input("file", "unreadable", ""), str(error)
        )


def _refreshed(account: Account, puzzles: list[Puzzle]) -> dict[Puzzle, Found]:
    """Returns those that failed."""
    from ..remote.fetch import Batch

    _, faults = Batch(account, puzzles, refresh=True).fetch_all()
    return {puzzle: Found(Input("account", account.name, ""), fault) for puzzle, fault in faults.items()}


def _open_part(account: Account | None, puzzle: Puzzle) -> int | None:
    return Cache(account.id, puzzle).open_part() if account and account.id else None


@contextmanager
def _including(plugins: Plugins, plugin: object) -> Iterator[None]:
    plugins.register(plugin)
    try:
        yield
    finally:
        plugins.unregister(plugin)
