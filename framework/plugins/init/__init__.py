"""`aoc init`: find the solutions that a folder has already, and write them to aoc.toml."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ...console import note
from ...hookspecs import hookimpl
from ...model import WORKSPACE, Command

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from ...model import Result, Solvers
    from ...puzzle import Puzzle

REQUIRES = ("aocd", "gitignore", "layout", "record", "scripts")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("init", "set up a folder of existing scripts", f"{__name__}.command", loads_plugin_files=False)]


@hookimpl
def aoc_unknown_solution(folder: Path, found: Solvers, puzzles: Sequence[Puzzle]) -> str | None:
    if not _may_hold_code(folder):
        return None
    from .unknown import unknown_solution

    unknown = unknown_solution(folder, found, puzzles)
    return unknown.advice if unknown else None


@hookimpl
def aoc_result(result: Result) -> None:
    """Say so if a day gave no answer because it is a blank file, which hides the user's real solution."""
    if result.solver.origin == WORKSPACE and all(part.answer is None for part in result.parts):
        from .blanks import hiding_advice

        if advice := hiding_advice(result.solver):
            note(advice)


def _may_hold_code(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith((".py", ".ipynb")) or entry.is_dir() for entry in entries)
    except OSError:
        return False
