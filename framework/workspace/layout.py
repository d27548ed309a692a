"""The user's folder of solutions, and its settings in aoc.toml."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import AocError
from ..puzzle import YEARS, Puzzle
from ..storage.reading import check_keys, read_toml

KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "scripts": ((list, str), "a list of patterns"),
    "inputs": ((str,), "a pattern"),
    "year": ((int,), "a year"),
}


class Settings(NamedTuple):
    scripts: tuple[str, ...] = ()
    inputs: str | None = None
    year: int | None = None  # of patterns that have no {year}


def find(start: Path | None = None) -> Path | None:
    """The nearest folder, from the current one upward, that holds days/y20NN/ or aoc.toml."""
    here = start or Path.cwd()
    for folder in (here, *here.parents):
        if folder.name not in ("site-packages", "dist-packages") and _is_workspace(folder):
            return folder
    return None


def _is_workspace(folder: Path) -> bool:
    try:
        return (folder / "aoc.toml").is_file() or any((folder / "days").glob("y20[0-9][0-9]/"))
    except OSError:
        return False


@cache
def settings(workspace: Path) -> Settings:
    path = workspace / "aoc.toml"
    if not path.is_file():
        return Settings()
    from .patterns import checked

    table = read_toml(path, "aoc.toml")
    check_keys(table, KEYS, "aoc.toml")
    year, scripts, inputs = table.get("year"), table.get("scripts", []), table.get("inputs")
    if year is not None and year not in YEARS:
        raise AocError(f"aoc.toml: the year {year} is not in the calendar.")
    scripts = [scripts] if isinstance(scripts, str) else scripts
    return Settings(tuple(checked(p, year) for p in scripts), None if inputs is None else checked(inputs, year), year)


def input_path(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Where the workspace keeps this puzzle's input, whether or not the file is there."""
    config = settings(workspace)
    if config.inputs is None:
        folder = workspace / f"inputs/{puzzle.year}"
        padded, bare = folder / f"{puzzle.day:02}.txt", folder / f"{puzzle.day}.txt"
        return bare if bare.exists() and not padded.exists() else padded
    if "{year}" not in config.inputs and puzzle.year != config.year:
        return None
    from .patterns import place

    return place(workspace, config.inputs, puzzle, config.scripts, config.year)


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
