"""Quick starts: libraries that are imported once, a Python for each day, and slow days first.

Key of aoc.toml: `preload`.
"""

from collections.abc import Sequence

from ...execute.runner import TaskRun
from ...hookspecs import hookimpl
from ...model import Day, Request, Result
from ...session import Session
from . import history, pythons

KEYS = {"preload": ((list,), 'a list of libraries, such as ["z3"]')}


@hookimpl
def aoc_configure(session: Session) -> None:
    if session.pool.head_start:  # so that this process gets ready while we find the solvers
        _use_warm_processes(session)


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {"python_of": f"{__name__}.pythons:python_of"}


@hookimpl
def aoc_selected(session: Session, request: Request, solvers: Sequence[Day]) -> None:
    pythons.note_missing(session, request, solvers)


@hookimpl
def aoc_follow(session: Session, runs: Sequence[TaskRun]) -> None:
    _use_warm_processes(session)
    if runs:
        choices = pythons.Choices(runs[0].options.request, runs[0].options.python, session.workspace)
        for run in runs:
            run.followers.append(pythons.ChosenPython(run, choices))
    if len(runs) > 1:
        history.set_priorities(runs)


@hookimpl
def aoc_executed(results: Sequence[Result], request: Request) -> None:
    history.remember(results, request)


def _use_warm_processes(session: Session) -> None:
    from .preload import WarmProcesses

    if not isinstance(session.pool.supplier, WarmProcesses):
        session.pool.supplier = WarmProcesses(session)
