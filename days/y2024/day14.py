"""Restroom Redoubt

The two axes are independent: x repeats every `width` steps and y every `height`. The picture is where the robots bunch
up on both, so find the tightest step of each axis alone, and then the first step that agrees with the two.

The examples use a smaller room, which their `params` pass in.
"""

import re
from collections import Counter
from math import prod

Axis = list[tuple[int, int]]  # each robot's position and velocity along it


def parse(text: str) -> tuple[Axis, Axis]:
    xs, ys = [], []
    for at, line in enumerate(text.split("\n"), 1):
        if robot := re.fullmatch(r"p=(\d+),(\d+)\s+v=(-?\d+),(-?\d+)", line.strip()):
            x, y, dx, dy = map(int, robot.groups())
            xs.append((x, dx))
            ys.append((y, dy))
        elif line.strip():
            raise ValueError(f"line {at} is not a robot")
    if not xs:
        raise ValueError("the input is empty")
    return xs, ys


def positions(axis: Axis, length: int, step: int) -> list[int]:
    return [(start + velocity * step) % length for start, velocity in axis]


def spread(values: list[int]) -> int:
    """The variance, scaled to stay an integer."""
    return len(values) * sum(value * value for value in values) - sum(values) ** 2


def tightest(axis: Axis, length: int) -> int:
    return min(range(length), key=lambda step: spread(positions(axis, length, step)))


def part1(robots: tuple[Axis, Axis], width: int = 101, height: int = 103) -> int:
    places = zip(positions(robots[0], width, 100), positions(robots[1], height, 100))
    mid_x, mid_y = width // 2, height // 2
    quadrants = Counter((x < mid_x, y < mid_y) for x, y in places if x != mid_x and y != mid_y)
    return prod(quadrants[left, top] for left in (True, False) for top in (True, False))


def part2(robots: tuple[Axis, Axis], width: int = 101, height: int = 103) -> int:
    x_step, y_step = tightest(robots[0], width), tightest(robots[1], height)
    return next(step for step in range(x_step, width * height, width) if step % height == y_step)
