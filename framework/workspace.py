"""The user's folder of solutions: finding it, its Python, its settings in aoc.toml, and where its inputs are."""

import json
import os
import re
import sys
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .errors import AocError, UsageError
from .files import check_keys, read_toml
from .patterns import checked_pattern, file_in_pattern, matching_files, spellings
from .puzzle import YEARS, Puzzle
from .worker.places import stamp

ANSWERS = "answers.toml"
Keys = dict[str, tuple[tuple[type, ...], str]]  # each key's types, and their name in a message
KEYS: Keys = {
    "scripts": ((list, str), "a list of patterns"),
    "solvers": ((list,), "written as [[solvers]], with two brackets"),
    "inputs": ((str,), "a pattern"),
    "year": ((int,), "a year"),
    "final_newline": ((bool,), "true or false"),
    "python": ((str,), "a program or an environment's folder"),
}
TABLE_KEYS: Keys = {
    "files": ((str,), "a pattern"),
    "name": ((str,), "a string"),
    "year": ((int,), "a year"),
    "day": ((int,), "a number"),
    "answers": ((str, list), "a pattern, or a list with one for each part"),
    "python": KEYS["python"],
    "inputs": KEYS["inputs"],
}
DAY_MODULES = "days/y{year}/day{day}.py"
UNNAMED = "script"  # the name of a solver whose table gives none


class InputPlace(NamedTuple):
    """Where input files are kept, as one `inputs` line of aoc.toml says."""

    pattern: str
    year: int | None = None  # of a pattern that has no {year}
    day: int | None = None  # of a table for one day

    def may_hold(self, puzzle: Puzzle) -> bool:
        return _may_name(self.pattern, self.year, self.day, puzzle)


DEFAULT_INPUTS = InputPlace("inputs/{year}/{day}.txt")


class Table(NamedTuple):
    """A [[solvers]] table of aoc.toml, or one pattern of `scripts`."""

    files: str
    name: str
    year: int | None  # of a pattern that has no {year}
    kind_keys: Mapping[str, Any]  # the keys that are for its kind, such as `command`
    where: str  # names the table in messages
    day: int | None = None  # of a table for one day
    answers: str | list[str] | None = None  # the patterns of the lines that name the answers
    python: str | None = None
    inputs: InputPlace | None = None


class Settings(NamedTuple):
    tables: tuple[Table, ...] = ()
    usual_inputs: InputPlace | None = None  # the whole file's `inputs`, which a table's own outranks
    year: int | None = None
    python: str | None = None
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


def find_workspace(start: Path | None = None) -> Path | None:
    """Return the nearest folder, from `start` or the current folder upward, that holds days/y20NN/ or aoc.toml."""
    found = _nearest(str(start) if start else os.getcwd())
    return Path(found) if found else None


def _nearest(start: str) -> str | None:
    folder, name = os.path.split(start)
    if name not in ("site-packages", "dist-packages") and is_workspace(start):
        return start
    return _nearest(folder) if name else None


def is_workspace(folder: str) -> bool:
    if os.path.isfile(os.path.join(folder, "aoc.toml")):
        return True
    try:
        with os.scandir(os.path.join(folder, "days")) as entries:
            return any(_is_year_name(entry.name) and entry.is_dir() for entry in entries)
    except OSError:
        return False


def _is_year_name(name: str) -> bool:
    return len(name) == 5 and name.startswith("y20") and name[3:].isdecimal()


