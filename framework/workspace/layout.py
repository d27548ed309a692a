"""The workspace's own files and folders."""

import os
from pathlib import Path

from ..puzzle import Puzzle
from .finding import nearest
from .settings import settings

ANSWERS = "answers.toml"


def find(start: Path | None = None) -> Path | None:
    found = nearest(str(start) if start else os.getcwd())
    return Path(found) if found else None


def input_path(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Where the workspace keeps this puzzle's input, whether or not the file is there."""
    config = settings(workspace)
    if config.inputs is None:
        padded, bare = (f"{workspace}/inputs/{puzzle.year}/{day}.txt" for day in (f"{puzzle.day:02}", puzzle.day))
        return Path(bare if os.path.exists(bare) and not os.path.exists(padded) else padded)
    if "{year}" not in config.inputs and puzzle.year != config.year:
        return None
    from .patterns import place

    return place(workspace, config.inputs, puzzle, [table.files for table in config.tables], config.year)


def shown(path: Path | str, workspace: Path | None) -> str:
    """A path as the user would name it."""
    path = Path(path)
    return path.relative_to(workspace).as_posix() if workspace and path.is_relative_to(workspace) else str(path)


def folders(workspace: Path) -> list[Path]:
    """The workspace's own folders: not hidden ones, environments or build output."""
    found = []
    for folder, children, files in os.walk(workspace):
        if folder != str(workspace) and ("pyvenv.cfg" in files or "conda-meta" in children or "CACHEDIR.TAG" in files):
            children.clear()
            continue
        children[:] = sorted(c for c in children if c[0] != "." and c not in ("__pycache__", "node_modules"))
        found.append(Path(folder))
    return found
