"""Choose the Python that runs the workspace's code."""

import os
import sys
from pathlib import Path

from ..errors import UsageError
from ..workspace.settings import settings


def workspace_python(named: str | None, workspace: Path | None) -> str | None:
    """`--python`, else aoc.toml's, else the active environment, else the workspace's .venv. None means our own."""
    if named:
        return _named(named, "--python", "")
    if workspace and (named := settings(workspace).python):
        return _named(named, "aoc.toml's python", str(workspace))
    if active := os.environ.get("VIRTUAL_ENV"):
        return _python_in(active, "The active virtual environment")
    if (conda := os.environ.get("CONDA_PREFIX")) and os.environ.get("CONDA_DEFAULT_ENV") != "base":
        return _python_in(conda, "The active conda environment")
    if workspace and (workspace / ".venv").is_dir():
        return _python_in(str(workspace / ".venv"), "The workspace's environment")
    return None


def _named(named: str, what: str, base: str) -> str | None:
    if os.path.isdir(path := os.path.join(base, os.path.expanduser(named))):
        return _python_in(path, what)
    from shutil import which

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
