from __future__ import annotations

import sys

from ._worker import current

PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}


def submit(
    answer: object, part: object = None, day: object = None, year: object = None, *_: object, **__: object
) -> None:
    """The runner takes it for the script's answer, unless it is meant for another puzzle."""
    if all(
        given is None or int(str(given)) == now
        for given, now in ((day, current.job["day"]), (year, current.job["year"]))
    ):
        current.on_submit(PARTS.get(str(part).lower(), 0), answer)
    print(f"aocd's submit sent nothing for {answer}: use `aoc submit`.", file=sys.stderr)
