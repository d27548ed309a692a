"""Rocket fuel"""


def parse(text: str) -> list[int]:
    return [int(line) for line in text.split()]


def fuel(mass: int) -> int:
    return max(mass // 3 - 2, 0)


def part1(masses: list[int]) -> int:
    return sum(map(fuel, masses))


def part2(masses: list[int]) -> int:
    """Fuel has mass too."""
    fuels = [fuel(mass) for mass in masses if mass]
    return sum(fuels) + part2(fuels) if fuels else 0
