from __future__ import annotations

from ._worker import left_out
from .models import Puzzle

__getattr__ = left_out(__name__)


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
