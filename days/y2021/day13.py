"""Transparent Origami

Keep the dots in a set, so that those which a fold lays on each other merge by themselves. Part 2 returns the picture,
and the runner reads its letters.
"""

import re
from functools import reduce

Dots = set[tuple[int, int]]
Fold = tuple[str, int]


def parse(text: str) -> tuple[Dots, list[Fold]]:
    dots, folds = set(), []
    for at, line in enumerate(text.split("\n"), 1):
        if dot := re.fullmatch(r"(\d+),\s*(\d+)", line.strip()):
            dots.add((int(dot[1]), int(dot[2])))
        elif crease := re.fullmatch(r"fold along ([xy])=(\d+)", line.strip()):
            folds.append((crease[1], int(crease[2])))
        elif line.strip():
            raise ValueError(f"line {at} is neither a dot nor a fold")
    if not (dots and folds):
        raise ValueError("expected dots, and then folds")
    return dots, folds


def fold(dots: Dots, along: Fold) -> Dots:
    axis, crease = along
    if axis == "x":
        return {(crease - abs(x - crease), y) for x, y in dots}
    return {(x, crease - abs(y - crease)) for x, y in dots}


def part1(manual: tuple[Dots, list[Fold]]) -> int:
    dots, folds = manual
    return len(fold(dots, folds[0]))


def part2(manual: tuple[Dots, list[Fold]]) -> str:
    dots = reduce(fold, manual[1], manual[0])
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*dots))
    return "\n".join("".join("#" if (x, y) in dots else "." for x in columns) for y in rows)
