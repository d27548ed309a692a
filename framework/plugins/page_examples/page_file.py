"""Keep the page's examples in day01.page.toml. They are puzzle text, so git must not see it."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from ...console import note
from ...errors import AocError
from ...files import create, read_text, replace
from ...inputs.examples import PAGE_SUFFIX, Examples
from ...model import Day
from ...session import Session
from ...worker.answers import clean
from ...workspace import shown
from ..aocd.player import listed_examples
from ..aocd.standing import Page
from ..gitignore.copies import hide
from . import guessing

HEADER = (
    "# Examples from the puzzle's page. You may correct them here. Git ignores this file, and so does `aoc site`.\n"
)
MARK = "# From part {}"  # it stays when a guess is deleted, so that the guess does not come back


class Taken(NamedTuple):
    text: str
    answer: str | None
    params: dict[str, Any] | None = None
    hinted: dict[str, Any] | None = None  # params that the day may not take


class Candidates(NamedTuple):
    """What a page offers as a part's example, the likeliest first."""

    inputs: list[str]
    answers: list[str]


class PageExamples:
    """The file that holds a solver's examples from the puzzle's page."""

    def __init__(self, solver: Day) -> None:
        self._solver, self._examples = solver, Examples(solver)

    def add(self, page: Page, real: str) -> bool:
        """Add the examples of each part that the file has not had yet. Return whether there were any.

        `real` is the account's input, which an example should look like.
        """
        added = False
        try:
            for part in self._solver.puzzle.parts[: len(page.articles)]:
                if MARK.format(part) not in self._text() and (taken := self._take(page, part, real)):
                    tables = "\n".join(table_text(part, each) for each in taken)
                    added |= self._save(f"{self._text()}\n{MARK.format(part)}\n{tables}")
        except AocError as error:
            note(f"The page's example was not added. {error}")
        return added

    def _take(self, page: Page, part: int, real: str) -> list[Taken]:
        """Return a part's examples from aocd's table of past puzzles, or else our own guess."""
        if (listed := listed_examples(self._solver.puzzle, page)) is not None:
            every = [Taken(each.input_data, each.answers[part - 1], hinted=each.extra) for each in listed]
            taken = [each for each in every if each.answer]
            if not taken and part == 1:
                taken = every[:1]
            return [each._replace(params=self._params(each.text)) for each in taken]
        first = guessing.read(page.articles[0])
        if part == 1:
            found = guessing.guess(first, real)
        else:
            earlier = [example.text for example in self._examples.load() if 1 in example.expected]
            second = guessing.read(page.articles[1])
            found = guessing.guess_second(first, second, real, earlier[-1] if earlier else None)
        if found is None:
            return []
        text, answer = found
        return [Taken(text, answer, self._params(text))] if answer or part == 1 else []

    def _params(self, text: str) -> dict[str, Any]:
        """Return the params that the user has given this example."""
        given = (example.params for example in self._examples.load() if example.text == text and example.params)
        return dict(next(given, {}))

    def candidates(self, page: Page, part: int) -> Candidates:
        """Return everything on the page that could be this part's example, for the user to choose from."""
        latest_first = [guessing.read(article) for article in reversed(page.articles[:part])]
        inputs = [block.text for reading in latest_first for block in reading.blocks]
        for reading in latest_first:
            inputs += [value.subject for value in reading.values] + reading.quoted
        answers = [value.text for value in guessing.answers(latest_first[0])]
        return Candidates([text for text in inputs if text], answers)

    def confirm(self, part: int, text: str) -> bool:
        """Mark this example's answer for the part as no guess. Return whether it was one."""
        with self._tables() as tables:
            guesses = [
                table
                for table in tables
                if table.get("guess") and clean(table["input"]) == text and _parts_in(table) == [part]
            ]
            for table in guesses:
                del table["guess"]
        return bool(guesses)

    def choose(self, part: int, text: str, answer: str | None) -> None:
        """Make this the part's example, in place of the page's others. With no answer, the part has none."""
        params, before = self._params(text), self._text()
        marks = [MARK.format(each) for each in self._solver.puzzle.parts if each <= part or MARK.format(each) in before]
        with self._tables() as tables:
            for index in reversed(range(len(tables))):
                tables[index].pop(f"part{part}", None)
                if not _parts_in(tables[index]):
                    del tables[index]
        kept = self._text()
        missing_marks = "".join(f"{mark}\n" for mark in marks if mark not in kept)
        table = table_text(part, Taken(text, answer, params), guess=False) if answer else ""
        self._save(f"{kept}\n{missing_marks}{table}")

    @contextmanager
    def _tables(self) -> Iterator[Any]:
        """Yield the file's tables, to be changed in place. Its comments and its layout are kept."""
        self._examples.load()  # which says what is wrong with a damaged file
        before = self._text()
        document = tomlkit.parse(before)
        yield document.get("example", [])
        if not document.get("example", True):
            del document["example"]  # or it would be written as [], which no table can be added to
        if (after := document.as_string()) != before:
            self._save(after)

    def _path(self) -> Path:
        if (path := self._examples.page_path) is None:
            raise AocError(
                f"The solver {self._solver.name} has no source file, so there is no place to store its examples."
            )
        return path

    def _text(self) -> str:
        path = self._path()
        return read_text(path, shown(path, Path(self._solver.root))) + "\n" if path.is_file() else HEADER

    def _save(self, text: str) -> bool:
        path, root = self._path(), Path(self._solver.root)
        if path.exists():
            replace(path, text, mode=path.stat().st_mode)
            return True
        if obstacle := hide(path.resolve(), f"*{PAGE_SUFFIX}", root.resolve(), "the puzzles' examples"):
            note(f"The page's examples were not written to {shown(path, root)}, as {obstacle}.")
            return False
        return create(path, text)


def page_examples(session: Session, solver: Day) -> PageExamples:
    return PageExamples(solver)


def _parts_in(table: Any) -> list[int]:
    return [part for part in (1, 2) if f"part{part}" in table]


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
