"""Notice solutions that aoc does not know yet, so that a message can point to `aoc init`.

The search may start in a huge folder, such as a home, so it looks at a limited number of files. It runs none of them.
"""

import os
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...model import WORKSPACE, Day
from ...puzzle import YEARS, Puzzle
from ...workspace import is_generated, is_workspace, may_be_own_folder, shown
from ..layout.patterns import match_pattern
from ..layout.tables import layout_of
from ..scripts.variants import NO_SOLUTION, has_word, readings

MOST_FOLDERS = 400
MOST_ENTRIES = 10_000
MOST_ENTRIES_OF_A_FOLDER = 1_000
MOST_NAMES_JUDGED = 400
MOST_FILES_READ = 10
MOST_BYTES_READ = 200_000  # of one file
# With no year to back it, a number is a day only after the word `day`, or at the very start of the path.
PLAINLY_A_DAY = r"(?i)day[ _-]?\{day\}|^d?\{day\}"

DATED_FOLDER = r"(?i)(?<!\d)20\d\d(?!\d)|^(?:day|d)?[ _-]?\d\d?(?!\d)"  # aoc-2019, day04 or 04_squid


class Unknown(NamedTuple):
    """A file that looks like a solution, which nothing in aoc.toml runs."""

    path: Path
    year: int | None  # None if nothing tells it
    day: int
    advice: str  # says that aoc does not know the file, and what to run


def unknown_solution(
    folder: Path, known: Mapping[Puzzle, Sequence[Day]], puzzles: Collection[Puzzle] = ()
) -> Unknown | None:
    """Return a solution in the folder that `aoc init` would add, or None. Any `puzzles` narrow the search.

    `folder` is the workspace, or else the current folder. Puzzles with a solver of the user's in `known` do not count.
    """
    solved = {puzzle for puzzle, days in known.items() if any(day.origin == WORKSPACE for day in days)}
    years = {puzzle.year for puzzle in puzzles}
    days = {puzzle.day for puzzle in puzzles}
    top = _top_of(folder)
    files = (path for path in _python_files(folder, years) if _may_be_dated(shown(path, top), days))
    found = (unknown for path in islice(files, MOST_NAMES_JUDGED) if (unknown := _as_solution(path, folder, years)))
    wanted = (unknown for unknown in found if _is_wanted(unknown, puzzles, solved))
    return next((unknown for unknown in islice(wanted, MOST_FILES_READ) if _does_something(unknown)), None)


def _as_solution(path: Path, folder: Path, years: Collection[int] = ()) -> Unknown | None:
    """Return the puzzle that the file's path suggests, unless aoc.toml has the file. `years` were asked for."""
    from .survey import guesses, year_of_repository  # only here, so that a search of an empty folder is quick

    name = shown(path, _top_of(folder))
    if _is_in_a_table(shown(path, folder), folder) or has_word(path.name, NO_SOLUTION):
        return None
    guess = next(guesses(name, None), None)
    is_dated = guess is not None
    if guess is None:
        usual_year = layout_of(folder).year or year_of_repository(folder)
        guess = next(guesses(name, usual_year or YEARS[0]), None)
        is_dated = usual_year is not None
    if guess is None or has_word(guess.pattern, NO_SOLUTION):
        return None
    match = match_pattern(guess.pattern, name, guess.year)
    if match is None or not (is_dated or re.search(PLAINLY_A_DAY, guess.pattern)):
        return None
    if is_dated:
        return Unknown(path, *match.puzzle, _advice(path, folder, str(match.puzzle), "aoc init"))
    command = f"aoc init --year {min(years, default='YEAR')}"
    return Unknown(path, None, match.puzzle.day, _advice(path, folder, f"day {match.puzzle.day}", command))


def _advice(path: Path, folder: Path, puzzle: str, command: str) -> str:
    finding = f"{shown(path, folder)} looks like your solution of {puzzle}, but aoc does not know it yet."
    if not is_workspace(str(folder)):
        return f"{finding}\nRun `{command}` in the top folder of your solutions."
    if folder != Path.cwd():
        return f"{finding}\nTo add it, run `{command}` in {folder}."
    return f"{finding}\nTo add it, run `{command}`."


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


def _is_wanted(unknown: Unknown, puzzles: Collection[Puzzle], solved: set[Puzzle]) -> bool:
    if unknown.year is None:
        return not puzzles or any(puzzle.day == unknown.day and puzzle not in solved for puzzle in puzzles)
    puzzle = Puzzle(unknown.year, unknown.day)
    return puzzle not in solved and (not puzzles or puzzle in puzzles)


def _is_in_a_table(name: str, folder: Path) -> bool:
    """Return whether a table of aoc.toml has this file, or a file that this is a variant of."""
    names = [name, *(original for original, _ in readings(name) if (folder / original).exists())]
    tables = layout_of(folder).tables
    return any(match_pattern(table.files, each, table.year, table.day) for table in tables for each in names)


def _does_something(unknown: Unknown) -> bool:
    """Return whether the file is a script, or has functions for the parts."""
    from .code import read_code

    if unknown.path.stat().st_size > MOST_BYTES_READ:
        return unknown.path.suffix == ".ipynb"  # whose pictures make it large
    code = read_code(unknown.path, unknown.day)
    return code.is_script or bool(code.calls)


def _python_files(top: Path, years: set[int]) -> Iterator[Path]:
    """Yield Python files and notebooks, until a limit is met. Folders that name one of the `years` come first."""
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
        likely = [child for child in children if any(str(year) in shown(child, top) for year in years)]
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