def input_path(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Return where the workspace keeps this puzzle's input, whether or not the file is there."""
    return _input_in(declared_place(workspace, puzzle) or DEFAULT_INPUTS, workspace, puzzle)


def input_paths(workspace: Path, puzzle: Puzzle) -> list[Path]:
    """Return the puzzle's file in every place for inputs. A run reads only one of them, but all are private."""
    paths = [_input_in(place, workspace, puzzle) for place in settings(workspace).input_places]
    return [path for path in paths if path]


def declared_place(workspace: Path, puzzle: Puzzle) -> InputPlace | None:
    """Return the `inputs` of aoc.toml that applies to this puzzle, if any does.

    That is the `inputs` of the first table that has both such a line and a file for the puzzle. A puzzle that has no
    solution yet goes with the other days of its year. Any other puzzle has the whole file's `inputs`.
    """
    config = settings(workspace)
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
    if not _may_name(table.files, table.year, table.day, puzzle):
        return False
    return any(matching_files(workspace, table.files, puzzle.year, puzzle.year, puzzle.day))


def _may_name(pattern: str, year: int | None, day: int | None, puzzle: Puzzle) -> bool:
    """Return whether a pattern can name a file of this puzzle. `year` and `day` are those of the pattern's table."""
    if day is not None:
        return puzzle == (year, day)
    return "{year}" in pattern or puzzle.year == year


def _is_for_year(workspace: Path, table: Table, year: int) -> bool:
    """Return whether the table is for that year alone, or has a file of that year."""
    if "{year}" not in table.files:
        return table.year == year
    return any(matching_files(workspace, table.files, year, only=year))


def _has_solution(workspace: Path, puzzle: Puzzle) -> bool:
    if any((workspace / name).exists() for name in spellings(DAY_MODULES, puzzle)):
        return True
    return any(has_file(workspace, table, puzzle) for table in settings(workspace).tables)


def _input_in(place: InputPlace, workspace: Path, puzzle: Puzzle) -> Path | None:
    if place is DEFAULT_INPUTS:
        padded, bare = (f"{workspace}/inputs/{puzzle.year}/{day}.txt" for day in (f"{puzzle.day:02}", puzzle.day))
        return Path(bare if os.path.exists(bare) and not os.path.exists(padded) else padded)
    if not place.may_hold(puzzle):
        return None
    solvers = [table.files for table in settings(workspace).tables]
    return file_in_pattern(workspace, place.pattern, puzzle, solvers, place.year)


def shown(path: Path | str, workspace: Path | None) -> str:
    """Return a path as the user would name it."""
    path = Path(path)
    return path.relative_to(workspace).as_posix() if workspace and path.is_relative_to(workspace) else str(path)


def folders(workspace: Path) -> list[Path]:
    """Return the workspace's own folders: not hidden ones, environments or build output."""
    found = []
    for folder, children, files in os.walk(workspace):
        if folder != str(workspace) and is_generated([*files, *children]):
            children.clear()
            continue
        children[:] = sorted(filter(may_be_own_folder, children))
        found.append(Path(folder))
    return found


def may_be_own_folder(name: str) -> bool:
    return not name.startswith(".") and name not in ("__pycache__", "node_modules")


def is_generated(names: list[str]) -> bool:
    """Return whether a folder that holds these names is an environment or build output."""
    return "pyvenv.cfg" in names or "conda-meta" in names or "CACHEDIR.TAG" in names


def settings(workspace: Path) -> Settings:
    """Return the settings of aoc.toml. The file is read again only after it has changed."""
    path = f"{workspace}/aoc.toml"
    version = stamp(path)
    return _read_settings(path, version) if version else Settings()


@lru_cache(maxsize=8)
def _read_settings(path: str, _version: object) -> Settings:
    return settings_of(read_toml(Path(path), "aoc.toml"))


def settings_of(document: dict[str, Any]) -> Settings:
    """Check what aoc.toml holds, and return it as settings. Raise AocError for a mistake."""
    check_keys(document, KEYS, "aoc.toml")
    year = _year(document, "aoc.toml")
    tables = []
    for number, fields in enumerate(document.get("solvers", []), 1):
        tables.append(table_of(fields, f"aoc.toml, [[solvers]] table {number}", year))
    scripts = document.get("scripts", [])
    if isinstance(scripts, str):
        scripts = [scripts]
    for pattern in scripts:
        tables.append(Table(checked_pattern(pattern, "aoc.toml", year), UNNAMED, year, {}, "aoc.toml, scripts"))
    inputs = input_place(document["inputs"], "aoc.toml", year) if "inputs" in document else None
    return Settings(tuple(tables), inputs, year, document.get("python"), document.get("final_newline", True))


def input_place(pattern: str, where: str, year: int | None, day: int | None = None) -> InputPlace:
    """Check the pattern of an `inputs` line. `year` and `day` stand in for a missing field."""
    pattern = checked_pattern(pattern, where, year, day)
    if "{part}" in pattern:
        raise AocError(f"{where}: inputs cannot have {{part}}, as both parts read one file. Change {pattern!r}.")
    if "*" in pattern.rpartition("/")[2]:
        raise AocError(f"{where}: inputs cannot have a * in the file's own name. Spell that name out in {pattern!r}.")
    if "*" in pattern and "{day}" not in pattern:
        raise AocError(f"{where}: inputs can have a * only together with {{day}}. Spell out {pattern!r}.")
    return InputPlace(pattern, year, day)


def table_of(fields: object, where: str, year: int | None) -> Table:
    """Check the lines of a [[solvers]] table. `year` is the whole file's, and `where` names the table in messages."""
    if not isinstance(fields, dict):
        raise AocError(f"{where} must be written as a table, beneath the line [[solvers]].")
    check_keys({key: value for key, value in fields.items() if key in TABLE_KEYS}, TABLE_KEYS, where)
    if stray := next((key for key in fields if key in KEYS and key not in TABLE_KEYS), None):
        raise AocError(f"{where}: {stray} belongs to the whole file, so move it above the first [[solvers]].")
    if "files" not in fields:
        raise AocError(f'{where} needs files, to say what it runs. Add a line such as files = "{{year}}/{{day}}.py".')
    year = _year(fields, where) or year
    kind_keys = {key: value for key, value in fields.items() if key not in TABLE_KEYS}
    day = fields.get("day")
    if day is not None and not (year and Puzzle(year, day).exists):
        raise AocError(f"{where}: day = {day} needs a year that has that day, as in `year = 2021`.")
    if day is None and "{day" not in fields["files"]:
        raise AocError(f"{where}: files needs {{day}} in it, or the table needs a line such as `day = 4`.")
    files = checked_pattern(fields["files"], where, year, day)
    name = fields.get("name") or UNNAMED
    inputs = input_place(fields["inputs"], where, year, day) if "inputs" in fields else None
    return Table(files, name, year, kind_keys, where, day, _answers(fields, where), fields.get("python"), inputs)


def _year(table: dict[str, Any], where: str) -> int | None:
    year: int | None = table.get("year")
    if year is not None and year not in YEARS:
        raise AocError(f"{where}: the year {year} is not in the calendar. Give a year from {YEARS[0]} on.")
    return year


def _answers(table: dict[str, Any], where: str) -> str | list[str] | None:
    answers: str | list[str] | None = table.get("answers")
    if answers is None:
        return None
    patterns = [answers] if isinstance(answers, str) else [pattern for pattern in answers if pattern != ""]
    if isinstance(answers, list) and len(answers) > 2:
        raise AocError(f"{where}: answers has more than two patterns. Give one for each part.")
    for pattern in patterns:
        if not isinstance(pattern, str) or pattern.count("{answer}") != 1:
            raise AocError(f'{where}: answers needs {{answer}} once in {pattern!r}, as in "Total: {{answer}}".')
        if stray := re.search(r"\{(?!answer\}|part\})\w+\}", pattern):
            raise AocError(f"{where}: {stray[0]} means nothing in answers, which has only {{answer}}, {{part}} and *.")
    return answers


def is_unfinished(keys: Mapping[str, object]) -> bool:
    """Return whether a table has a call with `...` for an argument, as `aoc init` leaves one."""
    return any(re.search(r"[(,]\s*\.\.\.\s*[,)]", str(value)) for value in keys.values())


def toml_line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def table_text(fields: Mapping[str, object]) -> str:
    return "\n".join(["[[solvers]]", *(toml_line(key, value) for key, value in fields.items())]) + "\n"


def workspace_python(named: str | None, workspace: Path | None) -> str | None:
    """Return the Python of `--python`, aoc.toml, the active environment or .venv. None means the runner's own."""
    if named:
        return named_python(named, "--python", base="")
    if workspace and (setting := settings(workspace).python):
        return named_python(setting, "aoc.toml's python", base=workspace)
    if active := os.environ.get("VIRTUAL_ENV"):
        return _python_in(active, "The active virtual environment")
    if (conda := os.environ.get("CONDA_PREFIX")) and os.environ.get("CONDA_DEFAULT_ENV") != "base":
        return _python_in(conda, "The active conda environment")
    if workspace and (workspace / ".venv").is_dir():
        return _python_in(str(workspace / ".venv"), "The workspace's environment")
    return None


def named_python(named: str, what: str, base: Path | str) -> str | None:
    """Return the Python of a program's name, a path from `base`, or an environment's folder. Or raise UsageError."""
    path = os.path.join(base, os.path.expanduser(named))
    if os.path.isdir(path):
        return _python_in(path, what)
    from shutil import which  # not at the top, which comes before the head start

    if found := which(path if os.path.dirname(named) else named):
        return os.path.abspath(found)  # not resolved: a link's own place selects its environment
    raise UsageError(f"{what} names {named}, which is not a program or an environment. Check the name or path.")


def _python_in(environment: str, what: str) -> str | None:
    if os.path.realpath(environment) == os.path.realpath(sys.prefix):
        return None
    for name in ("bin/python", "Scripts/python.exe", "python.exe"):
        if os.path.isfile(path := os.path.abspath(os.path.join(environment, name))):
            return path
    raise UsageError(f"{what}, {environment}, holds no working Python. Make it again, or name another with --python.")
