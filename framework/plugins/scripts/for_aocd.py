"""Find the examples that a solver gets as aocd's `puzzle.examples`.

The stand-in for aocd runs this file in the runner's Python, when a solver first asks. So no other run pays for it.
The solver is described on stdin, and its examples are written to stdout, both as JSON.
"""

import json
import sys
from contextlib import suppress
from typing import Any

from ...errors import AocError
from ...inputs.examples import Examples
from ...model import Day
from ...puzzle import Puzzle
from ..aocd.accounts import find_account
from ..aocd.player import Player, listed_examples

Fields = dict[str, Any]  # of aocd's Example


def main() -> None:
    asked = json.load(sys.stdin)
    paths = asked.pop("paths")
    solver = Day(**asked, path=paths[0] if paths else "", files=dict(enumerate(paths, 1)))
    try:
        json.dump(_beside_solver(solver) or _on_cached_page(solver.puzzle), sys.stdout)
    except AocError as error:
        sys.exit(str(error))


def _beside_solver(solver: Day) -> list[Fields]:
    """Return the examples of the solver's files. Two tables for the two parts of one input are one example in aocd."""
    found: list[Fields] = []
    for example in Examples(solver).load():
        if not (example.text or example.expected):  # `aoc new` left it to be filled in
            continue
        question = {"input_data": example.text, "extra": dict(example.params) or None}
        answers = {f"answer_{'ab'[part - 1]}": answer for part, answer in example.expected.items()}
        for earlier in found:
            if question.items() <= earlier.items() and earlier.keys().isdisjoint(answers):
                earlier.update(answers)
                break
        else:
            found.append(question | answers)
    return found


def _on_cached_page(puzzle: Puzzle) -> list[Fields]:
    """Return the examples that aocd itself would find on the page. The site is not asked."""
    account = None
    with suppress(AocError):  # the page with no stars needs no account
        account = find_account()
    page = Player(account).page(puzzle)
    if page is None:
        return []
    examples = listed_examples(puzzle, page)
    if examples is None:
        from aocd.examples import Page
        from aocd.exceptions import ExampleParserError
        from aocd_example_parser import simple

        with suppress(ExampleParserError, AttributeError):
            examples = simple(Page.from_raw(page.html), [])
    return [example._asdict() for example in examples or []]


if __name__ == "__main__":
    main()
