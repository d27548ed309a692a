"""Days in a `days/y20NN/` folder: the workspace's, and those that ship with this package."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..model import SHIPPED, WORKSPACE, Day
from ..plugins.hookspecs import hookimpl

SHIPPED_ROOT = Path(__file__).parent.parent.parent
DAY_FILE = re.compile(r"(day(\d\d?)(?:_([\w-]+))?)\.py", re.ASCII)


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
                day = Day(year, int(found[2]), module, found[3] or "default", origin, "day", path, root)
                if day.puzzle.exists:
                    yield day


def came_with_checkout(day: Day) -> bool:
    """This project's checkout is a workspace, but the days that it came with are not the user's work."""
    listing = Path(day.root, "days", "shipped.txt")
    return listing.is_file() and day.module in listing.read_text(encoding="utf-8").split()
