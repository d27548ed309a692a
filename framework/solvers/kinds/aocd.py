"""A function that was installed for aocd's runner."""

from collections.abc import Sequence

from ...hookspecs import hookimpl
from ...model import AOCD, Day, Kind, Launch
from ...plugins import installed
from ...puzzle import year_of
from .day import located


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("aocd", launch)]


@hookimpl
def aoc_days(years: Sequence[int]) -> list[Day]:
    """It does not say which puzzles it knows, so it is offered every open one."""
    return [
        Day(*puzzle, "", name, AOCD, "aocd", settings={"target": target})
        for name, target, _ in installed()["adventofcode.user"]
        for year in years
        for puzzle in year_of(year)
        if not puzzle.locked
    ]


def launch(solver: Day, part: int) -> Launch:
    module, _, function = solver.settings["target"].partition(":")
    root = located(solver._replace(module=module)).root
    return Launch("aocd", {"module": module, "root": root, "arguments": {"function": function}})
