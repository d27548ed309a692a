"""`aoc init`: bring aoc.toml up to date with the folder. Each function returns a line for each change that it makes."""

from collections.abc import Mapping
from pathlib import Path

from ...console import note
from ...puzzle import Puzzle
from ...workspace import toml_line
from ..layout.patterns import Match, matching_files
from ..layout.places import declared_place, has_file
from ..layout.tables import DEFAULT_INPUTS, InputPlace, Table, layout_of
from . import drafting
from .survey import Survey, has_year, missing_tables


def addition(fields: Mapping[str, object]) -> str:
    return "Added to aoc.toml: " + ", ".join(toml_line(key, value) for key, value in fields.items())


def add_missing_tables(root: Path, found: Survey, taken: set[str], solved: set[Puzzle]) -> list[str]:
    """Add tables for the days that are not `solved`, from files that are not `taken`."""
    config = layout_of(root)
    written = {(table.files, None if "{year}" in table.files else table.year) for table in config.tables}
    tables = [table for table in missing_tables(root, found, taken, solved) if table.guess not in written]
    if not tables:
        return []
    fitting = [file for table in tables for file in matching_files(root, *table.guess)]
    drafting.add_last(root, tables, solved=any(file.puzzle in solved for file in fitting))
    return [addition(drafting.fields_of(table, config.year)) for table in tables]


def years_given_by_hand(root: Path) -> dict[int, list[Table]]:
    """Return the tables whose files have a year only because aoc.toml says so, by that year."""
    found: dict[int, list[Table]] = {}
    for table in layout_of(root).tables:
        files = matching_files(root, table.files, table.year, day=table.day)
        if table.year and any(not has_year(file.name) for file in files):
            found.setdefault(table.year, []).append(table)
    return found


def correct_year(root: Path, year: int) -> list[str]:
    """Move the solutions whose paths have no year to `year`, if that affects nothing else."""
    undated = years_given_by_hand(root)
    if len(undated) != 1:
        return []
    [(old, tables)] = undated.items()
    relying_on_it = [table for table in layout_of(root).tables if table.year == old and "{year}" not in table.files]
    if old == year or relying_on_it != tables:
        return []
    drafting.change_year(root, old, year)
    return [f"Changed the year in aoc.toml from {old} to {year}."]


def place_of(root: Path, puzzle: Puzzle) -> InputPlace:
    return declared_place(root, puzzle) or DEFAULT_INPUTS


def files_in(root: Path, place: InputPlace, year: int | None = None) -> list[Match]:
    """Return the files in a place for inputs, of one year or of all."""
    files = matching_files(root, place.pattern, place.year, year, place.day)
    return [file for file in files if year in (None, file.puzzle.year)]


def name_inputs(root: Path, puzzles: list[Puzzle], place: InputPlace) -> list[str]:
    """Make aoc.toml say that these solved puzzles, which are of one year, have their inputs in this place."""
    config, year = layout_of(root), puzzles[0].year
    puzzles = [puzzle for puzzle in puzzles if place_of(root, puzzle).pattern != place.pattern]
    if not puzzles:
        return []
    tables = [_table_of(root, puzzle) for puzzle in puzzles]
    have_own_line = any(declared_place(root, puzzle) != config.usual_inputs for puzzle in puzzles)
    suits_whole_file = "{year}" in place.pattern or config.year == year
    usual_files = files_in(root, config.usual_inputs or DEFAULT_INPUTS)
    is_free = config.usual_inputs is None and not usual_files
    is_only_way = not any(tables) and all(file.puzzle.year == year for file in usual_files)  # for modules in days/
    if suits_whole_file and not have_own_line and (is_free or is_only_way):
        drafting.set_usual_inputs(root, place.pattern)
        return [addition({"inputs": place.pattern})]
    if not any(tables):
        usual = (config.usual_inputs or DEFAULT_INPUTS).pattern
        note(f"The modules in days/y{year} read their inputs at {usual}. Move the files of {place.pattern} there.")
    changes = []
    for table in config.tables:
        if table in tables:
            files = drafting.set_inputs_of_year(root, table, year, place.pattern)
            changes.append(addition({"files": files, "inputs": place.pattern}))
    return changes


def _table_of(root: Path, puzzle: Puzzle) -> Table | None:
    """Return the table that should say where the puzzle's input is. One for many days is preferred."""
    tables = [table for table in layout_of(root).tables if has_file(root, table, puzzle)]
    return min(tables, key=lambda table: table.day is not None, default=None)
