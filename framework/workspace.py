"""The user's folder of solutions: finding it, its Python, its settings in aoc.toml, and the file patterns there."""

import glob
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .errors import AocError, UsageError
from .files import check_keys, read_toml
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
}
UNNAMED = "script"  # the name of a solver whose table gives none
FIELD = r"(\{year\}|\{day\}|\{part\}|\*)"
GLOBS = {"{year}": "20[0-9][0-9]", "{day}": "[0-9]*", "{part}": "?*", "*": "*"}
PARTS = {"1": 1, "01": 1, "a": 1, "one": 1, "2": 2, "02": 2, "b": 2, "two": 2}
REGEXES = {
    "{year}": r"(?P<year>20\d\d)",
    "{day}": r"0?(?P<day>[1-9]\d?)",
    "{part}": f"(?P<part>(?i:{'|'.join(PARTS)}))",
}
REPEAT_REGEXES = {"{year}": "(?P=year)", "{day}": "0?(?P=day)", "{part}": "(?P=part)"}  # for a field's later uses
NOT_IN_NUMBER = r"(?:(?<!\d)|(?!\d))"  # a * takes no digit of a number beside it
NO_SOLVER = r"(?i)(?:^|[_.-])tests?[_.-]|^(?:__init__|conftest)\."  # what a * in a file's own name passes over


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


class Settings(NamedTuple):
    tables: tuple[Table, ...] = ()
    inputs: str | None = None
    year: int | None = None
    python: str | None = None
    final_newline: bool = True


def find_workspace(start: Path | None = None) -> Path | None:
    """Return the nearest folder, from `start` or the current folder upward, that holds days/y20NN/ or aoc.toml."""
    found = _nearest(str(start) if start else os.getcwd())
    return Path(found) if found else None


def _nearest(start: str) -> str | None:
    folder, name = os.path.split(start)
    if name not in ("site-packages", "dist-packages") and _is_workspace(start):
        return start
    return _nearest(folder) if name else None


def _is_workspace(folder: str) -> bool:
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
    config = settings(workspace)
    if config.inputs is None:
        padded, bare = (f"{workspace}/inputs/{puzzle.year}/{day}.txt" for day in (f"{puzzle.day:02}", puzzle.day))
        return Path(bare if os.path.exists(bare) and not os.path.exists(padded) else padded)
    if "{year}" not in config.inputs and puzzle.year != config.year:
        return None

    return _file_in_pattern(workspace, config.inputs, puzzle, [table.files for table in config.tables], config.year)


def shown(path: Path | str, workspace: Path | None) -> str:
    """Return a path as the user would name it."""
    path = Path(path)
    return path.relative_to(workspace).as_posix() if workspace and path.is_relative_to(workspace) else str(path)


def folders(workspace: Path) -> list[Path]:
    """Return the workspace's own folders: not hidden ones, environments or build output."""
    found = []
    for folder, children, files in os.walk(workspace):
        if folder != str(workspace) and ("pyvenv.cfg" in files or "conda-meta" in children or "CACHEDIR.TAG" in files):
            children.clear()
            continue
        children[:] = sorted(
            name for name in children if name[0] != "." and name not in ("__pycache__", "node_modules")
        )
        found.append(Path(folder))
    return found


def settings(workspace: Path) -> Settings:
    """Return the settings of aoc.toml. The file is read again only after it has changed."""
    path = f"{workspace}/aoc.toml"
    version = stamp(path)
    return _read_settings(path, version) if version else Settings()


