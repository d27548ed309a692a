"""Tell from a name whether a file is an input or an example, as `aoc init` does too."""

from __future__ import annotations

import os
from itertools import groupby

SUFFIXES = ("", ".txt", ".in", ".input", ".inp", ".dat", ".data", ".csv", ".text")
# These are removed from a word in this order, so longer words come first.
INPUT_WORDS = "advent inputs input puzzle problem actual data real full file text year aoc day inp raw my in"
INITIALS = ("d", "i", "p", "q", "y")
EXAMPLE_WORDS = ("test", "example", "exemple", "sample", "demo", "small", "dummy", "practice")
SHORT_EXAMPLE_WORDS = ("ex", "eg", "e", "t", "tst", "toy", "mini", "tiny", "short", "samp")
OUTPUT_WORDS = ("answer", "answers", "output", "outputs", "out", "expected", "result", "results")


def words(name: str) -> list[str]:
    """Return the name's runs of letters and its runs of digits, in lower case."""
    runs = groupby(name.lower(), lambda char: (char.isalpha(), char.isdecimal()))
    return ["".join(run) for (is_letter, is_digit), run in runs if is_letter or is_digit]


def is_example(name: str) -> bool:
    return any(word in SHORT_EXAMPLE_WORDS or any(sign in word for sign in EXAMPLE_WORDS) for word in words(name))


def says_input(name: str) -> bool:
    """Return whether the name has the very word for an input in it, as `input.txt` and `4.in` do."""
    return not {"input", "inputs", "in"}.isdisjoint(words(name))


def is_input(name: str, year: int, day: int, script: str = "") -> bool:
    """Return whether a file is named like this puzzle's input. An input may also be named after the script.

    `name` includes the folders that set the file apart from the script.
    """
    folders, file = os.path.split(name)
    stem, suffix = os.path.splitext(file.lower())
    dated = suffix[1:].isdecimal()  # as in input.04
    if is_example(name) or not (suffix in SUFFIXES or dated) or any(word in OUTPUT_WORDS for word in words(folders)):
        return False
    if stem == os.path.splitext(os.path.basename(script).lower())[0] and suffix:
        return True
    own = words(file if dated else stem)
    if any(int(word) not in _dates(year, day) for word in [*own, *words(folders)] if word.isdecimal()):
        return False
    if not all(word.isdecimal() or _is_made_of_input_words(word) for word in own):
        return False
    if suffix:
        return bool(own)
    # With no suffix, `inputs` or `2021` would be a folder.
    return any(word in ("input", "in") or (word.isdecimal() and int(word) != year) for word in own)


def _dates(year: int, day: int) -> set[int]:
    """Return the numbers that may stand for this puzzle in a name."""
    return {day, year, year % 100, year * 100 + day, year % 100 * 100 + day}


def _is_made_of_input_words(word: str) -> bool:
    for known in INPUT_WORDS.split():
        word = word.replace(known, "")
    return not word or word in INITIALS
