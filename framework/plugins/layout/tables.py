"""Read and check the keys of aoc.toml that say where the solvers and the inputs are."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ... import workspace as core
from ...errors import AocError
from ...files import check_keys
from ...puzzle import Puzzle
from ...worker.places import stamp
from ...workspace import UNNAMED, Keys, Settings, checked_year, settings, toml_line
from .patterns import checked_pattern

KEYS: Keys = {
    "scripts": ((list, str), "a list of patterns"),
    "solvers": ((list,), "written as [[solvers]], with two brackets"),
    "inputs": ((str,), "a pattern"),
    "final_newline": ((bool,), "true or false"),
}
TABLE_KEYS: Keys = {
    "files": ((str,), "a pattern"),
    "name": ((str,), "a string"),
    "year": ((int,), "a year"),
    "day": ((int,), "a number"),
    "python": core.KEYS["python"],
    "inputs": KEYS["inputs"],
}
DAY_MODULES = "days/y{year}/day{day}.py"


class InputPlace(NamedTuple):
    """Where input files are kept, as one `inputs` line of aoc.toml says."""

    pattern: str
    year: int | None = None  # of a pattern that has no {year}
    day: int | None = None  # of a table for one day

    def may_hold(self, puzzle: Puzzle) -> bool:
        return may_name(self.pattern, self.year, self.day, puzzle)


DEFAULT_INPUTS = InputPlace("inputs/{year}/{day}.txt")


class Table(NamedTuple):
    """A [[solvers]] table of aoc.toml, or one pattern of `scripts`."""

    files: str
    name: str
    year: int | None  # of a pattern that has no {year}
    kind_keys: Mapping[str, Any]  # the keys that plugins define, such as `command`
    where: str  # names the table in messages
    day: int | None = None  # of a table for one day
    python: str | None = None
    inputs: InputPlace | None = None


class WorkspaceLayout(NamedTuple):
    tables: tuple[Table, ...] = ()
    usual_inputs: InputPlace | None = None  # the whole file's `inputs`, which a table's own outranks
    year: int | None = None
    final_newline: bool = True

    @property
    def inputs(self) -> list[InputPlace]:
        """Every place that an `inputs` line names, whether in a table or for the whole file."""
        places = [*(table.inputs for table in self.tables), self.usual_inputs]
        return [place for place in places if place]

    @property
    def input_places(self) -> list[InputPlace]:
        """Every place that may hold an input. That includes inputs/, unless the whole file's `inputs` replaces it."""
        return self.inputs if self.usual_inputs else [*self.inputs, DEFAULT_INPUTS]


def layout_of(workspace: Path) -> WorkspaceLayout:
    """Return the layout of aoc.toml. The file is read again only after it has changed."""
    return _read_layout(workspace, stamp(f"{workspace}/aoc.toml"))


@lru_cache(maxsize=8)
def _read_layout(workspace: Path, _version: object) -> WorkspaceLayout:
    return checked_layout(settings(workspace))


def checked_layout(config: Settings) -> WorkspaceLayout:
    """Return the layout that these settings hold, or raise AocError."""
    document, year = {key: value for key, value in config.others.items() if key in KEYS}, config.year
    check_keys(document, KEYS, "aoc.toml")
    tables = []
    for number, fields in enumerate(document.get("solvers", []), 1):
        tables.append(table_of(fields, f"aoc.toml, [[solvers]] table {number}", year))
    scripts = document.get("scripts", [])
    if isinstance(scripts, str):
        scripts = [scripts]
    for pattern in scripts:
        tables.append(Table(checked_pattern(pattern, "aoc.toml", year), UNNAMED, year, {}, "aoc.toml, scripts"))
    inputs = input_place(document["inputs"], "aoc.toml", year) if "inputs" in document else None
    return WorkspaceLayout(tuple(tables), inputs, year, document.get("final_newline", True))


def input_place(pattern: str, where: str, year: int | None, day: int | None = None) -> InputPlace:
    """Check the pattern of an `inputs` line. `year` and `day` stand in for a missing field."""
    pattern = checked_pattern(pattern, where, year, day)
    if "{part}" in pattern:
        raise AocError(f"{where}: inputs cannot have {{part}}, as both parts read one file. Change {pattern!r}.")
    if "*" in pattern.rpartition("/")[2] or ("*" in pattern and "{day}" not in pattern):
        raise AocError(f"{where}: inputs cannot have a * in the file's own name, or without {{day}}: {pattern!r}.")
    return InputPlace(pattern, year, day)


def table_of(fields: object, where: str, year: int | None) -> Table:
    """Check the lines of a [[solvers]] table. `year` is the whole file's, and `where` names the table in messages."""
    if not isinstance(fields, dict):
        raise AocError(f"{where} must be written as a table, beneath the line [[solvers]].")
    check_keys({key: value for key, value in fields.items() if key in TABLE_KEYS}, TABLE_KEYS, where)
    if stray := next((key for key in fields if key in KEYS | core.KEYS and key not in TABLE_KEYS), None):
        raise AocError(f"{where}: {stray} belongs to the whole file, so move it above the first [[solvers]].")
    if "files" not in fields:
        raise AocError(f'{where} needs files, to say what it runs. Add a line such as files = "{{year}}/{{day}}.py".')
    year = checked_year(fields, where) or year
    kind_keys = {key: value for key, value in fields.items() if key not in TABLE_KEYS}
    day = fields.get("day")
    if day is not None and not (year and Puzzle(year, day).exists):
        raise AocError(f"{where}: day = {day} needs a year that has that day, as in `year = 2021`.")
    if day is None and "{day" not in fields["files"]:
        raise AocError(f"{where}: files needs {{day}} in it, or the table needs a line such as `day = 4`.")
    files = checked_pattern(fields["files"], where, year, day)
    name = fields.get("name") or UNNAMED
    inputs = input_place(fields["inputs"], where, year, day) if "inputs" in fields else None
    return Table(files, name, year, kind_keys, where, day, fields.get("python"), inputs)


def table_text(fields: Mapping[str, object]) -> str:
    return "\n".join(["[[solvers]]", *(toml_line(key, value) for key, value in fields.items())]) + "\n"


def may_name(pattern: str, year: int | None, day: int | None, puzzle: Puzzle) -> bool:
    """Return whether a pattern can name a file of this puzzle. `year` and `day` are those of the pattern's table."""
    if day is not None:
        return puzzle == (year, day)
    return "{year}" in pattern or puzzle.year == year
