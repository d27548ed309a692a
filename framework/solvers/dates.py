"""Dates as they are typed: `2021`, `2021 4`, `2021/4`, `2021 1-5 9`, and `4` where the year goes without saying."""

import re
from pathlib import Path

from ..errors import UsageError
from ..puzzle import YEARS, Puzzle, puzzle_of, year_of


def lacks_year(words: list[str]) -> bool:
    """`4 2021` has one, in the wrong place."""
    return bool(words) and all(re.fullmatch(r"[0-9]{1,2}(?:[-, ][0-9]{1,2})*", word) for word in words)


def is_date(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9/, -]*", word))


def year_of_folder(folder: Path, workspace: Path | None) -> int | None:
    """The year in the nearest name that has one. The workspace's own name, and those above it, do not count."""
    inside = workspace and folder.is_relative_to(workspace)
    names = folder.relative_to(workspace).parts if workspace and inside else () if workspace else [folder.name]
    years = (int(year) for name in reversed(names) for year in re.findall(r"(?<![0-9])20[0-9]{2}(?![0-9])", name))
    return next((year for year in years if year in YEARS), None)


def parse_dates(words: list[str]) -> list[Puzzle]:
    """The puzzles of `YEAR [DAY | FIRST-LAST]...`, in calendar order."""
    first, *days = " ".join(words).replace(",", " ").replace("/", " ").split() or [""]
    if not re.fullmatch(r"[0-9]{1,9}", first):
        raise UsageError(f"{first!r} is not a year. Give the year and then the day, as in `2021 4`.")
    year = int(first)
    if not days:
        return year_of(year)
    puzzles: set[Puzzle] = set()
    for word in days:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise UsageError(f"{word!r} is not a day, such as 4, or a range of days, such as 1-5.")
        start, end = puzzle_of(year, int(span[1])), puzzle_of(year, int(span[2] or span[1]))
        puzzles.update(Puzzle(year, day) for day in range(start.day, end.day + 1))
    return sorted(puzzles)


def parse_date(words: list[str]) -> Puzzle:
    puzzle, *others = parse_dates(words)
    if others:
        raise UsageError("Give one year and one day, as in `2021 4`.")
    return puzzle
