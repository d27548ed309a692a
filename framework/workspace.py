"""The user's folder of solutions: finding it, its Python, and its settings in aoc.toml."""

import json
import os
import sys
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from .errors import AocError, UsageError
from .files import check_keys, read_toml
from .puzzle import YEARS
from .worker.places import stamp

ANSWERS = "answers.toml"
Keys = dict[str, tuple[tuple[type, ...], str]]  # each key's types, and their name in a message
KEYS: Keys = {
    "year": ((int,), "a year"),
    "python": ((str,), "a program or an environment's folder"),
    "plugins": ((list,), 'a list of files, such as ["tools/my_report.py"]'),
    "disable": ((list,), 'a list of plugins, such as ["ci"]'),
}
UNNAMED = "script"  # the name of a solver whose table gives none


class Settings(NamedTuple):
    year: int | None = None
    python: str | None = None
    plugins: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    others: Mapping[str, Any] = MappingProxyType({})  # the keys that features define, which the Session checks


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
    """Check the core's keys of aoc.toml, and return the settings. Raise AocError for a mistake."""
    check_keys({key: value for key, value in document.items() if key in KEYS}, KEYS, "aoc.toml")
    return Settings(
        year=checked_year(document, "aoc.toml"),
        python=document.get("python"),
        plugins=tuple(map(str, document.get("plugins", ()))),
        disable=tuple(map(str, document.get("disable", ()))),
        others={key: value for key, value in document.items() if key not in KEYS},
    )


def checked_year(table: dict[str, Any], where: str) -> int | None:
    year: int | None = table.get("year")
    if year is not None and year not in YEARS:
        raise AocError(f"{where}: the year {year} is not in the calendar. Give a year from {YEARS[0]} on.")
    return year


def toml_line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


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
