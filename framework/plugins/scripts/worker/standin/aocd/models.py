from __future__ import annotations

from . import utils
from ._worker import current, left_out, private_input
from .exceptions import AocdError
from .post import submit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

    from .examples import Example

__getattr__ = left_out(__name__)


class User:
    def __init__(self, token: str = "") -> None:
        self.token = token

    def __getattr__(self, name: str) -> object:
        return left_out("aocd.models.User")(name)


def default_user() -> User:
    return User()


class Puzzle:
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

        time = datetime(self.year, 12, self.day, tzinfo=utils.site_time_zone())
        return time.astimezone() if local else time

    def view(self) -> None:
        """Do nothing, as a run opens no browser."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("answer_a", "answer_b"):
            submit(value, name[-1], self.day, self.year)
        elif name == "answers" and isinstance(value, (tuple, list)):
            self.answer_a, self.answer_b = value
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> object:
        return left_out("aocd.models.Puzzle")(name)
