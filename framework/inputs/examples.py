"""The examples that sit beside a day: the user's in day01.toml, and the puzzle's in day01.page.toml."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from ..console import count
from ..errors import AocError
from ..files import check_keys, read_toml
from ..model import Day, Input, Task
from ..worker.answers import answer_text, clean
from ..workspace import shown

PAGE_SUFFIX = ".page.toml"
KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "input": ((str,), "a string"),
    "part1": ((int, str), "an integer or a string"),
    "part2": ((int, str), "an integer or a string"),
    "params": ((dict,), "a table, such as { width = 11 }"),
    "source": ((str,), '"page"'),
    "guess": ((bool,), "true or false"),
}


class Example(NamedTuple):
    input: Input
    from_page: bool


def path_of(solver: Day, suffix: str = ".toml") -> Path | None:
    """Where the solver's examples are, or would be. The variants of a day share them."""
    if not solver.path:
        return None
    paths = [Path(file).with_suffix(suffix) for file in solver.paths]
    if solver.module.rpartition(".")[2].startswith("day"):
        paths[:0] = [paths[0].with_name(name + suffix) for name in (f"day{solver.day:02}", f"day{solver.day}")]
    return next(filter(os.path.isfile, paths), paths[0])


def page_path_of(solver: Day) -> Path | None:
    return path_of(solver, PAGE_SUFFIX)


def load(solver: Day) -> list[Example]:
    """The user's own, and then those from the page that add to them."""
    own, from_page = _read(solver, path_of(solver)), _read(solver, page_path_of(solver))
    if from_page:
        own = [each for each in own if each.input.text or each.input.expected]
        own += [Example(each.input, True) for each in from_page if not any(_covers(o.input, each.input) for o in own)]
    return [each._replace(input=each.input._replace(name=f"example {n}")) for n, each in enumerate(own, 1)]


def _covers(own: Input, other: Input) -> bool:
    return own.text == other.text and own.expected.keys() >= other.expected.keys()


def _read(solver: Day, path: Path | None) -> list[Example]:
    if path is None or not path.is_file():
        return []
    name = shown(path, Path(solver.root))
    table = read_toml(path, name)
    check_keys(table, {"example": ((list,), "written as [[example]], with two brackets")}, name)
    return [_example(fields, number, name) for number, fields in enumerate(table.get("example", []), 1)]


def _example(fields: Any, number: int, file: str) -> Example:
    where = f"{file}, example {number}"
    if not isinstance(fields, dict):
        raise AocError(f"{where} must be written as [[example]].")
    check_keys(fields, KEYS, where)
    if "input" not in fields:
        raise AocError(f"{where} has no input.")
    if fields.get("source", "page") != "page":  # a misspelling would publish puzzle text
        raise AocError(f'{where}: source is {fields["source"]!r}, but it must be "page" or absent.')
    params = fields.get("params", {})
    try:
        json.dumps(params)
    except TypeError:
        raise AocError(f"{where}: params cannot hold a date or a time: put it in quotes.") from None
    expected = {part: answer_text(fields[f"part{part}"]) or "" for part in (1, 2) if f"part{part}" in fields}
    given = Input("example", f"example {number}", clean(fields["input"]), expected, params, fields.get("guess", False))
    return Example(given, "source" in fields)


def tasks(solver: Day, parts: tuple[int, ...], number: int | None = None) -> list[Task]:
    """Of every example, or of the one with this number."""
    try:
        inputs = [example.input for example in load(solver)]
        if number is None:
            return share_parts(solver, inputs, parts)
        if not 1 <= number <= len(inputs):
            raise AocError(f"There is no example {number}: {solver.puzzle} has {count(len(inputs), 'example')}.")
        given = inputs[number - 1]
        return [Task(solver, given, tuple(part for part in parts if part in given.expected) or parts)]
    except AocError as error:
        return [Task(solver, Input("example", "examples", ""), parts, str(error))]


def share_parts(solver: Day, inputs: list[Input], parts: tuple[int, ...]) -> list[Task]:
    """Each example with the parts that it has answers for. The first also takes the parts that none has."""
    unanswered = {part for part in parts if not any(part in given.expected for given in inputs)}
    return [
        Task(solver, given, chosen)
        for index, given in enumerate(inputs)
        if (chosen := tuple(p for p in parts if p in given.expected or (index == 0 and p in unanswered)))
    ]


def is_blank(task: Task) -> bool:
    """Is this the empty example that `aoc new` leaves to be filled in?"""
    return not (task.input.text or task.input.expected or task.fault)
