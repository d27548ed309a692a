"""Give each solver its inputs, fetching those that are missing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..account import tokens
from ..account.tokens import HOW_TO_LOG_IN, Account
from ..errors import AocError
from ..model import Day, Input, Task
from ..notices import note
from ..plugins.loading import hook
from ..puzzle import Puzzle
from ..workspace.layout import settings, shown
from .sources import account_input, named_file, with_known_answers


class Wanted(NamedTuple):
    """Which inputs and parts the user asked for."""

    file: str | None = None
    example: bool = False
    user: str | None = None
    all_users: bool = False
    account_only: bool = False  # pass over the workspace's file and the plugins
    part: int | None = None
    fetch: bool = True
    refresh: bool = False

    def parts_of(self, solver: Day) -> tuple[int, ...]:
        return tuple(part for part in solver.puzzle.parts if self.part in (None, part))


class Found(NamedTuple):
    input: Input
    fault: str | None = None


def plan(solvers: list[Day], wanted: Wanted, workspace: Path | None) -> list[Task]:
    """The tasks in the order of the report: by puzzle, then input, then solver."""
    by_puzzle: dict[Puzzle, list[Day]] = {}
    for solver in solvers:
        if wanted.parts_of(solver):
            by_puzzle.setdefault(solver.puzzle, []).append(solver)
    found = {} if wanted.example else _inputs(list(by_puzzle), wanted, workspace)
    tasks = []
    for puzzle, rivals in by_puzzle.items():
        if puzzle in found:
            tasks += [Task(day, f.input, wanted.parts_of(day), f.fault) for f in found[puzzle] for day in rivals]
        else:
            tasks += [task for day in rivals for task in _examples(day, wanted, workspace, len(by_puzzle) > 1)]
    if not wanted.example and any(task.input.kind == "example" and not task.fault for task in tasks):
        note(f"There is no session token, so this runs on the day's own example. {HOW_TO_LOG_IN}")
    return tasks


def known_personal(solver: Day, workspace: Path) -> list[Task]:
    """The parts of the personal input that have known answers, without any request."""
    found = _inputs([solver.puzzle], Wanted(fetch=False), workspace).get(solver.puzzle, [])
    return [Task(solver, given, tuple(sorted(given.expected))) for given, _ in found if given.expected]


def _examples(solver: Day, wanted: Wanted, workspace: Path | None, many: bool) -> list[Task]:
    from . import examples

    parts = wanted.parts_of(solver)
    if tasks := examples.tasks(solver, parts):
        return tasks
    path = examples.path_of(solver)
    fault = f"{solver.puzzle} has no examples" + (f" in {shown(path, workspace)}." if path else ".")
    if wanted.example and many:
        note(f"Skipped: {fault}")
        return []
    if not wanted.example:
        fault = f"There is no session token, and {fault} {HOW_TO_LOG_IN}"
    return [Task(solver, Input("example", "none", ""), parts, fault)]


def _inputs(puzzles: list[Puzzle], wanted: Wanted, workspace: Path | None) -> dict[Puzzle, list[Found]]:
    """Puzzles that have no input, and no token to fetch it with, are left out."""
    if wanted.all_users:
        each = [_personal(puzzles, account, wanted, workspace) for account in tokens.all_accounts()]
        return {puzzle: [found[puzzle] for found in each] for puzzle in puzzles}
    account, no_account = None, None
    try:
        account = tokens.account(wanted.user)
    except AocError as error:  # matters only where the account is needed
        if wanted.user:
            raise
        no_account = Found(Input("account", "default", ""), str(error))
    if wanted.file:
        return {puzzles[0]: [_from_file(wanted.file, puzzles[0], account)]}
    found = _personal(puzzles, account, wanted, workspace)
    return {puzzle: [one] for puzzle in puzzles if (one := found.get(puzzle, no_account))}


def _from_file(name: str, puzzle: Puzzle, account: Account | None) -> Found:
    try:
        return Found(with_known_answers(named_file(name), puzzle, account.id if account else None))
    except AocError as error:
        return Found(Input("file", "stdin" if name == "-" else name, ""), str(error))


def _personal(
    puzzles: list[Puzzle], account: Account | None, wanted: Wanted, workspace: Path | None
) -> dict[Puzzle, Found]:
    by_name = bool(wanted.user or wanted.all_users)

    def ask(puzzle: Puzzle) -> Input | None:
        owner = account.id if account else None
        if by_name or wanted.account_only:
            given = account_input(*puzzle, owner)
        else:
            given = hook().aoc_input(year=puzzle.year, day=puzzle.day, workspace=workspace, account=owner)
        if given and given.kind == "account" and not by_name and workspace and settings(workspace).inputs:
            from .copies import keep_copy

            keep_copy(workspace, puzzle, given.text)
        return given

    found = _ask_all(puzzles, ask)
    missing = [puzzle for puzzle in puzzles if wanted.refresh or puzzle not in found]
    if account and missing:
        faults: dict[Puzzle, str] = {}
        if wanted.fetch:
            from ..remote.fetch import fetch_all

            faults = fetch_all(account, missing, refresh=wanted.refresh, stars=False).faults
            found |= _ask_all([puzzle for puzzle in missing if puzzle not in faults], ask)
        for puzzle in missing:
            if puzzle in faults or puzzle not in found:
                fault = faults.get(puzzle, f"The input is not cached yet: run `aoc fetch {puzzle.args}`.")
                found[puzzle] = Found(Input("account", account.name, ""), fault)
    return found


def _ask_all(puzzles: list[Puzzle], ask: Callable[[Puzzle], Input | None]) -> dict[Puzzle, Found]:
    found = {}
    for puzzle in puzzles:
        try:
            if given := ask(puzzle):
                found[puzzle] = Found(given)
        except AocError as error:
            found[puzzle] = Found(Input("file", "unreadable", ""), str(error))
    return found
