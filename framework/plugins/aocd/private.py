"""Gather what must not be published."""

from typing import NamedTuple

from ...accounts import owners
from ...files import NOT_AN_INPUT, data_dir, stored
from ...puzzle import YEARS, Puzzle, year_of
from ...session import Session
from ..layout.places import input_paths
from .accounts import configured_tokens


class PrivateData(NamedTuple):
    """What must not be published, of every account that this computer knows."""

    tokens: set[str]
    names: set[str]
    inputs: dict[Puzzle, set[str]]
    answers: dict[Puzzle, set[str]]
    pages: dict[Puzzle, set[str]]  # as HTML


def private_data(session: Session) -> PrivateData:
    """Return every token, account name, input, answer and page that is cached or kept in the workspace."""
    found = PrivateData(configured_tokens(), set(owners().values()), {}, {}, {})
    for path in data_dir().glob("*/20[0-9][0-9]_[0-9][0-9]*"):
        puzzle, text = Puzzle(int(path.name[:4]), int(path.name[5:7])), stored(path)
        if path.parent.name != "prose":  # which holds the pages that all accounts share
            found.names.add(path.parent.name)
        if path.suffix == ".html":
            found.pages.setdefault(puzzle, set()).add(text)
        elif path.name.endswith("_answer.txt"):
            found.answers.setdefault(puzzle, set()).add(text.strip())
        elif path.name.endswith("_input.txt") and not NOT_AN_INPUT.match(text):
            found.inputs.setdefault(puzzle, set()).add(text)
    if session.workspace:
        for puzzle in (puzzle for year in YEARS for puzzle in year_of(year)):
            for path in input_paths(session.workspace, puzzle):
                if text := stored(path):
                    found.inputs.setdefault(puzzle, set()).add(text)
    return found
