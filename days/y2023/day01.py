"""Trebuchet?!

Spelled digits may share a letter, as in "twone". A lookahead consumes nothing, so it finds a digit at every position.
"""

import re

NUMERALS = {str(digit): digit for digit in range(10)}
WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}


def parse(text: str) -> list[str]:
    if not text.strip():
        raise ValueError("the input is empty")
    return text.split()


def calibration(lines: list[str], digits: dict[str, int]) -> int:
    pattern = re.compile(f"(?=({'|'.join(digits)}))")
    total = 0
    for line in lines:
        found = pattern.findall(line)
        if not found:
            raise ValueError(f"{line[:40]!r} has no digit")
        total += 10 * digits[found[0]] + digits[found[-1]]
    return total


def part1(lines: list[str]) -> int:
    return calibration(lines, NUMERALS)


def part2(lines: list[str]) -> int:
    return calibration(lines, NUMERALS | WORDS)
