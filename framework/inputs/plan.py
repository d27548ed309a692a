"""Pair each solver with its inputs, which makes the tasks of a run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..accounts import Account, all_accounts, find_account
from ..console import note
from ..errors import AocError
from ..model import Day, Input, Lookup, Request, Task
from ..puzzle import Puzzle
from ..workspace import input_path, shown
from . import answers_file
from .aocd import AccountError, Player
from .examples import Examples
from .files import named_file, with_known_answers

Ask = Callable[[Puzzle, Lookup, str | None], Input | None]  # asks the plugins; the string is the name of a --user


class Found(NamedTuple):
    """An input, or the fault that stands in its place."""

    input: Input
    fault: str | None = None
    open_part: int | None = None


class Planner:
    def __init__(self, ask: Ask, workspace: Path | None, user: str | None) -> None:
        self._ask, self._workspace, self._user = ask, workspace, user
        self._account: Account | None = None
        self._account_fault: str | None = None  # which matters only where the account is needed
        try:
            self._account = find_account(user)
        except AocError as error:
            if user:
                raise
            self._account_fault = str(error)

    def tasks(self, solvers: Sequence[Day], request: Request) -> list[Task]:
        """Return the tasks in the order of the report: by puzzle, then input, then solver."""
        by_puzzle: dict[Puzzle, list[Day]] = {}
        for solver in solvers:
            if request.parts_of(solver.puzzle):
                by_puzzle.setdefault(solver.puzzle, []).append(solver)
        inputs = {} if request.example else self.inputs(list(by_puzzle), request)
        recorded = {} if request.example else answers_file.load(self._workspace)

        tasks = []
        for puzzle, rivals in by_puzzle.items():
            for given, fault, open_part in inputs.get(puzzle, ()):
                given = answers_file.with_record(given, puzzle, recorded)
                tasks += [Task(solver, given, request.parts_of(puzzle), fault, open_part) for solver in rivals]
            if puzzle not in inputs and (request.example or request.example_fallback):
                for solver in rivals:
                    tasks += self.example_tasks(solver, request) or self._no_examples(solver, request, len(by_puzzle))
        if not request.example:
            self._mention_fallback([task.solver for task in tasks if task.input.kind == "example" and not task.fault])
        lacking = [rivals[0] for puzzle, rivals in by_puzzle.items() if puzzle not in inputs]
        if lacking and request.fetch and not (request.example or request.example_fallback):  # as in `aoc record`
            first = lacking[0]
            note(f"There is no input for {first.puzzle} yet.\n{self.how_to_supply(first.puzzle, first)}")
        return tasks

    def _mention_fallback(self, solvers: list[Day]) -> None:
        """Say that these solvers run on their examples for want of an input, and how to give them one."""
        if not solvers:
            return
        first, days = solvers[0], len({solver.puzzle for solver in solvers})
        if days == 1:
            note(f"There is no input for {first.puzzle} yet, so this runs on the example.")
        else:
            note(f"{days} days have no input yet, so they run on their examples. The first is {first.puzzle}.")
        note(self.how_to_supply(first.puzzle, first))

    def how_to_supply(self, puzzle: Puzzle, solver: Day | None = None) -> str:
        """Return a few lines on where this puzzle's input goes, for a user who is not logged in."""
        from .missing import how_to_supply

        return how_to_supply(puzzle, self._workspace, solver)

    def example_tasks(self, solver: Day, request: Request) -> list[Task]:
        open_part = Player(self._account).open_part(solver.puzzle)
        tasks = Examples(solver).tasks(request.parts_of(solver.puzzle), request.example_number)
        return [task._replace(open_part=open_part) for task in tasks]

    def _no_examples(self, solver: Day, request: Request, days: int) -> list[Task]:
        """Return a task that fails for want of examples. Among many days, --example skips the day instead."""
        puzzle = solver.puzzle
        if request.example and days > 1:
            note(f"Skipped: {puzzle} has no examples.")
            return []
        if request.example:
            lines = [f"{puzzle} has no example yet."]
        else:
            lines = [f"{puzzle} has no input and no example yet.", self.how_to_supply(puzzle, solver)]
        if days == 1:
            lines.append(Examples(solver).how_to_add())
        fault = "\n".join(lines).rstrip()
        return [Task(solver, Input("example", "none", ""), request.parts_of(puzzle), fault)]

    def inputs(self, puzzles: Sequence[Puzzle], request: Request) -> dict[Puzzle, list[Found]]:
        """Return each puzzle's input, for each account. A puzzle with no input and no token is left out."""
        if request.input:
            return {puzzle: [self._given(request.input, puzzle)] for puzzle in puzzles}
        found: dict[Puzzle, list[Found]] = {}
        for account in all_accounts() if request.all_users else [self._account]:
            lookup = Lookup(account, puzzles, request.fetch)
            user = account.label if account and (self._user or request.all_users) else None
            faults: dict[Puzzle, str] = {}
            if account and request.refresh:
                _, faults = Player(account).fetch_all(puzzles, refresh=True, stars=False)
            for puzzle in puzzles:
                one = _lacking(account, faults[puzzle]) if puzzle in faults else self._look_up(puzzle, lookup, user)
                if one:
                    found.setdefault(puzzle, []).append(one)
        return found

    def _look_up(self, puzzle: Puzzle, lookup: Lookup, user: str | None) -> Found | None:
        try:
            given = self._ask(puzzle, lookup, user)
        except AccountError as error:
            return _lacking(lookup.account, str(error))
        except AocError as error:
            path = input_path(self._workspace, puzzle) if self._workspace and not user else None
            if path and path.exists():  # which is asked for first
                return Found(Input("file", shown(path, self._workspace), "", path=path), str(error))
            return Found(Input("file", "none", ""), str(error))
        if given is None:
            return _lacking(None, self._account_fault) if self._account_fault else None
        if given.kind == "account":  # its answers have been read already
            return Found(given, open_part=puzzle.first_open(given.expected))
        return Found(given, open_part=Player(lookup.account).open_part(puzzle))

    def _given(self, given: str | Input, puzzle: Puzzle) -> Found:
        player = Player(self._account)
        if isinstance(given, str):
            try:
                given = named_file(given)
            except AocError as error:
                return Found(Input("file", "stdin" if given == "-" else str(given), ""), str(error))
        return Found(with_known_answers(given, player.input(puzzle)), open_part=player.open_part(puzzle))


def _lacking(account: Account | None, fault: str) -> Found:
    return Found(Input("account", account.name if account else "default", ""), fault)