@lru_cache(maxsize=8)
def _read_settings(path: str, _version: object) -> Settings:
    document = read_toml(Path(path), "aoc.toml")
    check_keys(document, KEYS, "aoc.toml")
    year = _year(document, "aoc.toml")
    tables = []
    for number, fields in enumerate(document.get("solvers", []), 1):
        tables.append(table_of(fields, f"aoc.toml, [[solvers]] {number}", year))
    scripts = document.get("scripts", [])
    if isinstance(scripts, str):
        scripts = [scripts]
    tables += [Table(_checked_pattern(pattern, year), UNNAMED, year, {}, "aoc.toml, scripts") for pattern in scripts]
    inputs = document.get("inputs")
    if inputs is not None:
        inputs = _checked_pattern(inputs, year)
        if "{part}" in inputs or "*" in inputs.rpartition("/")[2]:
            raise AocError(f"aoc.toml: inputs cannot have {{part}}, or a * in the file's own name, as {inputs!r} has.")
    return Settings(tuple(tables), inputs, year, document.get("python"), document.get("final_newline", True))


def table_of(fields: object, where: str, year: int | None) -> Table:
    """Check the lines of a [[solvers]] table. `year` is the whole file's, and `where` names the table in messages."""
    if not isinstance(fields, dict):
        raise AocError(f"{where} must be written as a table, beneath the line [[solvers]].")
    check_keys({key: value for key, value in fields.items() if key in TABLE_KEYS}, TABLE_KEYS, where)
    if stray := next((key for key in fields if key in KEYS and key not in TABLE_KEYS), None):
        raise AocError(f"{where}: {stray} belongs to the whole file, so move it above the first [[solvers]].")
    if "files" not in fields:
        raise AocError(f'{where} needs files = "PATTERN". It has {", ".join(fields) or "no key"}.')
    year = _year(fields, where) or year
    kind_keys = {key: value for key, value in fields.items() if key not in TABLE_KEYS}
    day = fields.get("day")
    if day is not None and not (year and Puzzle(year, day).exists):
        raise AocError(f"{where}: day = {day} needs a year that has that day, as in `year = 2021`.")
    if day is None and "{day" not in fields["files"]:
        raise AocError(f"{where}: files needs {{day}} in it, or the table needs a line such as `day = 4`.")
    files = _checked_pattern(fields["files"], year, day)
    name = fields.get("name") or UNNAMED
    return Table(files, name, year, kind_keys, where, day, _answers(fields, where), fields.get("python"))


def _year(table: dict[str, Any], where: str) -> int | None:
    year: int | None = table.get("year")
    if year is not None and year not in YEARS:
        raise AocError(f"{where}: the year {year} is not in the calendar.")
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
    raise UsageError(f"{what} names {named}, which is not a program or an environment.")


def _python_in(environment: str, what: str) -> str | None:
    if os.path.realpath(environment) == os.path.realpath(sys.prefix):
        return None
    for name in ("bin/python", "Scripts/python.exe", "python.exe"):
        if os.path.isfile(path := os.path.abspath(os.path.join(environment, name))):
            return path
    raise UsageError(f"{what}, {environment}, holds no working Python. Make it again, or name another with --python.")


# File patterns, such as "{year}/day{day}.py". A day matches with or without a leading zero.


class Match(NamedTuple):
    puzzle: Puzzle
    name: str
    part: str  # as it is spelt, or ""
    wildcards: tuple[str, ...]  # what each * stands for

    @property
    def part_number(self) -> int:
        """Return 1 or 2, or 0 if the file is for both parts."""
        return PARTS.get(self.part.lower(), 0)


def _checked_pattern(pattern: object, year: int | None, day: int | None = None) -> str:
    """Return the pattern in its usual form, or raise AocError. `year` and `day` stand in for a missing field."""
    if isinstance(pattern, str):
        pattern = pattern.replace("{day:02}", "{day}")
    if not isinstance(pattern, str) or ("{day}" not in pattern and not day):
        raise AocError(f"aoc.toml: the pattern {pattern!r} needs {{day}} in it.")
    if stray := re.search(r"\{(?!(year|day|part)\})[^}]*\}?|\*\*", pattern):
        fields = "{year}, {day}, {part} and a * within one name"
        raise AocError(f"aoc.toml: {stray[0]} means nothing in {pattern!r}: a pattern has only {fields}.")
    if "{year}" not in pattern and year is None:
        raise AocError(f"aoc.toml: the pattern {pattern!r} has no {{year}}, so add a line such as `year = 2021`.")
    return pattern.replace("\\", "/").removeprefix("./")


