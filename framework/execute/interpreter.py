"""Choose the Python that runs the workspace's code."""

import os
import sys

from ..errors import UsageError


def workspace_python(
    named: str | None, workspace: "os.PathLike[str] | str | None", setting: str | None = None
) -> str | None:
    """`--python`, else aoc.toml's `setting`, else the active environment, else .venv. None means our own."""
    if named:
        return _named(named, "--python", "")
    if workspace and setting:
        return _named(setting, "aoc.toml's python", os.fspath(workspace))
    if active := os.environ.get("VIRTUAL_ENV"):
        return _python_in(active, "The active virtual environment")
    if (conda := os.environ.get("CONDA_PREFIX")) and os.environ.get("CONDA_DEFAULT_ENV") != "base":
        return _python_in(conda, "The active conda environment")
    if workspace and os.path.isdir(local := os.path.join(workspace, ".venv")):
        return _python_in(local, "The workspace's environment")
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
