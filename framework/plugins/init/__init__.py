"""`aoc init`: find the solutions that a folder has already, and write them to aoc.toml."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...hookspecs import hookimpl
from ...model import Command, Solvers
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

    return unknown_solution(folder, found, puzzles)


def _may_hold_code(folder: Path) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith((".py", ".ipynb")) or entry.is_dir() for entry in entries)
    except OSError:
        return False
