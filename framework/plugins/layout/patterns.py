"""File patterns, such as "{year}/day{day}.py". A day matches with or without a leading zero."""

import glob
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import AocError
from ...puzzle import Puzzle

FIELD = r"(\{year\}|\{day\}|\{part\}|\*)"
GLOBS = {"{year}": "20[0-9][0-9]", "{day}": "[0-9]*", "{part}": "?*", "*": "*"}
PARTS = {"1": 1, "01": 1, "a": 1, "one": 1, "2": 2, "02": 2, "b": 2, "two": 2}
REGEXES = {
    "{year}": r"(?P<year>20\d\d)",
    "{day}": r"0?(?P<day>[1-9]\d?)",
    "{part}": f"(?P<part>(?i:{'|'.join(PARTS)}))",
}
REPEAT_REGEXES = {"{year}": "(?P=year)", "{day}": "0?(?P=day)", "{part}": "(?P=part)"}  # for a field's later uses
NOT_IN_NUMBER = r"(?:(?<!\d)|(?!\d))"  # a * takes no digit of a number beside it
NO_SOLVER = r"(?i)(?:^|[_.-])tests?[_.-]|^(?:__init__|conftest)\."  # what a * in a file's own name passes over


class Match(NamedTuple):
    puzzle: Puzzle
    name: str
    part: str  # as it is spelt, or ""
    wildcards: tuple[str, ...]  # what each * stands for

    @property
    def part_number(self) -> int:
        """Return 1 or 2, or 0 if the file is for both parts."""
        return PARTS.get(self.part.lower(), 0)


def checked_pattern(pattern: object, where: str, year: int | None, day: int | None = None) -> str:
    """Return the pattern in its usual form, or raise AocError. `year` and `day` stand in for a missing field."""
    if isinstance(pattern, str):
        pattern = pattern.replace("{day:02}", "{day}")
    if not isinstance(pattern, str) or ("{day}" not in pattern and not day):
        raise AocError(f"{where}: the pattern {pattern!r} needs {{day}} in it, where the day's number goes.")
    if stray := re.search(r"\{(?!(year|day|part)\})[^}]*\}?|\*\*", pattern):
        fields = "{year}, {day}, {part}, and * for any text within one name"
        raise AocError(f"{where}: {stray[0]} means nothing in {pattern!r}. A pattern may use {fields}.")
    if "{year}" not in pattern and year is None:
        raise AocError(f"{where}: the pattern {pattern!r} has no {{year}}, so add a line such as `year = 2021`.")
    return pattern.replace("\\", "/").removeprefix("./")


def match_pattern(pattern: str, name: str, year: int | None, day: int | None = None) -> Match | None:
    """Return what the pattern reads from a file's name. `year` and `day` stand in for a missing field."""
    found = _pattern_regex(pattern).fullmatch(name)
    if not found:
        return None
    if "*" in pattern.rpartition("/")[2] and re.search(NO_SOLVER, name.rpartition("/")[2]):
        return None
    groups = found.groupdict()
    puzzle = Puzzle(int(groups.get("year") or year or 0), int(groups.get("day") or day or 0))
    wildcards = tuple(text for key, text in groups.items() if key.startswith("wildcard"))
    return Match(puzzle, name, groups.get("part", ""), wildcards) if puzzle.exists else None


@cache
def _pattern_regex(pattern: str) -> re.Pattern[str]:
    pieces = re.split(FIELD, pattern)
    regex = ""
    for index, piece in enumerate(pieces):
        if piece == "*":
            regex += f"(?P<wildcard{index}>{NOT_IN_NUMBER}[^/]*?{NOT_IN_NUMBER})"
        elif piece in REGEXES:
            regex += REPEAT_REGEXES[piece] if piece in pieces[:index] else REGEXES[piece]
        else:
            regex += re.escape(piece)
    return re.compile(regex)


def matching_files(
    workspace: Path, pattern: str, year: int | None, only: int | None = None, day: int | None = None
) -> Iterator[Match]:
    """Yield each file that fits. `only` narrows the search to one year, and `day` to that one puzzle of `year`."""
    globs = dict(GLOBS)
    if only:
        globs["{year}"] = str(only)
    if day:
        globs["{day}"] = f"*{day}"
    wild = "".join(globs.get(piece) or glob.escape(piece) for piece in re.split(FIELD, pattern))
    for name in sorted(glob.glob(re.sub(r"\*+", "*", wild), root_dir=workspace)):
        found = match_pattern(pattern, name.replace("\\", "/"), year, day)
        if found and (day is None or found.puzzle == (year, day)):
            yield found


def spellings(pattern: str, puzzle: Puzzle) -> tuple[str, str]:
    """Return the puzzle's file name twice: with a leading zero in the day, and without."""
    dated = pattern.replace("{year}", str(puzzle.year))
    return dated.replace("{day}", f"{puzzle.day:02}"), dated.replace("{day}", str(puzzle.day))


def is_padded(workspace: Path, patterns: list[str], year: int | None, near: int) -> bool:
    """Return whether day 4 is written as 04. The first file that can tell decides, and the year `near` comes first."""
    for only in (near, None):
        for pattern in patterns:
            for found in matching_files(workspace, pattern, year, only):
                if found.puzzle.day < 10:
                    return f"0{found.puzzle.day}" in found.name.replace(str(found.puzzle.year), "")
    return True


def file_in_pattern(workspace: Path, pattern: str, puzzle: Puzzle, solvers: list[str], year: int | None) -> Path | None:
    """Return the path of the puzzle's file, or None if the path needs a folder with a title and there is none.

    A missing file is padded as its folder is, or else as the files of `pattern` or of the patterns `solvers` are.
    """
    if "*" in pattern:
        folder, _, name = pattern.rpartition("/")
        if "{day}" not in folder:
            return None
        existing = [
            found.name for found in matching_files(workspace, folder, year, puzzle.year) if found.puzzle == puzzle
        ]
        if not existing:
            return None
        pattern = f"{existing[0]}/{name}"
    padded, bare = (workspace / name for name in spellings(pattern, puzzle))
    if padded == bare or padded.exists():
        return padded
    if bare.exists() or (bare.parent.exists() and not padded.parent.exists()):
        return bare
    if padded.parent != bare.parent and padded.parent.exists():
        return padded
    return padded if is_padded(workspace, [pattern, *solvers], year, puzzle.year) else bare