def match_pattern(pattern: str, name: str, year: int | None, day: int | None = None) -> Match | None:
    """Return what the pattern reads from a file's name. `year` and `day` stand in for a missing field."""
    found = _pattern_regex(pattern).fullmatch(name)
    if not found:
        return None
    if "*" in pattern.rpartition("/")[2] and re.search(NO_SOLVER, name.rpartition("/")[2]):
        return None
    groups = found.groupdict()
    puzzle = Puzzle(int(groups.get("year") or year or 0), int(groups.get("day") or day or 0))
    wildcards = tuple(text for key, text in groups.items() if key.startswith("wildcard"))
    return Match(puzzle, name, groups.get("part", ""), wildcards) if puzzle.exists else None


@cache
def _pattern_regex(pattern: str) -> re.Pattern[str]:
    pieces = re.split(FIELD, pattern)
    regex = ""
    for index, piece in enumerate(pieces):
        if piece == "*":
            regex += f"(?P<wildcard{index}>{NOT_IN_NUMBER}[^/]*?{NOT_IN_NUMBER})"
        elif piece in REGEXES:
            regex += REPEAT_REGEXES[piece] if piece in pieces[:index] else REGEXES[piece]
        else:
            regex += re.escape(piece)
    return re.compile(regex)


def matching_files(
    workspace: Path, pattern: str, year: int | None, only: int | None = None, day: int | None = None
) -> Iterator[Match]:
    """Yield each file that fits. `only` narrows the search to one year, and `day` to that one puzzle of `year`."""
    globs = {**GLOBS, "{year}": str(only)} if only else GLOBS
    wild = "".join(globs.get(piece) or glob.escape(piece) for piece in re.split(FIELD, pattern))
    for name in sorted(glob.glob(re.sub(r"\*+", "*", wild), root_dir=workspace)):
        found = match_pattern(pattern, name.replace("\\", "/"), year, day)
        if found and (day is None or found.puzzle == (year, day)):
            yield found


def spellings(pattern: str, puzzle: Puzzle) -> tuple[str, str]:
    """Return the puzzle's file name twice: with a leading zero in the day, and without."""
    dated = pattern.replace("{year}", str(puzzle.year))
    return dated.replace("{day}", f"{puzzle.day:02}"), dated.replace("{day}", str(puzzle.day))


def is_padded(workspace: Path, patterns: list[str], year: int | None, near: int) -> bool:
    """Return whether day 4 is written as 04. The first file that can tell decides, and the year `near` comes first."""
    for only in (near, None):
        for pattern in patterns:
            for found in matching_files(workspace, pattern, year, only):
                if found.puzzle.day < 10:
                    return f"0{found.puzzle.day}" in found.name.replace(str(found.puzzle.year), "")
    return True


def _file_in_pattern(
    workspace: Path, pattern: str, puzzle: Puzzle, solvers: list[str], year: int | None
) -> Path | None:
    """Return the path of the puzzle's file, or None if the path needs a folder with a title and there is none.

    A missing file is padded as its folder is, or else as the files of `pattern` or of the patterns `solvers` are.
    """
    if "*" in pattern:
        folder, _, name = pattern.rpartition("/")
        if "{day}" not in folder:
            return None
        existing = [
            found.name for found in matching_files(workspace, folder, year, puzzle.year) if found.puzzle == puzzle
        ]
        if not existing:
            return None
        pattern = f"{existing[0]}/{name}"
    padded, bare = (workspace / name for name in spellings(pattern, puzzle))
    if padded == bare or padded.exists():
        return padded
    if bare.exists() or (bare.parent.exists() and not padded.parent.exists()):
        return bare
    if padded.parent != bare.parent and padded.parent.exists():
        return padded
    return padded if is_padded(workspace, [pattern, *solvers], year, puzzle.year) else bare
