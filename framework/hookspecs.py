"""The hooks, in the order that a run calls them. An implementation names only the arguments that it needs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

import pluggy

from .model import Command, Day, Failure, Input, Kind, Lookup, Report, Result

hookspec = pluggy.HookspecMarker("aoc")
hookimpl = pluggy.HookimplMarker("aoc")


@hookspec
def aoc_commands() -> Iterable[Command] | None:
    """Return a list of commands to add to `aoc`. They cannot replace a built-in one."""


@hookspec
def aoc_run_options(parser: ArgumentParser) -> None:
    """Add options to the commands that run days and report them: `aoc run`, `aoc submit` and `aoc play`."""


@hookspec(firstresult=True)
def aoc_report(args: Namespace, many: bool) -> Report | None:
    """Replace the terminal's report, or return None. `many` says that several days were asked for."""


@hookspec
def aoc_kinds() -> Iterable[Kind] | None:
    """Return a list of kinds of solver, for the tables of aoc.toml. They cannot replace a built-in one."""


@hookspec
def aoc_days(workspace: Path | None, years: Sequence[int], session: object) -> Iterable[Day] | None:
    """Return a list of solvers, without importing them. Those outside `years` are ignored.

    `session` is for the built-in plugins.
    """


@hookspec(firstresult=True)
def aoc_input(
    year: int,
    day: int,
    workspace: Path | None,
    account: str | None,
    user: str | None,
    lookup: Lookup,
    path: Path | None,
) -> Input | None:
    """Supply a puzzle's input, or return None.

    `user` is the name that --user or --all-users gives. Then only the implementations that take `user` are asked.
    `lookup` and `path` are for the built-in ones.
    """


@hookspec(firstresult=True)
def aoc_expected(year: int, day: int, part: int, input: Input) -> str | int | None:
    """Say what answer is right for this input, or return None. Asked where no answer has been earned."""


@hookspec
def aoc_progress(result: Result) -> None:
    """Receive a result while it is unfinished: after the parse, and after each part."""


@hookspec
def aoc_result(result: Result) -> None:
    """Receive each finished, judged result, in calendar order."""


@hookspec
def aoc_annotate(failures: Sequence[Failure], workspace: Path | None) -> str | None:
    """Return text to print about all the failures of a run, for the system that reads the log, or return None."""
