"""Where a workspace keeps its solvers and its inputs, as the patterns and tables of aoc.toml say."""

from pathlib import Path

from ...hookspecs import hookimpl
from ...puzzle import Puzzle
from .places import input_path
from .tables import KEYS

__all__ = ["KEYS"]


@hookimpl
def aoc_input_paths(workspace: Path, puzzle: Puzzle) -> list[Path]:
    path = input_path(workspace, puzzle)
    return [path] if path else []
