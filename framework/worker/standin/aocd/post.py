from __future__ import annotations

import sys

from ._worker import current, left_out

__getattr__ = left_out(__name__)

PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


def submit(
    answer: object, part: object = None, day: object = None, year: object = None, *_: object, **__: object
) -> None:
    """Hand the answer to the runner as the script's, unless it is meant for another puzzle."""
    is_this_day = day is None or int(str(day)) == current.job.day
    is_this_year = year is None or int(str(year)) == current.job.year
    if is_this_day and is_this_year:
        current.on_submit(PARTS.get(str(part).lower(), 0), answer)
    print(f"aocd's submit sent nothing, as a run never sends. To send {answer}, use `aoc submit`.", file=sys.stderr)
