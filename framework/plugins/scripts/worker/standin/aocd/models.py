"""The stand-in's classes and functions. This module also serves as aocd's `get`, `post` and `utils`."""

from __future__ import annotations

import sys

from ._worker import current, private_input
from .exceptions import AocdError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime, tzinfo
    from pathlib import Path

    from .examples import Example

PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


class _Partial:
    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"'aocd.models.{type(self).__name__}' object has no attribute {name!r}")


class User(_Partial):
    def __init__(self, token: str = "") -> None:
        self.token = token


def default_user() -> User:
    return User()


class Puzzle(_Partial):
    # The runner does the checking, so code that skips solved parts finds none.
    answered_a = answered_b = False

    def __init__(self, year: int | None = None, day: int | None = None, user: User | None = None) -> None:
        self.year, self.day = int(year or current.job.year), int(day or current.job.day)
        self.user = user or default_user()
        self.title = f"Day {self.day}"
        self.url = f"https://adventofcode.com/{self.year}/day/{self.day}"
        self.input_data_url = f"{self.url}/input"

    @property
    def input_data(self) -> str:
        self._require_running_day()
        private_input.on_read()
        return private_input.text()

    @property
    def input_data_path(self) -> Path:
        from pathlib import Path

        return Path(self.input_data_fname)

    @property
    def input_data_fname(self) -> str:
        """aocd 1's name for the input's file. This one is a private copy of the selected input."""
        self._require_running_day()
        return private_input.input_file(newlines=1)

    @property
    def examples(self) -> list[Example]:
        from .examples import of_running_day

        self._require_running_day()
        return of_running_day()

    @property
    def example_data(self) -> str:
        """aocd 1's name for the first example's input."""
        return self.examples[0].input_data

    def _require_running_day(self) -> None:
        year, day = current.job.year, current.job.day
        if (self.year, self.day) != (year, day):
            raise AocdError(f"this code asks aocd for {self.year} day {self.day}, but it runs as {year} day {day}")

    def answered(self, part: str) -> bool:
        return False

    def unlock_time(self, local: bool = True) -> datetime:
        from datetime import datetime

        time = datetime(self.year, 12, self.day, tzinfo=_site_time_zone())
        return time.astimezone() if local else time

    def view(self) -> None:
        """Do nothing, as a run opens no browser."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("answer_a", "answer_b"):
            submit(value, name[-1], self.day, self.year)
        elif name == "answers" and isinstance(value, (tuple, list)):
            self.answer_a, self.answer_b = value
        super().__setattr__(name, value)


def get_puzzle(session: object = None, day: int | None = None, year: int | None = None, block: object = None) -> Puzzle:
    return Puzzle(year, day)


def get_data(session: object = None, day: int | None = None, year: int | None = None, block: object = None) -> str:
    return Puzzle(year, day).input_data


def get_day_and_year() -> tuple[int, int]:
    return current_day(), most_recent_year()


def current_day() -> int:
    return Puzzle().day


def most_recent_year() -> int:
    return Puzzle().year


def submit(
    answer: object, part: object = None, day: object = None, year: object = None, *_: object, **__: object
) -> None:
    """Hand the answer to the runner as the script's, unless it is meant for another puzzle."""
    answer = _plain(answer)
    is_this_day = day is None or int(str(day)) == current.job.day
    is_this_year = year is None or int(str(year)) == current.job.year
    if is_this_day and is_this_year:
        private_input.on_submit(PARTS.get(str(part).lower(), 0), answer)
    print(f"aocd's submit sent nothing, as a run never sends. To send {answer}, use `aoc submit`.", file=sys.stderr)


def _plain(value: object) -> object:
    """Unwrap an array of one element, bytes and a whole number of any type, as aocd's `coerce` does."""
    numpy, decimal = sys.modules.get("numpy"), sys.modules.get("decimal")
    if numpy and isinstance(value, (numpy.ndarray, numpy.generic)) and value.size == 1:
        value = value.item()
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, complex) and value.imag == 0:
        value = value.real
    # A float stays one, so that the runner can tell whether it may have been rounded.
    if decimal and isinstance(value, decimal.Decimal) and value.is_finite():
        numerator, denominator = value.as_integer_ratio()
        if denominator == 1:
            return numerator
    return value


def __getattr__(name: str) -> object:
    if name == "AOC_TZ":
        return _site_time_zone()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _site_time_zone() -> tzinfo:
    from datetime import timedelta, timezone  # slow, and seldom wanted

    return timezone(timedelta(hours=-5))  # New York in December


def blocker(*args: object, **kwargs: object) -> None:
    """The input is here already, so there is nothing to wait for."""
