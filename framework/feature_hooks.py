"""The hooks that only the built-in features use. Unlike those of hookspecs.py, they may change in any release."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .hookspecs import hookspec

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterable, Mapping, Sequence
    from pathlib import Path

    from .execute.runner import TaskRun
    from .model import Day, Lookup, Request, Result, Shortfall, Solvers, Task
    from .puzzle import Puzzle
    from .session import Session

# The Session.


@hookspec(historic=True)
def aoc_configure(session: Session) -> None:
    """Set the Session up. This is called once, as soon as the feature is loaded."""


@hookspec
def aoc_session_methods() -> Mapping[str, str] | None:
    """Return the methods that the feature gives the public Session: for each name, `module:function`."""


# The command `aoc run`.


@hookspec
def aoc_own_run_options(parser: ArgumentParser) -> None:
    """Add options that only `aoc run` takes."""


@hookspec
def aoc_request_fields(args: Namespace) -> Mapping[str, object] | None:
    """Check those options, and return the fields of the Request that they set."""


@hookspec(firstresult=True)
def aoc_run_loop(args: Namespace, request: Request) -> int | None:
    """Run the request in place of the usual single run, and return the exit status. Or return None."""


@hookspec
def aoc_after_run(args: Namespace, request: Request, results: Sequence[Result]) -> Iterable[Shortfall] | None:
    """Follow the report up. Return anything else that keeps the run from passing."""


# Selecting solvers.


@hookspec(firstresult=True)
def aoc_unknown_solution(folder: Path, found: Solvers, puzzles: Sequence[Puzzle]) -> str | None:
    """Return what to do if the folder has a solution that no plugin finds, of these puzzles or else of any."""


@hookspec
def aoc_selected(session: Session, request: Request, solvers: Sequence[Day]) -> None:
    """Receive the solvers that a request has selected."""


# Getting inputs.


@hookspec(firstresult=True)
def aoc_lookups(session: Session, request: Request) -> Sequence[Lookup] | None:
    """Return a Lookup for each account whose inputs the request wants."""


@hookspec(firstresult=True)
def aoc_input_paths(workspace: Path, puzzle: Puzzle) -> Sequence[Path] | None:
    """Return the file in which the workspace keeps this puzzle's input, or no file if it has no place for that."""


@hookspec
def aoc_input_advice(path: Path | None, workspace: Path | None) -> str | None:
    """Return a line to add to the advice on a missing input. `path` is where the user is told to paste it."""


@hookspec
def aoc_modify_tasks(session: Session, request: Request, tasks: list[Task]) -> None:
    """Change the planned tasks in place."""


# Executing tasks.


@hookspec
def aoc_follow(session: Session, runs: Sequence[TaskRun]) -> None:
    """Add a Follower to each of these runs that the feature has a part in. None of them has started."""


@hookspec
def aoc_executed(results: Sequence[Result], request: Request) -> None:
    """Receive all the results of a run that has come to its end."""
