"""Solvers that are not days: scripts, notebooks, calls, commands, and code that was written for aocd."""

from collections.abc import Sequence
from pathlib import Path

from ...execute.runner import TaskRun
from ...hookspecs import hookimpl
from ...model import Day, Kind
from ...session import Session
from ..layout.tables import layout_of
from .kinds import KINDS, aocd_solvers, input_setup

REQUIRES = ("aocd", "gitignore", "layout")


@hookimpl
def aoc_kinds() -> list[Kind]:
    return KINDS


@hookimpl(trylast=True)  # so that the workspace's days, and those of plugins, are preferred
def aoc_days(workspace: Path | None, years: Sequence[int], session: Session) -> list[Day]:
    found = aocd_solvers(years)
    if workspace and layout_of(workspace).tables:
        from .tables import solvers_in_tables

        found += solvers_in_tables(workspace, years, session.plugins)
    return found


@hookimpl(trylast=True)  # so that the output is read only if no other follower wants another try
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    others = []
    for run in runs:
        if run.task.solver.kind == "day":
            run.setups.append(input_setup(run.task.solver))
        else:
            others.append(run)
    if others:
        from .follower import follow

        follow(others)
