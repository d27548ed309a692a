"""Say how the real input differs in kind from the examples. That it is bigger is no difference.

Each measure yields the traits of a text. A difference is a trait of the real input that no example has.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MOST_CHARACTERS = 2**18  # of the input that are compared; the site's inputs are smaller
INSTANCE_WIDTH = 32
MOST_LISTED = 8  # characters or words in one difference
FEW = 16  # so many letters, words, shapes or blocks may each have a meaning, and more are only a list
LONGEST_SHAPE = 64  # characters
NUMBER = r"(?:(?<![\w)\]])-)?\b[0-9]{1,20}\b"  # the dash in `2-4` is no sign, and a longer run is a row or a code
WORD = r"\b[^\W\d_]{2,16}\b"


class Trait(NamedTuple):
    kind: str  # such as "the characters {}"
    detail: str  # such as the character
    line: int  # from 0
    column: int = 0
    remark: str = ""


def differences(examples: Sequence[str], real: str) -> list[str]:
    """Return a line for each kind of difference, with one instance of it. The most telling come first."""
    lines = real[:MOST_CHARACTERS].split("\n")
    if len(real) > MOST_CHARACTERS and len(lines) > 1:
        lines.pop()  # it is cut
    found = []
    for measure in (_characters, _numbers, _repeats, _words, _shapes, _layout):
        known = {(trait.kind, trait.detail) for example in examples for trait in measure(example.split("\n"))}
        kinds: dict[str, dict[str, Trait]] = {}
        for trait in measure(lines):
            kinds.setdefault(trait.kind, {}).setdefault(trait.detail, trait)
        for traits in kinds.values():
            new = [trait for trait in traits.values() if (trait.kind, trait.detail) not in known]
            if new and len(traits) <= FEW:
                found.append(_described(new, lines))
    return found


def _described(traits: list[Trait], lines: list[str]) -> str:
    """Return a difference with its first instance, as in `negative numbers    line 318: -77,5`."""
    listed = " ".join(trait.detail for trait in traits[:MOST_LISTED]) + (" ..." if len(traits) > MOST_LISTED else "")
    first = traits[0]
    line = lines[first.line]
    start = max(min(first.column - INSTANCE_WIDTH // 3, len(line) - INSTANCE_WIDTH), 0)
    end = start + INSTANCE_WIDTH
    instance = ("..." if start else "") + line[start:end] + ("..." if end < len(line) else "")
    return f"{first.kind.format(listed):<20}  line {first.line + 1}{first.remark}: {instance or '(blank)'}"


def _matches(pattern: str, lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yield the text, the line and the column of each match."""
    for index, line in enumerate(lines):
        for found in re.finditer(pattern, line):
            yield found[0], index, found.start()


def _characters(lines: list[str]) -> Iterator[Trait]:
    for text, line, column in _matches(rf"{NUMBER}|\D", lines):
        if not text[-1].isdigit():
            yield Trait("the letters {}" if text.isalpha() else "the characters {}", repr(text), line, column)


def _numbers(lines: list[str]) -> Iterator[Trait]:
    for number, line, column in _matches(NUMBER, lines):
        if number.startswith("-"):
            yield Trait("negative numbers", "", line, column)
        if number == "0":
            yield Trait("the number 0", "", line, column)
        for digits in range(2, len(number.lstrip("-")) + 1):
            yield Trait("longer numbers", str(min(digits, FEW)), line, column)


def _repeats(lines: list[str]) -> Iterator[Trait]:
    """Yield each repeated line. In a text of one line, yield each repeated number."""
    seen: dict[str, int] = {}
    for value, line, column in _matches(".+" if len(lines) > 1 else NUMBER, lines):
        if value in seen:
            remark = f" has {value} twice" if seen[value] == line else f" repeats line {seen[value] + 1}"
            yield Trait("repeated values", "", line, column, remark)
        seen.setdefault(value, line)


def _words(lines: list[str]) -> Iterator[Trait]:
    for word, line, column in _matches(WORD, lines):
        yield Trait("the words {}", word, line, column)


def _shapes(lines: list[str]) -> Iterator[Trait]:
    """Yield the form of each short line, such as `a 9,9` for `move -77,5`."""
    for index, line in enumerate(lines):
        shape = re.sub(r"[^\W\d]\w*", "a", re.sub(NUMBER, "9", line.strip()))
        shape = re.sub(r"(.)\1+", r"\1", shape)  # a longer run of one character is no news
        if 0 < len(shape) <= LONGEST_SHAPE:
            yield Trait("another shape of line", shape, index)


def _layout(lines: list[str]) -> Iterator[Trait]:
    """Yield a second line, each blank line by its count, and the size of a grid that is not square."""
    if len(lines) > 1:
        yield Trait("more than one line", "", 1)
    blanks = [index for index, line in enumerate(lines) if not line]
    for count, index in enumerate(blanks):
        yield Trait("more blank lines", str(count), index)
    height, width = len(lines), len(lines[0])
    if height != width and min(height, width) > 4 and all(len(line) == width and " " not in line for line in lines):
        yield Trait("a grid that is not square", "", 0, remark=f" begins {height} rows of {width}")
