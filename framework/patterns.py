"""The file patterns of aoc.toml, such as "{year}/day{day}.py". A day matches with or without a leading zero."""

import glob
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .errors import AocError
from .puzzle import Puzzle

FIELD = r"(\{year\}|\{day\}|\{part\}|\*)"
GLOBS = {"{year}": "20[0-9][0-9]", "{day}": "[0-9]*", "{part}": "?*", "*": "*"}
PARTS = {"1": 1, "01": 1, "a": 1, "one": 1, "2": 2, "02": 2, "b": 2, "two": 2}
NO_SOLVER = r"(?i)(?:^|[_.-])tests?[_.-]|^(?:__init__|conftest)\."  # what a * in a file's own name passes over


class Match(NamedTuple):
    puzzle: Puzzle
    name: str
    part: str  # as it is spelt, or ""
    stars: tuple[str, ...]  # what each * stands for


def checked(pattern: object, year: int | None, day: int | None = None) -> str:
    """Return the pattern in its usual form, or raise AocError. `year` and `day` stand in for a missing field."""
    if not isinstance(pattern, str) or ("{day}" not in (pattern := pattern.replace("{day:02}", "{day}")) and not day):
        raise AocError(f"aoc.toml: the pattern {pattern!r} needs {{day}} in it.")
    if stray := re.search(r"\{(?!(year|day|part)\})[^}]*\}?|\*\*", pattern):
        fields = "{year}, {day}, {part} and a * within one name"
        raise AocError(f"aoc.toml: {stray[0]} means nothing in {pattern!r}: a pattern has only {fields}.")
    if "{year}" not in pattern and year is None:
        raise AocError(f"aoc.toml: the pattern {pattern!r} has no {{year}}, so add a line such as `year = 2021`.")
    return pattern.replace("\\", "/").removeprefix("./")


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    fields = {
        "{year}": [r"(?P<year>20\d\d)", "(?P=year)"],
        "{day}": [r"0?(?P<day>[1-9]\d?)", "0?(?P=day)"],
        "{part}": [f"(?P<part>(?i:{'|'.join(PARTS)}))", "(?P=part)"],
    }
    pieces = []
    for index, piece in enumerate(split := re.split(FIELD, pattern)):
        if piece == "*":  # it takes no digit of a number beside it
            pieces.append(rf"(?P<star{index}>(?:(?<!\d)|(?!\d))[^/]*?(?:(?<!\d)|(?!\d)))")
        else:
            pieces.append(fields[piece][piece in split[:index]] if piece in fields else re.escape(piece))
    return re.compile("".join(pieces))


def match(pattern: str, name: str, year: int | None, day: int | None = None) -> Match | None:
    """Return what the pattern reads from a file's name. `year` and `day` stand in for a missing field."""
    found = _regex(pattern).fullmatch(name)
    if not found or ("*" in pattern.rpartition("/")[2] and re.search(NO_SOLVER, name.rpartition("/")[2])):
        return None
    groups = found.groupdict()
    puzzle = Puzzle(int(groups.get("year") or year or 0), int(groups.get("day") or day or 0))
    stars = tuple(text for key, text in groups.items() if key.startswith("star"))
    return Match(puzzle, name, groups.get("part", ""), stars) if puzzle.exists else None


def matches(
    workspace: Path, pattern: str, year: int | None, only: int | None = None, day: int | None = None
) -> Iterator[Match]:
    """Yield each file that fits. `only` narrows the search to one year, and `day` to that one puzzle of `year`."""
    globs = GLOBS | ({"{year}": str(only)} if only else {})
    wild = "".join(globs.get(piece) or glob.escape(piece) for piece in re.split(FIELD, pattern))
    for name in sorted(glob.glob(re.sub(r"\*+", "*", wild), root_dir=workspace)):
        found = match(pattern, name.replace("\\", "/"), year, day)
        if found and (day is None or found.puzzle == (year, day)):
            yield found


def spellings(pattern: str, puzzle: Puzzle) -> tuple[str, str]:
    """The name with the day padded, and bare."""
    dated = pattern.replace("{year}", str(puzzle.year))
    return dated.replace("{day}", f"{puzzle.day:02}"), dated.replace("{day}", str(puzzle.day))


def is_padded(workspace: Path, models: list[str], year: int | None, near: int) -> bool:
    """Do the files of the first of these patterns that can tell write day 4 as 04? The year `near` counts first."""
    for only in (near, None):
        for model in models:
            for found in matches(workspace, model, year, only):
                if found.puzzle.day < 10:
                    return f"0{found.puzzle.day}" in found.name.replace(str(found.puzzle.year), "")
    return True


def place(workspace: Path, pattern: str, puzzle: Puzzle, solvers: list[str], year: int | None) -> Path | None:
    """The puzzle's file. One that is missing is padded as its folder is, else as its neighbours or the solvers are."""
    if "*" in pattern:  # its folder has a title in its name, so that must be there
        folder, _, name = pattern.rpartition("/")
        found = (each.name for each in matches(workspace, folder, year, puzzle.year) if each.puzzle == puzzle)
        if "{day}" not in folder or (there := next(found, None)) is None:
            return None
        pattern = f"{there}/{name}"
    padded, bare = (workspace / name for name in spellings(pattern, puzzle))
    if padded == bare or padded.exists():
        return padded
    if bare.exists() or (bare.parent.exists() and not padded.parent.exists()):
        return bare
    if padded.parent != bare.parent and padded.parent.exists():
        return padded
    return padded if is_padded(workspace, [pattern, *solvers], year, puzzle.year) else bare
