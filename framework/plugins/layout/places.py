"""Work out which file holds a puzzle's input."""

from pathlib import Path

from ...inputs.files import usual_input_path
from ...puzzle import Puzzle
from .patterns import file_in_pattern, matching_files, spellings
from .tables import DAY_MODULES, DEFAULT_INPUTS, InputPlace, Table, layout_of, may_name


def input_path(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Return where the workspace keeps this puzzle's input, whether or not the file is there."""
    return _input_in(declared_place(workspace, puzzle) or DEFAULT_INPUTS, workspace, puzzle)


def input_paths(workspace: Path, puzzle: Puzzle) -> list[Path]:
    """Return the puzzle's file in every place for inputs. A run reads only one of them, but all are private."""
    paths = [_input_in(place, workspace, puzzle) for place in layout_of(workspace).input_places]
    return [path for path in paths if path]


def declared_place(workspace: Path, puzzle: Puzzle) -> InputPlace | None:
    """Return the `inputs` of aoc.toml that applies to this puzzle, if any does.

    That is the `inputs` of the first table that has both such a line and a file for the puzzle. A puzzle that has no
    solution yet goes with the other days of its year. Any other puzzle has the whole file's `inputs`.
    """
    config = layout_of(workspace)
    tables = [table for table in config.tables if table.inputs and table.inputs.may_hold(puzzle)]
    for table in tables:
        if has_file(workspace, table, puzzle):
            return table.inputs
    for table in tables:
        if _is_for_year(workspace, table, puzzle.year) and not _has_solution(workspace, puzzle):
            return table.inputs
    return config.usual_inputs


def has_file(workspace: Path, table: Table, puzzle: Puzzle) -> bool:
    """Return whether a file for this puzzle fits the table."""
    if not may_name(table.files, table.year, table.day, puzzle):
        return False
    return any(matching_files(workspace, table.files, puzzle.year, puzzle.year, puzzle.day))


def _is_for_year(workspace: Path, table: Table, year: int) -> bool:
    """Return whether the table is for that year alone, or has a file of that year."""
    if "{year}" not in table.files:
        return table.year == year
    return any(matching_files(workspace, table.files, year, only=year))


def _has_solution(workspace: Path, puzzle: Puzzle) -> bool:
    if any((workspace / name).exists() for name in spellings(DAY_MODULES, puzzle)):
        return True
    return any(has_file(workspace, table, puzzle) for table in layout_of(workspace).tables)


def _input_in(place: InputPlace, workspace: Path, puzzle: Puzzle) -> Path | None:
    if place is DEFAULT_INPUTS:
        return usual_input_path(workspace, puzzle)
    if not place.may_hold(puzzle):
        return None
    solvers = [table.files for table in layout_of(workspace).tables]
    return file_in_pattern(workspace, place.pattern, puzzle, solvers, place.year)
