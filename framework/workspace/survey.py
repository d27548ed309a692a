"""Work out the tables that a repository's solutions follow, and say what that leaves out. Nothing is run."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..puzzle import YEARS, Puzzle
from ..storage.reading import stored
from ..worker.names import words
from .candidates import NO_SOLUTION, Candidate, Found, choose, says
from .guesses import Guess, guesses
from .layout import folders
from .patterns import Match, match

OTHER_CODE = (
    ".rs",
    ".go",
    ".js",
    ".ts",
    ".c",
    ".cc",
    ".cpp",
    ".cs",
    ".java",
    ".kt",
    ".hs",
    ".rb",
    ".jl",
    ".ex",
    ".exs",
)


class Survey(NamedTuple):
    tables: list[Found]
    left_out: dict[str, list[str]]  # by the reason
    names: list[str]  # of every file
    year: int | None  # of paths that hold none
    candidates: list[Candidate]  # every pattern that the files may follow, chosen or not


def survey(root: Path, year: int | None) -> Survey:
    names = [p.relative_to(root).as_posix() for each in folders(root) for p in sorted(each.iterdir()) if p.is_file()]
    year = year or _year_of(root)
    code = [name for name in names if name.endswith((".py", ".ipynb")) and not re.match(r"days/y20", name)]
    candidates = [Candidate(root, *group) for group in grouped(code, year).items() if not says(group[0], NO_SOLUTION)]
    tables = [table for candidate in choose(candidates) for table in candidate.tables()]
    used = {file.name for table in tables for file in table.files}
    solved = {file.puzzle for table in tables for file in table.files}
    left_out: dict[str, list[str]] = {}
    for name in names:
        if name not in used and (why := _why_left_out(name, name in code, year, solved)):
            left_out.setdefault(why, []).append(name)
    return Survey(tables, left_out, names, year, candidates)


def grouped(names: Iterable[str], year: int | None) -> dict[Guess, list[Match]]:
    groups: dict[Guess, list[Match]] = {}
    for name in names:
        for guess in dict.fromkeys(guesses(name, year)):
            if found := match(guess.pattern, name, guess.year):
                groups.setdefault(guess, []).append(found)
    wide = [guess for guess in groups if "*" in guess.pattern and len(groups[guess]) > 1]
    for guess in wide:  # a * takes in more than the files that it was made from
        groups[guess] = [found for name in names if (found := match(guess.pattern, name, guess.year))]
    return groups


def _year_of(root: Path) -> int | None:
    """From the folder's name, or else from a README that speaks of one year alone."""
    readmes = " ".join(stored(path)[:20_000] for path in root.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"))
    for years in (
        re.findall(r"(?<!\d)20(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:aoc|advent|code)[ _-]?(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:adventofcode\.com/|advent[ -]of[ -]code\W{1,3}|aoc\W?)20(\d\d)(?!\d)", readmes),
    ):
        if len(set(years)) == 1 and 2000 + int(years[0]) in YEARS:
            return 2000 + int(years[0])
    return None


def _why_left_out(name: str, is_python: bool, year: int | None, solved: set[Puzzle]) -> str | None:
    if not (is_python or name.endswith(OTHER_CODE)) or not re.search(r"\d", name) or name.endswith("__init__.py"):
        return None
    puzzles = {found.puzzle for guess in guesses(name, year) if (found := match(guess.pattern, name, guess.year))}
    if not is_python:
        return "in another language, for which a table needs a command" if puzzles else None
    if any(re.fullmatch(NO_SOLUTION, word) for word in words(name)):
        return "named as a test, a helper or a picture"
    if not puzzles:
        return "with no clear day" if year or re.search(r"20\d\d", name) else "with no year (give --year)"
    return "for a day that has another solver" if puzzles & solved else "with no parts or output found, or with a twin"
