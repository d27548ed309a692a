"""Choose the Python that runs the workspace's code."""

import os
import sys
from pathlib import Path

from ..errors import UsageError


def workspace_python(named: str | None, workspace: Path | None) -> str | None:
    """`--python`, else the active environment, else the workspace's .venv. None means our own."""
    if named:
        named = os.path.expanduser(named)
        if os.path.isdir(named):
            return _python_in(named, "--python")
        from shutil import which

        if found := which(named):
            return os.path.abspath(found)  # not resolved: a link's own place selects its environment
        raise UsageError(f"--python names {named}, which is not a program or an environment.")
    if active := os.environ.get("VIRTUAL_ENV"):
        return _python_in(active, "The active virtual environment")
    if (conda := os.environ.get("CONDA_PREFIX")) and os.environ.get("CONDA_DEFAULT_ENV") != "base":
        return _python_in(conda, "The active conda environment")
    if workspace and (workspace / ".venv").is_dir():
        return _python_in(str(workspace / ".venv"), "The workspace's environment")
    return None


def _python_in(environment: str, what: str) -> str | None:
    if os.path.realpath(environment) == os.path.realpath(sys.prefix):
        return None
    for name in ("bin/python", "Scripts/python.exe", "python.exe"):
        if os.path.isfile(path := os.path.abspath(os.path.join(environment, name))):
            return path
    raise UsageError(f"{what}, {environment}, holds no working Python. Make it again, or name another with --python.")
