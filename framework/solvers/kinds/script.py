"""A Python file that is run as `__main__`, and prints its answers."""

import os
from pathlib import Path
from typing import Any

from ...hookspecs import hookimpl
from ...model import Day, Kind, Launch
from ..tables import own_input

TEMPLATE = '''\
"""$title"""

lines = open(0).read().splitlines()

'''


@hookimpl
def aoc_kinds() -> list[Kind]:
    suffixes = (".py", ".pyw", ".py3", ".pypy", "")
    return [Kind("script", lambda solver, part: Launch("script", setting(solver)), {}, suffixes, template)]


def setting(solver: Day) -> dict[str, Any]:
    """Where a file of the owner's runs: in its folder, with each one up to the top, and `src`, to fall back on."""
    file, root = Path(solver.path), Path(solver.root)
    above = [folder for folder in file.parents if folder.is_relative_to(root)] or [file.parent]
    # Its package is named from the folder that its owner would put on the path.
    home = next((folder for folder in above[1:] if folder.name == "src"), above[-1])
    return {
        "prints": True,
        "module": ".".join(file.with_suffix("").relative_to(home).parts),
        "folder": str(file.parent),
        "first": [os.path.dirname(os.path.realpath(file))],
        "last": [*map(str, above), str(root / "src")],
        **own_input(solver),
    }


def template(solver: Day) -> str:
    parts = [part for part in solver.puzzle.parts if solver.files.get(part, solver.path) == solver.path]
    return TEMPLATE + "".join(f'print("Part {part}:", None)\n' for part in parts)
