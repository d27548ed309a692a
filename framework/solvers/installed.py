"""Solvers that were installed as packages."""

import os
import sys
from collections.abc import Sequence

from ..model import AOCD, Day
from ..plugins.entry_points import installed
from ..plugins.hookspecs import hookimpl
from ..puzzle import year_of
from .folders import SHIPPED_ROOT


@hookimpl
def aoc_days(years: Sequence[int]) -> list[Day]:
    """A solver for aocd's runner does not say which puzzles it knows, so it is offered every open one."""
    return [
        Day(*puzzle, target, name, AOCD, "aocd")
        for name, target, _ in installed()["adventofcode.user"]
        for year in years
        for puzzle in year_of(year)
        if not puzzle.locked
    ]


def located(day: Day) -> Day:
    """Fill in where an installed solver lies, which its examples and its tracebacks need."""
    if day.root:
        return day
    names = day.module.partition(":")[0].split(".")
    for root in _roots(names[0]):
        base = os.path.join(root, *names)
        for path in (base + ".py", os.path.join(base, "__init__.py")):
            if os.path.isfile(path):
                return day._replace(root=root, path=path if day.style == "day" else "")
    return day


def _roots(package: str) -> list[str]:
    from importlib.util import find_spec

    if package == "days":  # several distributions may share this name, ours among them
        return sorted(map(os.path.abspath, sys.path), key=lambda root: root == str(SHIPPED_ROOT))
    spec = find_spec(package) if package.isidentifier() else None
    return [os.path.dirname(place) for place in spec.submodule_search_locations or [spec.origin or ""]] if spec else []
