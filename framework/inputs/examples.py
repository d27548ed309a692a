"""The examples that sit beside a day: the user's in day01.toml, and the puzzle's in day01.page.toml."""

import json
import os
from pathlib import Path
from typing import Any

from ..console import count
from ..errors import AocError
from ..files import check_keys, read_toml, stored
from ..model import WORKSPACE, Day, Input, Task
from ..worker.answers import answer_text, clean
from ..workspace import shown

PAGE_SUFFIX = ".page.toml"
SAMPLE = """\
  [[example]]
  input = '''
  12
  14
  '''
  part1 = 4"""
HOW_TO_WRITE = f"Each example is written like this. An answer that is not a plain number needs quotes.\n{SAMPLE}"
KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "input": ((str,), "a string"),
    "part1": ((int, str), "an integer or a string"),
    "part2": ((int, str), "an integer or a string"),
    "params": ((dict,), "a table, such as { width = 11 }"),
    "source": ((str,), '"page"'),
    "guess": ((bool,), "true or false"),
}


class Examples:
    """A solver's examples. The variants of a day share them."""

    def __init__(self, solver: Day) -> None:
        self._solver = solver

    @property
    def path(self) -> Path | None:
        """Where the user's own examples are, or would be."""
        return self._beside_solver(".toml")

    @property
    def page_path(self) -> Path | None:
        """Where those from the puzzle's page are, or would be."""
        return self._beside_solver(PAGE_SUFFIX)

    def _beside_solver(self, suffix: str) -> Path | None:
        solver = self._solver
        if not solver.path:
            return None
        paths = [Path(file).with_suffix(suffix) for file in solver.paths]
        if solver.module.rpartition(".")[2].startswith("day"):
            shared = [paths[0].with_name(name + suffix) for name in (f"day{solver.day:02}", f"day{solver.day}")]
            paths = shared + paths
        if solver.variant_of:  # its own come first, and new ones go to the script's
            shared = [Path(file).with_suffix(suffix) for file in solver.variant_of]
            return next(filter(os.path.isfile, paths + shared), shared[0])
        return next(filter(os.path.isfile, paths), paths[0])

    def load(self) -> list[Input]:
        """Return the user's own examples, and then those from the page that add to them."""
        examples, from_page = _read(self._solver, self.path), _read(self._solver, self.page_path)
        if from_page:
            own = [example for example in examples if not _is_blank(example)]
            added = [example for example in from_page if not any(_covers(each, example) for each in own)]
            examples = own + [example._replace(from_page=True) for example in added]
        return [example._replace(name=f"example {number}") for number, example in enumerate(examples, 1)]

    def tasks(self, parts: tuple[int, ...], number: int | None = None) -> list[Task]:
        """Return the tasks of every example, or of the one with this number. A damaged file gives one that fails."""
        solver = self._solver
        try:
            examples = self.load()
            if number is not None:
                self._require_example(examples, number)
        except AocError as error:
            return [Task(solver, Input("example", "examples", ""), parts, str(error))]
        if number is None:
            return self.tasks_of(examples, parts)
        example = examples[number - 1]
        return [Task(solver, example, tuple(part for part in parts if part in example.expected) or parts)]

    def _require_example(self, examples: list[Input], number: int) -> None:
        puzzle = self._solver.puzzle
        if all(map(_is_blank, examples)):
            raise AocError(f"{puzzle} has no example yet. {self.how_to_add()}".rstrip())
        if not 1 <= number <= len(examples):
            raise AocError(f"There is no example {number}: {puzzle} has {count(len(examples), 'example')}.")
        if _is_blank(examples[number - 1]):
            raise AocError(f"Example {number} is still blank. {self.how_to_add()}")

    def how_to_add(self) -> str:
        """Return a sentence on where to write an example, or "" if the solver is not the user's own."""
        path = self.path
        if path is None or self._solver.origin != WORKSPACE:
            return ""
        name = shown(path, Path.cwd())
        if "[[example]]" in stored(path):
            return f"Write an example in {name}, between the two ''' marks."
        return f"Write an example in {name}, like this:\n{SAMPLE}"

    def tasks_of(self, examples: list[Input], parts: tuple[int, ...]) -> list[Task]:
        """Give each example the parts that it has answers for. The first also takes any part that none has.

        The blank example that `aoc new` writes gets no task.
        """
        examples = [example for example in examples if not _is_blank(example)]
        unanswered = [part for part in parts if not any(part in example.expected for example in examples)]
        tasks = []
        for example in examples:
            if own_parts := tuple(part for part in parts if part in example.expected or part in unanswered):
                tasks.append(Task(self._solver, example, own_parts))
            unanswered = []
        return tasks


def _is_blank(example: Input) -> bool:
    return not (example.text or example.expected)


def _covers(own: Input, other: Input) -> bool:
    return own.text == other.text and own.expected.keys() >= other.expected.keys()


def _read(solver: Day, path: Path | None) -> list[Input]:
    if path is None or not path.is_file():
        return []
    name = shown(path, Path(solver.root))
    try:
        table = read_toml(path, name)
    except AocError as error:
        if not stored(path):  # the trouble is with the file, and not with what it says
            raise
        raise AocError(f"{error}\n{HOW_TO_WRITE}") from None
    if stray := next((key for key in table if key in KEYS), None):
        raise AocError(f"{name}: {stray} is outside any example. Put the line [[example]] above it.")
    check_keys(table, {"example": ((list,), "written as [[example]], with two brackets")}, name)
    return [_example(fields, number, name) for number, fields in enumerate(table.get("example", []), 1)]


def _example(fields: Any, number: int, file: str) -> Input:
    where = f"{file}, example {number}"
    if not isinstance(fields, dict):
        raise AocError(f"{where} must be written as [[example]].")
    check_keys(fields, KEYS, where)
    if "input" not in fields:
        raise AocError(f"{where} has no input. {HOW_TO_WRITE}")
    if fields.get("source", "page") != "page":  # a misspelling would publish puzzle text
        raise AocError(f'{where}: source is {fields["source"]!r}, but it must be "page" or absent.')
    params = fields.get("params", {})
    try:
        json.dumps(params)
    except TypeError:
        raise AocError(f"{where}: params cannot hold a date or a time. Put it in quotes.") from None
    expected = {part: answer_text(fields[f"part{part}"]) or "" for part in (1, 2) if f"part{part}" in fields}
    text, guess = clean(fields["input"]), fields.get("guess", False)
    return Input("example", f"example {number}", text, expected, params, guess, from_page="source" in fields)
