"""Find the days: modules with `parse`, `part1` and `part2`, in the workspace and in aoc itself."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from ..hookspecs import hookimpl
from ..model import SHIPPED, WORKSPACE, Day, Kind, Launch
from ..worker.messages import Location, RunDay

SHIPPED_ROOT = Path(__file__).parents[2]
DAY_FILE = re.compile(r"day(?P<day>\d\d?)(?:_(?P<variant>[\w-]+))?\.py", re.ASCII)
TEMPLATE = '''\
"""$title"""


def parse(text: str) -> list[str]:
    return text.splitlines()
'''
PART = """

def part{}(lines: list[str]):
    return None  # replace None with the answer
"""


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("day", _launch_day, template=_day_template)]


@hookimpl
def aoc_days(workspace: Path | None, years: Sequence[int]) -> list[Day]:
    own = _days_in(str(workspace), WORKSPACE, years) if workspace else ()
    return [*own, *_days_in(str(SHIPPED_ROOT), SHIPPED, years)]


def _days_in(root: str, origin: str, years: Sequence[int]) -> Iterator[Day]:
    """Yield a day for each file such as days/y2021/day04.py, or day04_fast.py for the variant `fast`."""
    for year in years:
        folder = os.path.join(root, "days", f"y{year}")
        if not os.path.isdir(folder):
            continue
        for file in sorted(os.listdir(folder)):
            match = DAY_FILE.fullmatch(file)
            if match and match["variant"] not in ("test", "tests"):
                module, name = f"days.y{year}.{file.removesuffix('.py')}", match["variant"] or "default"
                day = Day(year, int(match["day"]), module, name, origin, path=os.path.join(folder, file), root=root)
                if day.puzzle.exists:
                    yield day


def _launch_day(solver: Day, part: int) -> Launch:
    search_first = [solver.root] if solver.origin == WORKSPACE else []
    return Launch(RunDay(), Location(module=solver.module, search_first=search_first))


def _day_template(solver: Day) -> str:
    return TEMPLATE + "".join(PART.format(part) for part in solver.puzzle.parts)


def located(day: Day) -> Day:
    """Return an installed day with its `root` and `path`, which its examples and its tracebacks need."""
    if day.root:
        return day
    root, path = place_of(day.module)
    return day._replace(root=root, path=path or day.path)


def place_of(module: str) -> tuple[str, str]:
    """Return the folder that holds an installed module's top package, and its file. Both are "" if it is not found."""
    names = module.split(".")
    for root in _roots(names[0]):
        base = os.path.join(root, *names)
        for path in (base + ".py", os.path.join(base, "__init__.py")):
            if os.path.isfile(path):
                return root, path
    return "", ""


def _roots(package: str) -> list[str]:
    """Return the folders that may hold this top-level package."""
    if package == "days":  # several distributions may share this name, and ours comes last
        return sorted(map(os.path.abspath, sys.path), key=lambda root: root == str(SHIPPED_ROOT))
    spec = find_spec(package) if package.isidentifier() else None
    if spec is None:
        return []
    return [os.path.dirname(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
