"""Secret Entrance

Unroll the dial onto the number line, where zero is every multiple of 100. Floor division then counts the zeros that a
turn passes without clicking through them. The parts share the walk, so this day is one `solve` that yields both.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

SIZE, START = 100, 50


def parse(text: str) -> list[int]:
    """The turns, negative to the left."""
    turns = []
    for at, line in enumerate(text.split("\n"), 1):
        if turn := re.fullmatch(r"([LR])(\d+)", line.strip()):
            turns.append(int(turn[2]) if turn[1] == "R" else -int(turn[2]))
        elif line.strip():
            raise ValueError(f"line {at} is not a turn, such as L12")
    if not turns:
        raise ValueError("the input is empty")
    return turns


def zeros_passed(start: int, end: int) -> int:
    """Counts the end and not the start. A turn to the left is its mirror image."""
    return end // SIZE - start // SIZE if start <= end else zeros_passed(-start, -end)


def solve(turns: list[int]) -> Iterator[int]:
    stops = list(accumulate(turns, initial=START))
    yield sum(stop % SIZE == 0 for stop in stops)
    yield sum(zeros_passed(start, end) for start, end in pairwise(stops))
