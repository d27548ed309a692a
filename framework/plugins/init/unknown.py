"""Notice solutions that aoc does not know yet, so that a message can point to `aoc init`.

The search may start in a huge folder, such as a home, so it looks at a limited number of files. It runs none of them.
"""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ...model import WORKSPACE, Solvers
from ...puzzle import YEARS, Puzzle
from ...workspace import is_generated, is_workspace, may_be_own_folder, shown
from ..layout.patterns import match_pattern
from ..layout.tables import layout_of
from ..scripts.variants import NO_SOLUTION, has_word, readings

MOST_FOLDERS = 400
MOST_ENTRIES = 10_000
MOST_ENTRIES_OF_A_FOLDER = 1_000
MOST_NAMES_JUDGED = 400
MOST_BYTES_READ = 200_000  # of one file
# With no year to back it, a number is a day only after the word `day`, or at the very start of the path.
PLAINLY_A_DAY = r"(?i)day[ _-]?\d|^d?\d"
DATED_FOLDER = r"(?i)(?<!\d)20\d\d(?!\d)|^(?:day|d)?[ _-]?\d\d?(?!\d)"  # aoc-2019, day04 or 04_squid


def unknown_solution(folder: Path, known: Solvers, puzzles: Sequence[Puzzle], assumes_year: bool = True) -> str | None:
    """Return what to do if the folder has a solution that `aoc init` would add. Any `puzzles` narrow the search.

    `folder` is the workspace, or else the current folder. Puzzles with a solver of the user's in `known` do not count.
    With `assumes_year`, a file whose year nothing tells is taken to be of the puzzles' year.
    """
    solved = {puzzle for puzzle, days in known.items() if any(day.origin == WORKSPACE for day in days)}
    year = puzzles[0].year if puzzles else None
    assumed_year = (year or YEARS[0]) if assumes_year else None
    days = {puzzle.day for puzzle in puzzles}
    top = _top_of(folder)
    files = (path for path in _python_files(folder, year) if _may_be_dated(shown(path, top), days))
    for path in islice(files, MOST_NAMES_JUDGED):
        name, puzzle = shown(path, folder), _puzzle_of(shown(path, top), folder, assumed_year)
        is_wanted = puzzle not in solved and (not puzzles or puzzle in puzzles)
        if puzzle and is_wanted and not _is_in_a_table(name, folder) and _does_something(path, puzzle.day):
            where = folder if is_workspace(str(folder)) else "the top folder of your solutions"
            return f"{name} looks like your solution, but aoc does not know it yet.\nRun `aoc init` in {where}."
    return None


def _puzzle_of(name: str, folder: Path, year: int | None) -> Puzzle | None:
    """Return the puzzle that a path suggests. `year` counts only if neither the path nor the folder has one."""
    from .survey import puzzle_of_path, year_of_repository  # only here, so that a search of an empty folder is quick

    if has_word(name, NO_SOLUTION):
        return None
    puzzle = puzzle_of_path(name, None) or puzzle_of_path(name, layout_of(folder).year or year_of_repository(folder))
    if puzzle is None and re.search(PLAINLY_A_DAY, name):
        return puzzle_of_path(name, year)
    return puzzle


def _top_of(folder: Path) -> Path:
    """Return where paths are read from. Outside a workspace, the user may be in a folder such as 2019/day01."""
    if is_workspace(str(folder)):
        return folder
    for _ in range(2):
        if re.search(DATED_FOLDER, folder.name):
            folder = folder.parent
    return folder


def _may_be_dated(name: str, days: set[int]) -> bool:
    """Return whether the path has a number that ends as one of these days does. With no days, any number will do."""
    numbers = re.findall(r"[0-9]{1,2}(?![0-9])", name)
    return any(not days or int(number) in days for number in numbers)


def _is_in_a_table(name: str, folder: Path) -> bool:
    """Return whether a table of aoc.toml has this file, or a file that this is a variant of."""
    names = [name, *(original for original, _ in readings(name) if (folder / original).exists())]
    tables = layout_of(folder).tables
    return any(match_pattern(table.files, each, table.year, table.day) for table in tables for each in names)


def _does_something(path: Path, day: int) -> bool:
    """Return whether the file is a script, or has functions for the parts."""
    from .code import read_code

    if path.stat().st_size > MOST_BYTES_READ:
        return path.suffix == ".ipynb"  # whose pictures make it large
    code = read_code(path, day)
    return code.is_script or bool(code.calls)


def _python_files(top: Path, year: int | None) -> Iterator[Path]:
    """Yield Python files and notebooks, until a limit is met. Folders that name the `year` come first."""
    queue = deque([top])
    entries_left = MOST_ENTRIES
    for _ in range(MOST_FOLDERS):
        if not queue or entries_left <= 0:
            return
        folder = queue.popleft()
        folders, files = _list(folder)
        entries_left -= len(folders) + len(files)
        if folder != top and _is_apart(folder, [*folders, *files]):
            continue
        yield from (folder / name for name in files if name.endswith((".py", ".ipynb")))
        children = [folder / name for name in folders if may_be_own_folder(name)]
        likely = [child for child in children if year and str(year) in shown(child, top)]
        queue.extendleft(reversed(likely))
        queue.extend(child for child in children if child not in likely)


def _is_apart(folder: Path, names: list[str]) -> bool:
    """Return whether the folder is an environment, another workspace, or one of the days/y20NN that aoc knows."""
    if is_generated(names) or (folder.parent.name == "days" and folder.name.startswith("y20")):
        return True
    return ("aoc.toml" in names or "days" in names) and is_workspace(str(folder))


def _list(folder: Path) -> tuple[list[str], list[str]]:
    """Return the names of the folder's first folders and files. A link to a folder is neither."""
    try:
        with os.scandir(folder) as scan:
            entries = sorted(islice(scan, MOST_ENTRIES_OF_A_FOLDER), key=lambda entry: entry.name)
        folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
        return folders, [entry.name for entry in entries if entry.is_file()]
    except OSError:
        return [], []
