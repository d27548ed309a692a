"""The file patterns of aoc.toml, such as "{year}/day{day}.py". A day matches with or without a leading zero."""

import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import AocError
from ..puzzle import Puzzle


def checked(pattern: object, year: int | None) -> str:
    if not isinstance(pattern, str) or "{day}" not in pattern:
        raise AocError(f"aoc.toml: the pattern {pattern!r} needs {{day}} in it.")
    if stray := re.search(r"\{(?!(year|day)\})[^}]*\}?|\*", pattern):
        raise AocError(f"aoc.toml: {stray[0]} means nothing in {pattern!r}: a pattern has only {{year}} and {{day}}.")
    if "{year}" not in pattern and year is None:
        raise AocError(f"aoc.toml: the pattern {pattern!r} has no {{year}}, so add a line such as `year = 2021`.")
    return pattern.replace("\\", "/").removeprefix("./")


def wildcard(pattern: str, year: int | None = None) -> str:
    """The pattern as a glob, for one year or for any."""
    return glob.escape(pattern).replace("{year}", str(year or "20[0-9][0-9]")).replace("{day}", "[0-9]*")


def matches(workspace: Path, pattern: str, year: int | None, only: int | None = None) -> Iterator[tuple[Puzzle, str]]:
    """Each file that fits, with its puzzle. `year` is that of a pattern without one; `only` narrows the search."""
    exact = re.escape(pattern).replace(r"\{year\}", r"(?P<year>20\d\d)", 1).replace(r"\{year\}", "(?P=year)")
    exact = exact.replace(r"\{day\}", r"0?(?P<day>[1-9]\d?)", 1).replace(r"\{day\}", "0?(?P=day)")
    for name in sorted(glob.glob(wildcard(pattern, only), root_dir=workspace)):
        if found := re.fullmatch(exact, name.replace("\\", "/")):
            puzzle = Puzzle(int(found.groupdict().get("year") or year or 0), int(found["day"]))
            if puzzle.exists:
                yield puzzle, found[0]


def spellings(pattern: str, puzzle: Puzzle) -> tuple[str, str]:
    """The name with the day padded, and bare."""
    dated = pattern.replace("{year}", str(puzzle.year))
    return dated.replace("{day}", f"{puzzle.day:02}"), dated.replace("{day}", str(puzzle.day))


def place(workspace: Path, pattern: str, puzzle: Puzzle, scripts: Iterable[str], year: int | None) -> Path:
    """The puzzle's file. One that is missing is padded as its folder is, else as its neighbours or the scripts are."""
    padded, bare = (workspace / name for name in spellings(pattern, puzzle))
    if padded == bare or padded.exists():
        return padded
    if bare.exists() or (bare.parent.exists() and not padded.parent.exists()):
        return bare
    if padded.parent != bare.parent and padded.parent.exists():
        return padded
    for model in (pattern, *scripts):
        for other, name in matches(workspace, model, year, puzzle.year):
            if other.day < 10:
                return bare if name == spellings(model, other)[1] else padded
    return padded
