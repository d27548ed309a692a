"""The hooks, in the order that a run calls them. An implementation names only the arguments that it needs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

import pluggy

from .model import Command, Day, Input, Kind, Report, Result

hookspec = pluggy.HookspecMarker("aoc")
hookimpl = pluggy.HookimplMarker("aoc")


@hookspec
def aoc_commands() -> Iterable[Command] | None:
    """Add commands to `aoc`. Called once at the start; a built-in command keeps its name."""


@hookspec
def aoc_run_options(parser: ArgumentParser) -> None:
    """Add options to `aoc run`."""


@hookspec
def aoc_kinds() -> Iterable[Kind] | None:
    """Add kinds of solver, for the [[solvers]] tables of aoc.toml. A built-in kind keeps its name."""


@hookspec
def aoc_days(workspace: Path | None, years: Sequence[int], kinds: Sequence[Kind]) -> Iterable[Day] | None:
    """List solvers, without importing them. Those outside `years` are ignored, so they may be left out."""


@hookspec(firstresult=True)
def aoc_input(year: int, day: int, workspace: Path | None, account: str | None) -> Input | None:
    """Supply a puzzle's input, or return None. Asked after the workspace's file and before the account's input."""


@hookspec(firstresult=True)
def aoc_report(args: Namespace, many: bool) -> Report | None:
    """Replace the terminal's report of `aoc run`, or return None. It may print. `many` days were asked for, or one."""


@hookspec
def aoc_progress(result: Result) -> None:
    """Receive a result while it is unfinished: after the parse, and after each part."""


@hookspec
def aoc_result(result: Result) -> None:
    """Receive each finished, judged result, in calendar order."""
