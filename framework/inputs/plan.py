"""Pair each solver with its inputs, which makes the tasks of a run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..console import note
from ..errors import AocError
from ..judge.verdicts import objection
from ..model import Day, Input, InputError, Lookup, Request, Task
from ..plugin_manager import Plugins
from ..puzzle import Puzzle
from ..workspace import shown
from .examples import Examples
from .files import named_file


class Found(NamedTuple):
    """An input, or the fault that stands in its place."""

    input: Input
    fault: str | None = None
    open_part: int | None = None


class Planner:
    def __init__(self, plugins: Plugins, lookups: Callable[..., Sequence[Lookup]], workspace: Path | None) -> None:
        """`lookups` calls the hook `aoc_lookups` for the Session."""
        self._plugins, self._lookups, self._workspace = plugins, lookups, workspace

    def tasks(self, solvers: Sequence[Day], request: Request) -> list[Task]:
        """Return the tasks in the order of the report: by puzzle, then input, then solver."""
        by_puzzle: dict[Puzzle, list[Day]] = {}
        for solver in solvers:
            if request.parts_of(solver.puzzle):
                by_puzzle.setdefault(solver.puzzle, []).append(solver)
        inputs = {} if request.example else self.inputs(list(by_puzzle), request)

        tasks = []
        for puzzle, rivals in by_puzzle.items():
            for given, fault, open_part in inputs.get(puzzle, ()):
                if not fault:
                    given = self.with_expected(given, puzzle)
                tasks += [Task(solver, given, request.parts_of(puzzle), fault, open_part) for solver in rivals]
            if puzzle not in inputs and (request.example or request.example_fallback):
                for solver in rivals:
                    tasks += self.example_tasks(solver, request) or self._no_examples(solver, request, len(by_puzzle))
        if not request.example:
            self._mention_fallback([task.solver for task in tasks if task.input.kind == "example" and not task.fault])
        return tasks

    def inputs(self, puzzles: Sequence[Puzzle], request: Request) -> dict[Puzzle, list[Found]]:
        """Return each puzzle's input, for each account. A puzzle that no plugin has an input for is left out."""
        found: dict[Puzzle, list[Found]] = {}
        for lookup in self._lookups(request=request):
            for puzzle in puzzles:
                try:
                    if given := self._input(puzzle, request, lookup):
                        found.setdefault(puzzle, []).append(Found(given, open_part=lookup.open_part(puzzle, given)))
                except AocError as error:
                    lacking = error.input if isinstance(error, InputError) else Input("file", "none", "")
                    found.setdefault(puzzle, []).append(Found(lacking, str(error)))
        return found

    def _input(self, puzzle: Puzzle, request: Request, lookup: Lookup) -> Input | None:
        """Return the input that the request names, or else ask the plugins for one. The first that has one wins.

        First comes the workspace's file, such as inputs/2021/04.txt (files.py), and then the user's plugins. Last
        comes plugins/aocd, which reads the account's cache, or else fetches from the site.
        """
        if request.input:
            named = named_file(request.input) if isinstance(request.input, str) else request.input
            return lookup.with_known_answers(named, puzzle)
        # Under --user, only a hook that takes `user` can know whose input is wanted.
        hook = self._plugins.hook_taking("aoc_input", "user") if lookup.user else self._plugins.hook.aoc_input
        given: Input | None = hook(
            year=puzzle.year,
            day=puzzle.day,
            workspace=self._workspace,
            account=lookup.account_name,
            user=lookup.user,
            lookup=lookup,
            path=self._input_path(puzzle),
        )
        return given

    def _input_path(self, puzzle: Puzzle) -> Path | None:
        paths = self._plugins.hook.aoc_input_paths(workspace=self._workspace, puzzle=puzzle) if self._workspace else []
        return next(iter(paths), None)

    def with_expected(self, given: Input, puzzle: Puzzle) -> Input:
        """Ask the plugins for each answer that is not known yet. What the site has said outranks them."""
        if given.kind == "example":
            return given
        expected = dict(given.expected)
        for part in puzzle.parts:
            if part not in expected:
                answer = self._plugins.hook.aoc_expected(year=puzzle.year, day=puzzle.day, part=part, input=given)
                if answer is not None and not objection(given.refused, part, answer):
                    expected[part] = answer
        return given._replace(expected=expected)

    def example_tasks(self, solver: Day, request: Request) -> list[Task]:
        [lookup] = self._lookups(request=Request(fetch=False))
        open_part = lookup.open_part(solver.puzzle)
        tasks = Examples(solver).tasks(request.parts_of(solver.puzzle), request.example_number)
        return [task._replace(open_part=open_part) for task in tasks]

    # What to say when there is no input.

    def _mention_fallback(self, solvers: list[Day]) -> None:
        """Say that these solvers run on their examples for want of an input, and how to give them one."""
        if not solvers:
            return
        first, days = solvers[0], len({solver.puzzle for solver in solvers})
        if days == 1:
            note(f"There is no input for {first.puzzle} yet, so this runs on the example.")
        else:
            note(f"{days} days have no input yet, so they run on their examples. The first is {first.puzzle}.")
        note(self.how_to_supply(first.puzzle))

    def _no_examples(self, solver: Day, request: Request, days: int) -> list[Task]:
        """Return a task that fails for want of examples. Among many days, --example skips the day instead."""
        puzzle = solver.puzzle
        if request.example and days > 1:
            note(f"Skipped: {puzzle} has no examples.")
            return []
        if request.example:
            lines = [f"{puzzle} has no example yet."]
        else:
            lines = [f"{puzzle} has no input and no example yet.", self.how_to_supply(puzzle)]
        if days == 1:
            lines.append(Examples(solver).how_to_add())
        fault = "\n".join(lines).rstrip()
        return [Task(solver, Input("example", "none", ""), request.parts_of(puzzle), fault)]

    def how_to_supply(self, puzzle: Puzzle) -> str:
        """Return a few lines on how to give aoc this puzzle's input. Paths are as seen from the current folder."""
        path = self._input_path(puzzle)
        if path:
            action = f"Paste your input into {shown(path, Path.cwd())}."
        else:
            action = f"Save your input in a file, and run `aoc run {puzzle.args} --input FILE`."
        more = self._plugins.hook.aoc_input_advice(path=path, workspace=self._workspace)
        return "\n".join([f"{action} The site has it at {puzzle.url}/input", *more])
