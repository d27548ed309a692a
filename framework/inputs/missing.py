"""Tell a user who is not logged in where a puzzle's input goes, and name any file that may be that input.

Such a file is only named. Its name is no proof that it is this day's input, so it never runs unasked.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from ..accounts import as_argument
from ..model import WORKSPACE, Day
from ..puzzle import Puzzle
from ..worker.names import may_be_input, may_hold_input
from ..workspace import input_path, shown
from .copies import warning_before_pasting

OR_LOG_IN = "Or run `aoc login`, and aoc fetches it for you."
DEEPEST = 3  # folders below each place that is searched
MOST_NAMED = 3


def how_to_supply(puzzle: Puzzle, workspace: Path | None, solver: Day | None = None) -> str:
    """Return a few lines on how to give aoc this puzzle's input. Paths are as seen from the current folder."""
    here = Path.cwd()
    path = input_path(workspace, puzzle) if workspace else None
    source = f"The site has it at {puzzle.url}/input"
    if path and workspace:
        advice = f"Paste your input into {shown(path, here)}. {source}"
        if warning := warning_before_pasting(path, workspace):
            advice += f"\n{warning}"
    elif workspace or solver:
        advice = f"Save your input in a file, and run `aoc run {puzzle.args} --input FILE`. {source}"
    else:
        advice = (
            f"Run `aoc new {puzzle.args}`, and paste your input into {shown(input_path(here, puzzle) or '', here)}."
        )
    lines = [advice, OR_LOG_IN]
    if found := [shown(file, here) for file in near_misses(puzzle, workspace or here, solver)]:
        lines += _how_to_use(found[:MOST_NAMED], puzzle, shown(path, here) if path else None)
    return "\n".join(lines)


def _how_to_use(found: list[str], puzzle: Puzzle, place: str | None) -> list[str]:
    command = f"`aoc run {puzzle.args} --input {as_argument(found[0])}`"
    subject = "it" if len(found) == 1 else "the first"
    action = f"move it to {place}, or run {command}" if place else f"run {command}"
    return [
        f"Found {' and '.join(found)}, which aoc does not read by itself.",
        f"If {subject} is this day's input, {action}.",
    ]


def near_misses(puzzle: Puzzle, root: Path, solver: Day | None) -> list[Path]:
    """Return the files that are named like this puzzle's input, and are not empty. The newest comes first."""
    path = input_path(root, puzzle)
    places = [Path.cwd(), root / "days" / f"y{puzzle.year}"]
    if path:
        places.append(path.parent)
    if solver and solver.origin == WORKSPACE:
        places += [Path(file).parent for file in solver.paths]
    folders = {root}
    for place in places:
        folders.update(folder for folder in (place, *place.parents) if folder.is_relative_to(root))

    times = {}
    for file in {file for folder in folders for file in _files_below(folder, puzzle, DEEPEST)}:
        if file != path and may_be_input(shown(file, root), puzzle.year, puzzle.day):
            status = file.stat()
            if status.st_size:
                times[file] = status.st_mtime_ns
    return sorted(times, key=lambda file: (-times[file], file))


def _files_below(folder: Path, puzzle: Puzzle, depth: int) -> Iterator[Path]:
    """Yield the folder's files, and those of its folders that are named like a place for this input."""
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for name in names:
        path = folder / name
        if name.startswith("."):
            continue
        if os.path.isfile(path):
            yield path
        elif depth and may_hold_input(name, puzzle.year, puzzle.day):
            yield from _files_below(path, puzzle, depth - 1)
