"""Keep the page's examples in day01.page.toml. They are puzzle text, so git must not see it."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from ..console import note
from ..errors import AocError
from ..files import create, read_text, replace
from ..model import Day
from ..remote.pages import Page
from ..worker.answers import clean
from ..workspace import shown
from . import examples, guessing
from .copies import hide

HEADER = "# The puzzle's own examples, which git ignores and `aoc site` leaves out. You may correct them here.\n"
MARK = "# From part {}"  # it stays when a guess is deleted, so that the guess does not come back


class Taken(NamedTuple):
    text: str
    answer: str | None
    params: dict[str, Any] | None = None
    hinted: dict[str, Any] | None = None  # params that the day may not take


def add(solver: Day, page: Page, real: str) -> bool:
    """Add the examples of each part that the file has not had yet, and say whether there were any."""
    added = False
    try:
        for part in solver.puzzle.parts[: len(page.articles)]:
            if MARK.format(part) not in _text(solver) and (taken := _take(solver, page, part, real)):
                tables = "\n".join(table_text(part, each) for each in taken)
                added |= _save(solver, f"{_text(solver)}\n{MARK.format(part)}\n{tables}")
    except AocError as error:
        note(f"The page's example was not added. {error}")
    return added


def _take(solver: Day, page: Page, part: int, real: str) -> list[Taken]:
    from ..remote.client import listed_examples

    if (listed := listed_examples(solver.puzzle, page.html)) is not None:
        every = [Taken(each.input_data, each.answers[part - 1], hinted=each.extra) for each in listed]
        taken = [each for each in every if each.answer] or every[: part == 1]
        return [each._replace(params=_params(solver, each.text)) for each in taken]
    first, *second = map(guessing.read, page.articles[:part])
    if second:
        earlier = [each.input.text for each in examples.load(solver) if 1 in each.input.expected]
        found = guessing.guess_second(first, second[0], real, earlier[-1] if earlier else None)
    else:
        found = guessing.guess(first, real)
    return [Taken(*found, _params(solver, found[0]))] if found and (found[1] or part == 1) else []


def _params(solver: Day, text: str) -> dict[str, Any]:
    """Those that the user has given this input."""
    return next((dict(e.input.params) for e in examples.load(solver) if e.input.text == text and e.input.params), {})


def confirm(solver: Day, part: int, text: str) -> bool:
    """This input's answer for the part is no longer a guess. Says whether it was one."""
    with _tables(solver) as tables:
        guesses = [t for t in tables if t.get("guess") and f"part{part}" in t and clean(t["input"]) == text]
        guesses = [table for table in guesses if f"part{3 - part}" not in table]
        for table in guesses:
            del table["guess"]
    return bool(guesses)


def choose(solver: Day, part: int, text: str, answer: str | None) -> None:
    """This is the part's example, in place of the page's others. With no answer, the part has none."""
    params = _params(solver, text)
    had = [MARK.format(each) for each in solver.puzzle.parts if each <= part or MARK.format(each) in _text(solver)]
    with _tables(solver) as tables:
        for table in tables:
            if f"part{part}" in table:
                del table[f"part{part}"]
        for index in reversed(range(len(tables))):
            if not {"part1", "part2"} & tables[index].keys():
                del tables[index]
    kept = _text(solver)
    marks = "".join(f"{mark}\n" for mark in had if mark not in kept)
    _save(solver, f"{kept}\n{marks}" + (table_text(part, Taken(text, answer, params), guess=False) if answer else ""))


@contextmanager
def _tables(solver: Day) -> Iterator[Any]:
    """To change in place, with the comments and the layout kept."""
    examples.load(solver)  # which says what is wrong with a damaged file
    document = tomlkit.parse(before := _text(solver))
    yield document.get("example", [])
    if not document.get("example", True):
        del document["example"]  # or it would be written as [], which no table can be added to
    if (after := document.as_string()) != before:
        _save(solver, after)


def _path(solver: Day) -> Path:
    if (path := examples.page_path_of(solver)) is None:
        raise AocError(f"The solver {solver.name} has no file to keep examples beside.")
    return path


def _text(solver: Day) -> str:
    path = _path(solver)
    return read_text(path, shown(path, Path(solver.root))) + "\n" if path.is_file() else HEADER


def _save(solver: Day, text: str) -> bool:
    path, root = _path(solver), Path(solver.root)
    if path.exists():
        replace(path, text, mode=path.stat().st_mode)
        return True
    if obstacle := hide(path.resolve(), f"*{examples.PAGE_SUFFIX}", root.resolve(), "the puzzles' examples"):
        note(f"The page's examples were not written to {shown(path, root)}, as {obstacle}.")
        return False
    return create(path, text)


def table_text(part: int, taken: Taken, guess: bool = True) -> str:
    lines = ["[[example]]", f"input = {_toml_text(taken.text)}"]
    if taken.answer:
        lines.append(f"part{part} = {_toml_answer(taken.answer)}")
    if values := taken.params or taken.hinted:
        params = tomlkit.inline_table()
        params.update(values)
        lines.append(f"{'' if taken.params else '# '}params = {params.as_string()}")
    if guess:
        lines.append("guess = true  # delete this line once you have checked the example")
    return "\n".join(lines) + "\n"


def _toml_answer(answer: str) -> str:
    return answer if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", answer) else _toml_text(answer, block="\n" in answer)


def _toml_text(text: str, block: bool = True) -> str:
    """A literal block, which is easiest to edit, wherever that reads back unchanged."""
    literal = f"'''\n{text}\n'''"
    try:
        if block and tomllib.loads(f"text = {literal}") == {"text": text + "\n"}:
            return literal
    except tomllib.TOMLDecodeError:
        pass
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
