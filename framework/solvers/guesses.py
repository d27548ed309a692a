"""Guess the patterns that one file's path may follow. The survey then compares the guesses for all the files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..puzzle import YEARS

PART = r"(?:0?[12]|a|b|one|two)"
NAMED_PART = rf"(?i)(?:(?<![a-z])(?:p|pt|star)|part)[ _.-]?({PART})(?![a-z\d])"  # day4_part2.py
# With no word such as "part", only the end of the name can be a part, and only after a day: day4b.py.
LAST_PART = rf"(?i)(?:\d[ _.-]|\d(?=[ab])|\d.*/(?!d(?:ay)?[_-]?\d)(?:[a-z_-]*(?=\d)|(?:[a-z]+[_-])?))({PART})\.\w+$"
BOTH_PARTS = r"(?i)(?:parts?|(?<![a-z])p)[ _-]?(1[ _&+-]*(?:and)?[ _-]*(?:part|p)?2)(?!\d)"  # part1and2.py
SHORT_YEAR = r"(?i)(?:(?<![a-z])(?:aoc|advent|code|year|y)[ _-]?|^)(1[5-9]|2\d)(?=/|[ _-]\D*\d)"  # aoc21/4.py
IN_TITLE = r"(?:(?![ _.-]*(?:[Pp]art|[Pp])?[ _-]?\{part\})[^/{])"
TITLE = rf"(\{{day\}}[ _.:-]+){IN_TITLE}*[^\W\d_]{IN_TITLE}*"  # {day}_giant_squid
HIDDEN_ZERO = 0xE000  # the start of Unicode's private range


class Guess(NamedTuple):
    pattern: str
    year: int | None  # where the pattern has no {year}


def guesses(name: str, year: int | None) -> Iterator[Guess]:
    """Yield the patterns that a path may follow. `year` is for a path that holds none."""
    if re.search(r"[{}*]", name):
        return
    text, year = _with_year(name, year)
    if year is None and "{year}" not in text:
        return
    named_parts = []
    if both := re.search(BOTH_PARTS, text):
        text = _replace_group(text, both, _hide_digits(both[1]))
    else:
        named_parts = list(re.finditer(NAMED_PART, text))
    parts = named_parts[-1:] or list(re.finditer(LAST_PART, text))
    patterns = [pattern for part in parts for pattern in _with_day(_replace_group(text, part, "{part}"))]
    if not (named_parts and patterns):  # what looks like a part may be none
        patterns += _with_day(text)
    for pattern in patterns:
        for variant in dict.fromkeys(_with_titles(pattern)):
            yield Guess(_restore_digits(variant), year)


def _with_year(name: str, year: int | None) -> tuple[str, int | None]:
    """Return the path with {year} for its year, and None. If it has no full year, return the year to assume."""
    if years := [text for text in re.findall(r"(?<!\d)20\d\d(?=\d\d(?!\d)|(?!\d))", name) if int(text) in YEARS]:
        return re.sub(rf"(?<!\d){years[-1]}", "{year}", name), None
    short = re.search(SHORT_YEAR, name)
    if short and re.search(r"\d", name[short.end() :]) and (short.start(1) > 0 or year is None):
        return _replace_group(name, short, _hide_digits(short[1])), 2000 + int(short[1])
    return name, year


def _with_day(text: str) -> Iterator[str]:
    """Yield the path with {day} for each number that may be the day. A number after the word `day` is preferred."""
    numbers = re.findall(r"(?i)(?:day|(?<![a-z])d)[ _-]?(\d\d?)(?!\d)", text) or re.findall(r"(?<!\d)\d\d?(?!\d)", text)
    text = re.sub(r"(?i)(week[ _-]?)\d+(?=/)", r"\1*", text)
    for day in dict.fromkeys(map(int, numbers)):
        names = [re.sub(rf"(?<!\d)0?{day}(?!\d)", "{day}", name, count=1) for name in text.split("/")]
        first = next(index for index, name in enumerate(names) if "{day}" in name)
        groups = [re.sub(r"\d.*", "*", name) for name in names[:first]]  # folders such as 01-05 group the days
        yield "/".join(groups + names[first:])


def _with_titles(pattern: str) -> Iterator[str]:
    """Yield the pattern as it is, then with a * for a title in its folders, then with a * in its file name too."""
    folders, slash, file = pattern.rpartition("/")
    stem, dot, suffix = file.rpartition(".") if "." in file else (file, "", "")
    yield pattern
    folders = re.sub(TITLE, r"\1*", folders)
    yield folders + slash + file
    stem = re.sub(TITLE, r"\1*", stem) if "{" in stem else "*"
    yield folders + slash + stem + dot + suffix


def _replace_group(text: str, found: re.Match[str], replacement: str) -> str:
    return text[: found.start(1)] + replacement + text[found.end(1) :]


def _hide_digits(text: str) -> str:
    """Return the text with stand-ins for its digits, so that they are not taken for a day or a part."""
    return re.sub("[0-9]", lambda digit: chr(HIDDEN_ZERO + int(digit[0])), text)


def _restore_digits(text: str) -> str:
    return text.translate({HIDDEN_ZERO + digit: str(digit) for digit in range(10)})
