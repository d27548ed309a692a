"""aocd's cache of one account's inputs, answers and pages. What is damaged counts as missing, and is fetched again."""

import os
from pathlib import Path

from ...console import note
from ...files import NOT_AN_INPUT, data_dir, stored
from ...model import Input
from ...puzzle import Puzzle
from .attempts import read_log


class Cache:
    def __init__(self, account: str, puzzle: Puzzle) -> None:
        self.account, self.puzzle = account, puzzle
        self._stem = os.path.join(data_dir(), account, f"{puzzle.year}_{puzzle.day:02}")
        self.input_path = Path(f"{self._stem}_input.txt")
        self.log_path = Path(f"{self._stem}_post.json")

    def answer_path(self, part: int) -> Path:
        return Path(f"{self._stem}{'ab'[part - 1]}_answer.txt")

    def page_path(self, stars: int) -> Path:
        return Path(f"{self._stem}_prose.{stars}.html") if stars else public_page_path(self.puzzle)

    @property
    def paths(self) -> list[Path]:
        """Every file that may be stored for this puzzle."""
        return [self.input_path, self.log_path, *map(self.answer_path, (1, 2)), *map(self.page_path, (0, 1, 2))]

    def text(self) -> str | None:
        text = stored(self.input_path)
        return None if NOT_AN_INPUT.match(text) else text

    def answers(self) -> dict[int, str]:
        texts = {part: stored(self.answer_path(part)).strip() for part in self.puzzle.parts}
        return {part: text for part, text in texts.items() if text}

    def stars(self) -> int:
        """Return the number of stars won. The last day's second star has no answer, and shows only in the page."""
        return 2 if self.page_path(2).exists() else len(self.answers())

    def open_part(self) -> int | None:
        """Return the first part that is not won. None if all are, or if the puzzle has never been fetched."""
        won = self.answers()
        if not won and not self.input_path.exists():
            return None
        return self.puzzle.first_open(won)

    def input(self) -> Input | None:
        """Return the account's input, with all that is known of its answers."""
        if (text := self.text()) is None:
            return None
        given = Input("account", self.account, text, self.answers(), personal=True)
        if len(given.expected) == len(self.puzzle.parts):
            return given
        log = read_log(self.log_path)
        if log.fault:  # a run can go on without the log
            note(log.fault)
        return given._replace(refused=log.refused)


def public_page_path(puzzle: Puzzle) -> Path:
    """Return the path of the page with no stars, which all accounts share."""
    return data_dir() / "prose" / f"{puzzle.year}_{puzzle.day:02}_prose.0.html"
