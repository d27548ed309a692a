"""Trebuchet?!

Spelled digits may share a letter, as in "twone". A lookahead consumes nothing, so it finds a digit at every position.
"""

import re

NUMERALS = {str(digit): digit for digit in range(10)}
WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}

Document = dict[int, list[str]]  # the digits of each line, as they are written, by the line's number


def parse(text: str) -> Document:
    pattern = re.compile(f"(?=({'|'.join(NUMERALS | WORDS)}))")
    document = {at: pattern.findall(line) for at, line in enumerate(text.split("\n"), 1) if line.strip()}
    if not document:
        raise ValueError("the input is empty")
    for at, found in document.items():
        if not found:
            raise ValueError(f"line {at} has no digit")
    return document


def calibration(document: Document, values: dict[str, int]) -> int:
    total = 0
    for at, found in document.items():
        digits = [values[digit] for digit in found if digit in values]
        if not digits:  # not for parse to refuse, since part 2 can read such a line
            raise ValueError(f"line {at} has only spelled digits, which part 1 does not count")
        total += 10 * digits[0] + digits[-1]
    return total


def part1(document: Document) -> int:
    return calibration(document, NUMERALS)


def part2(document: Document) -> int:
    return calibration(document, NUMERALS | WORDS)
