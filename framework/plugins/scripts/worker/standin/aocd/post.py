from __future__ import annotations

import sys

from ._worker import current, left_out, private_input

__getattr__ = left_out(__name__)

PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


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
