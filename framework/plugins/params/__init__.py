"""Let an example's `params` replace the constants at the top of a solver's file."""

from collections.abc import Sequence

from ...execute.runner import TaskRun
from ...hookspecs import hookimpl


@hookimpl
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    for run in runs:
        if run.task.input.params:
            from .worker import ParamsSetup

            run.setups.append(ParamsSetup())
