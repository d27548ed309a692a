"""The patterns that one file's path may follow. Which is right shows only among its neighbours."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..puzzle import YEARS

PART = r"(?:0?[12]|a|b|one|two)"
NAMED_PART = rf"(?i)(?:(?<![a-z])(?:p|pt|star)|part)[ _.-]?({PART})(?![a-z\d])"
# With no word to say so, only the end of the name can be a part, and only where a day comes before it.
LAST_PART = rf"(?i)(?:\d[ _.-]|\d(?=[ab])|\d.*/(?!d(?:ay)?[_-]?\d)(?:[a-z_-]*(?=\d)|(?:[a-z]+[_-])?))({PART})\.\w+$"
BOTH_PARTS = r"(?i)(?:parts?|(?<![a-z])p)[ _-]?(1[ _&+-]*(?:and)?[ _-]*(?:part|p)?2)(?!\d)"
SHORT_YEAR = r"(?i)(?:(?<![a-z])(?:aoc|advent|code|year|y)[ _-]?|^)(1[5-9]|2\d)(?=/|[ _-]\D*\d)"
IN_TITLE = r"(?:(?![ _.-]*(?:[Pp]art|[Pp])?[ _-]?\{part\})[^/{])"
TITLE = rf"(\{{day\}}[ _.:-]+){IN_TITLE}*[^\W\d_]{IN_TITLE}*"


class Guess(NamedTuple):
    pattern: str
    year: int | None  # where the pattern has no {year}


def guesses(name: str, year: int | None) -> Iterator[Guess]:
    """`year` is for a path that holds none."""
    if re.search(r"[{}*]", name):
        return
    text, year = _with_year(name, year)
    if year is None and "{year}" not in text:
        return
    if both := re.search(BOTH_PARTS, text):
        text = _replaced(text, both, _hidden(both[1]))
    named = [] if both else [*re.finditer(NAMED_PART, text)][-1:]
    parts = [_replaced(text, found, "{part}") for found in named or re.finditer(LAST_PART, text)]
    dated = [pattern for each in parts for pattern in _with_day(each)]
    for pattern in dated + ([] if dated and named else list(_with_day(text))):
        for variant in dict.fromkeys(_with_titles(pattern)):
            yield Guess(_restored(variant), year)


def _with_year(name: str, year: int | None) -> tuple[str, int | None]:
    if years := [text for text in re.findall(r"(?<!\d)20\d\d(?=\d\d(?!\d)|(?!\d))", name) if int(text) in YEARS]:
        return re.sub(rf"(?<!\d){years[-1]}", "{year}", name), None
    short = re.search(SHORT_YEAR, name)
    if short and re.search(r"\d", name[short.end() :]) and (short.start(1) > 0 or year is None):
        return _replaced(name, short, _hidden(short[1])), 2000 + int(short[1])
    return name, year


def _hidden(text: str) -> str:
    """With its digits out of the way, in Unicode's private range, since they are neither the day nor the part."""
    return re.sub("[0-9]", lambda digit: chr(0xE000 + int(digit[0])), text)


def _restored(text: str) -> str:
    return text.translate({0xE000 + digit: str(digit) for digit in range(10)})


def _replaced(text: str, found: re.Match[str], field: str) -> str:
    return text[: found.start(1)] + field + text[found.end(1) :]


def _with_day(text: str) -> Iterator[str]:
    """A number after the word `day` is the day. Otherwise each may be, and one name holds it just once."""
    numbers = re.findall(r"(?i)(?:day|(?<![a-z])d)[ _-]?(\d\d?)(?!\d)", text) or re.findall(r"(?<!\d)\d\d?(?!\d)", text)
    text = re.sub(r"(?i)(week[ _-]?)\d+(?=/)", r"\1*", text)
    for day in dict.fromkeys(map(int, numbers)):
        names = [re.sub(rf"(?<!\d)0?{day}(?!\d)", "{day}", name, count=1) for name in text.split("/")]
        # Folders such as 01-05 group the days.
        first = next(at for at, name in enumerate(names) if "{day}" in name)
        yield "/".join(re.sub(r"\d.*", "*", name) if at < first else name for at, name in enumerate(names))


def _with_titles(pattern: str) -> Iterator[str]:
    """As it is, with a * for titles in its folders, and with one in its own name too."""
    folders, slash, file = pattern.rpartition("/")
    stem, dot, suffix = file.rpartition(".") if "." in file else (file, "", "")
    yield pattern
    folders = re.sub(TITLE, r"\1*", folders)
    yield folders + slash + file
    stem = re.sub(TITLE, r"\1*", stem) if "{" in stem else "*"
    yield folders + slash + stem + dot + suffix
