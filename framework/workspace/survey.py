"""Work out the patterns that a folder of existing scripts follows."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..puzzle import YEARS, Puzzle
from .layout import Settings, folders

NOT_A_SOLUTION = re.compile(r"test|example|sample|template|__init__|setup\.py|util|helper|visuali[sz]", re.I)
NOT_AN_INPUT = re.compile(r"test|example|sample|demo|small|answer|output|readme|note|(?<![a-z])ex(?![a-z])", re.I)
ONE_PART = re.compile(r"(part[_-]?(1|2|a|b|one|two)|\d[/_-]?[ab]|(?<!\d)\d\d?[/_-]p?[12])\.py$", re.I)
MAIN_NAME = re.compile(r"(\}|main|solution|solve|sol|code|run)\.py$", re.I)


class Survey(NamedTuple):
    settings: Settings
    left_out: list[str]  # scripts that look like solutions, and fit no pattern chosen


def survey(root: Path, year: int | None) -> Survey:
    """`year` is for files whose path does not hold one. By default it comes from the folder's own name."""
    if year is None and (named := re.search(r"(?<!\d)20\d\d(?!\d)", root.name)) and int(named[0]) in YEARS:
        year = int(named[0])
    names = [
        p.relative_to(root).as_posix() for folder in folders(root) for p in sorted(folder.iterdir()) if p.is_file()
    ]
    code = [n for n in names if n.endswith(".py") and not NOT_A_SOLUTION.search(n) and not re.match(r"days/y20", n)]
    data = [n for n in names if Path(n).suffix in (".txt", ".in", ".input", ".dat", "") and not NOT_AN_INPUT.search(n)]
    # One part's script prints one bare answer, which could be either part's.
    groups = _by_pattern((name for name in code if not ONE_PART.search(name)), year)
    scripts: list[str] = []
    covered: set[Puzzle] = set()
    for pattern in sorted(groups, key=lambda p: (-len(groups[p]), not MAIN_NAME.search(p), len(p))):
        if groups[pattern] - covered:
            scripts.append(pattern)
            covered |= groups[pattern]
    kept = _by_pattern((name for name in data if not Path(name).name.startswith(".")), year)
    inputs = min(kept, key=lambda p: (-len(kept[p]), "input" not in p, len(p)), default=None)
    if inputs == "inputs/{year}/{day}.txt":  # the default
        inputs = None
    dated = all("{year}" in pattern for pattern in [*scripts, inputs or "{year}"])
    left_out = [name for name in code if re.search(r"\d", name) and _pattern(name, year)[1] not in covered]
    return Survey(Settings(tuple(scripts), inputs, None if dated else year), left_out)


def _by_pattern(names: Iterable[str], year: int | None) -> dict[str, set[Puzzle]]:
    groups: dict[str, set[Puzzle]] = {}
    for name in names:
        pattern, puzzle = _pattern(name, year)
        if puzzle:
            groups.setdefault(pattern, set()).add(puzzle)
    return groups


def _pattern(name: str, year: int | None) -> tuple[str, Puzzle | None]:
    """The name with its year and day as fields, and its puzzle where it has just one."""
    years = {int(text) for text in re.findall(r"(?<!\d)20\d\d(?!\d)", name)}
    pattern = re.sub(r"(?<!\d)20\d\d(?!\d)", "{year}", name)
    days = {int(text) for text in re.findall(r"\d+", pattern)}
    if len(years) > 1 or len(days) != 1 or re.search(r"[{}*]", name) or re.search(r"\d{3}", pattern):
        return name, None
    puzzle = Puzzle(years.pop() if years else year or 0, days.pop())
    return re.sub(r"\d+", "{day}", pattern), puzzle if puzzle.exists else None
