from __future__ import annotations

from ._worker import current
from .exceptions import AocdError
from .post import submit


class User:
    def __init__(self, token: str = "") -> None:
        self.token = token


def default_user() -> User:
    return User()


class Puzzle:
    # The runner does the checking, so code that checks examples or skips solved parts finds none.
    examples = ()
    answered_a = answered_b = False

    def __init__(self, year: int | None = None, day: int | None = None, user: object = None) -> None:
        self._running = current.job.year, current.job.day
        self.year, self.day = int(year or self._running[0]), int(day or self._running[1])
        self.title = f"Day {self.day}"
        self.url = f"https://adventofcode.com/{self.year}/day/{self.day}"

    @property
    def input_data(self) -> str:
        if (self.year, self.day) != self._running:
            year, day = self._running
            raise AocdError(f"this code asks aocd for {self.year} day {self.day}, but it runs as {year} day {day}")
        current.on_read()
        return current.text()

    def answered(self, part: str) -> bool:
        return False

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("answer_a", "answer_b"):
            submit(value, name[-1], self.day, self.year)
        elif name == "answers" and isinstance(value, (tuple, list)):
            self.answer_a, self.answer_b = value
        super().__setattr__(name, value)
