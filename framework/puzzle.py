"""The calendar: which puzzles exist, and when each opens."""

import re
import time
from collections.abc import Container
from datetime import UTC, datetime
from typing import NamedTuple

from .errors import AocError, UsageError

YEARS = range(2015, 2100)
DAY_SECONDS = 86_400
HEADING = r"(?i)[\s#=*-]*day\s+\d+\s*:\s*(?P<title>.+?)(?:\s+[=*-]{2,})?\s*"


class Puzzle(NamedTuple):
    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year} day {self.day}"

    @property
    def args(self) -> str:
        """The puzzle as it is typed on the command line."""
        return f"{self.year} {self.day}"

    @property
    def url(self) -> str:
        return f"https://adventofcode.com/{self.year}/day/{self.day}"

    @property
    def parts(self) -> tuple[int, ...]:
        return (1,) if self.day == days_in(self.year) else (1, 2)

    @property
    def opens(self) -> int:
        """The Unix time at which the puzzle opens: midnight in New York."""
        return int(datetime(self.year, 12, self.day, 5, tzinfo=UTC).timestamp())

    @property
    def exists(self) -> bool:
        return self.year in YEARS and 1 <= self.day <= days_in(self.year)

    @property
    def locked(self) -> bool:
        return time.time() < self.opens

    @property
    def opening(self) -> str:
        """The message that says when a locked puzzle opens."""
        when = time.strftime("%a %d %b %Y at %H:%M %Z", time.localtime(self.opens))
        return f"{self} is still locked: it opens on {when}."

    def first_open(self, won: Container[int]) -> int | None:
        """Return the first part that is not won, if any."""
        return next((part for part in self.parts if part not in won), None)

    def require_open(self) -> None:
        if self.locked:
            raise UsageError(self.opening)

    def require_part(self, part: int | None) -> None:
        if part not in (None, 1, 2):
            raise UsageError(f"A part is 1 or 2, not {part!r}.")
        if part and part not in self.parts:
            raise UsageError(f"{self} is the year's last day, which has only part 1 to solve.")


def days_in(year: int) -> int:
    return 25 if year < 2025 else 12


def year_of(year: int) -> list[Puzzle]:
    """Return the puzzles of a year, or raise UsageError."""
    if year not in YEARS:
        raise UsageError(f"{year} is not in the calendar: give a year from 2015 on, then the day, as in `2021 4`.")
    return [Puzzle(year, day) for day in range(1, days_in(year) + 1)]


def puzzle_of(year: int, day: int) -> Puzzle:
    if Puzzle(year, day) not in year_of(year):
        raise UsageError(f"{year} day {day} is not in the calendar: {year} has days 1 to {days_in(year)}.")
    return Puzzle(year, day)


def latest() -> Puzzle:
    """Return the puzzle that opened last."""
    year = time.gmtime(time.time()).tm_year
    if Puzzle(YEARS[0], 1).locked or year not in YEARS:
        raise AocError(f"This computer's clock says {year}, which cannot be right. Set the clock, and try again.")
    puzzles = (puzzle for event in range(YEARS[0], year + 1) for puzzle in year_of(event))
    return max(puzzle for puzzle in puzzles if not puzzle.locked)


def after(puzzle: Puzzle) -> Puzzle:
    following = Puzzle(puzzle.year, puzzle.day + 1)
    return following if following.exists else Puzzle(puzzle.year + 1, 1)


def title_in(line: str) -> str:
    """Return `Report Repair` for `--- Day 1: Report Repair ---`, and any other line as it is."""
    heading = re.fullmatch(HEADING, line) if ":" in line and len(line) < 200 else None
    return heading["title"] if heading else line
