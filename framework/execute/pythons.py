"""Choose the Python for each solver: that of --python, or else the solver's own choice, or else the usual one."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..console import note
from ..errors import UsageError
from ..model import WORKSPACE, Day, Request
from ..workspace import named_python, settings, workspace_python

FIRST_LINE_BYTES = 256  # Linux reads no more of a #! line


class Python(NamedTuple):
    path: str
    is_chosen: bool = False  # by the solver, in place of the usual one
    is_fallback: bool = False  # it is the runner's own, because the workspace has no environment


class Pythons:
    """The Pythons of one run."""

    def __init__(self, request: Request, solvers: Iterable[Day], workspace: Path | None) -> None:
        """Raise UsageError if the usual Python is needed and is not there."""
        self._workspace, self._is_overridden = workspace, bool(request.python)
        self.usual = sys.executable
        if request.python or any(solver.origin == WORKSPACE for solver in solvers):
            self.usual = workspace_python(request.python, workspace) or sys.executable
        self._is_fallback = self.usual == sys.executable and not (request.python or _has_environment(workspace))
        self._found: dict[str, str | None] = {}  # the program of each name that a solver has given

    def of(self, solver: Day) -> Python:
        """Return the Python for the solver's `path`. Code that is not the user's runs in the runner's own."""
        if solver.origin != WORKSPACE:
            return Python(sys.executable)
        chosen = None
        if not self._is_overridden:
            if name := pypy_in_first_line(solver.path):
                chosen = self._find(name)
            if not chosen and (name := solver.settings.get("python")):
                chosen = self._find(name)
        if chosen and chosen != self.usual:
            return Python(chosen, is_chosen=True)
        return Python(self.usual, is_fallback=self._is_fallback)

    def note_missing(self, solvers: Iterable[Day]) -> None:
        """Print one note for each Python that these solvers ask for and that is not installed."""
        noted = set()
        for solver in solvers:
            self.of(solver)
            for name in [name for name, found in self._found.items() if found is None and name not in noted]:
                noted.add(name)
                note(
                    f"{solver.puzzle} asks for {name}, which is not installed. "
                    "The days that ask for it run in your usual Python instead."
                )

    def give_up(self, path: str) -> None:
        """Count a chosen Python as missing, since it does not start. An inactive pyenv shim is such a Python."""
        names = [name for name, found in self._found.items() if found == path]
        if names:
            note(f"{path} does not start. The days that ask for it run in your usual Python instead.")
        for name in names:
            self._found[name] = None

    def _find(self, name: str) -> str | None:
        """Return the program that a solver has named."""
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def _search(self, name: str) -> str | None:
        candidates = [name]
        program = _program_of(name)
        if program.startswith("pypy"):
            names = ["pypy3", "pypy"] if program == "pypy" else [program]  # a bare `pypy` may be Python 2
            # If the usual environment is PyPy's, it has the libraries. A path may be that of another computer.
            beside_usual = [os.path.join(os.path.dirname(self.usual), each) for each in names]
            candidates = [*beside_usual, *names] if name == program else [name, *beside_usual, *names]
        for candidate in candidates:
            try:
                return named_python(candidate, "python", self._workspace or "") or sys.executable
            except UsageError:
                continue
        return None


def _has_environment(workspace: Path | None) -> bool:
    """Return whether the user has an environment for the days, given that they run in the runner's own Python."""
    if os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX") == sys.prefix:
        return True
    return workspace is not None and (sys.prefix == f"{workspace}{os.sep}.venv" or bool(settings(workspace).python))


def _program_of(path: str) -> str:
    """Return the last name of a path, which may be from Windows or from Unix."""
    return path.replace("\\", "/").rpartition("/")[2].removesuffix(".exe")


def pypy_in_first_line(path: str) -> str | None:
    """Return the program that a file's #! line names, such as `pypy3` or `/usr/bin/pypy3`, if that is PyPy."""
    try:
        with open(path, "rb", buffering=0) as file:
            start = file.read(FIRST_LINE_BYTES)
    except OSError:  # the run will say so
        return None
    line = start.removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0]
    if not line.startswith(b"#!"):
        return None
    # Windows' launcher takes a path with spaces in quotes.
    words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line[2:].decode(errors="replace"))]
    return next((word for word in words if _program_of(word).startswith("pypy")), None)
