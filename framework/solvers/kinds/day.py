"""A module with `parse`, `part1` and `part2`: in the workspace's `days/y20NN/`, shipped with us, or a plugin's."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...hookspecs import hookimpl
from ...model import SHIPPED, WORKSPACE, Day, Kind, Launch

SHIPPED_ROOT = Path(__file__).parents[3]
DAY_FILE = re.compile(r"(day(\d\d?)(?:_([\w-]+))?)\.py", re.ASCII)
TEMPLATE = '''\
"""$title"""


def parse(text: str) -> list[str]:
    return text.splitlines()
'''
PART = """

def part{}(lines: list[str]) -> int | None:
    return None
"""


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("day", launch, template=lambda solver: TEMPLATE + "".join(map(PART.format, solver.puzzle.parts)))]


def launch(solver: Day, part: int) -> Launch:
    return Launch("day", {"first": [solver.root] if solver.origin == WORKSPACE else []})


@hookimpl
def aoc_days(workspace: Path | None, years: Sequence[int]) -> list[Day]:
    own = scan(str(workspace), WORKSPACE, years) if workspace else ()
    return [*own, *scan(str(SHIPPED_ROOT), SHIPPED, years)]


def scan(root: str, origin: str, years: Sequence[int]) -> Iterator[Day]:
    for year in years:
        folder = os.path.join(root, "days", f"y{year}")
        for file in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
            if (found := DAY_FILE.fullmatch(file)) and found[3] not in ("test", "tests"):
                module, path = f"days.y{year}.{found[1]}", os.path.join(folder, file)
                day = Day(year, int(found[2]), module, found[3] or "default", origin, path=path, root=root)
                if day.puzzle.exists:
                    yield day


def came_with_checkout(day: Day) -> bool:
    """This project's checkout is a workspace, but the days that it came with are not the user's work."""
    listing = Path(day.root, "days", "shipped.txt")
    return listing.is_file() and day.module in listing.read_text(encoding="utf-8").split()


def located(day: Day) -> Day:
    """Fill in where an installed module lies, which its examples and its tracebacks need."""
    names = day.module.split(".")
    for root in _roots(names[0]) if not day.root else ():
        base = os.path.join(root, *names)
        for path in (base + ".py", os.path.join(base, "__init__.py")):
            if os.path.isfile(path):
                return day._replace(root=root, path=path)
    return day


def _roots(package: str) -> list[str]:
    from importlib.util import find_spec

    if package == "days":  # several distributions may share this name, ours among them
        return sorted(map(os.path.abspath, sys.path), key=lambda root: root == str(SHIPPED_ROOT))
    spec = find_spec(package) if package.isidentifier() else None
    return [os.path.dirname(place) for place in spec.submodule_search_locations or [spec.origin or ""]] if spec else []
