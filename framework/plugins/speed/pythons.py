"""Run a solver in the Python that its #! line or its table asks for, unless --python names one."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...console import note
from ...errors import UsageError
from ...execute.jobs import usual_python
from ...execute.pool import Ending
from ...execute.runner import Follower, Start, TaskRun
from ...model import WORKSPACE, Day, Request, Result
from ...session import Session
from ...worker.messages import Message, Started
from ...workspace import named_python

FIRST_LINE_BYTES = 256  # Linux reads no more of a #! line
INSTEAD = "The days that ask for it run in your usual Python instead."


def python_of(session: Session, solver: Day, request: Request) -> str:
    """Return the path of the Python that the request would run this solver in."""
    if solver.origin != WORKSPACE:
        return sys.executable
    usual = session.usual_python_of(solver, request)
    return Choices(request, usual, session.workspace).of(solver) or usual


def note_missing(session: Session, request: Request, solvers: Sequence[Day]) -> None:
    """Print one note for each Python that these solvers ask for and that is not installed."""
    choices = Choices(request, usual_python(request, solvers, session.workspace), session.workspace)
    for solver in solvers:
        choices.of(solver)
    for name, solver in choices.missing.items():
        note(f"{solver.puzzle} asks for {name}, which is not installed. {INSTEAD}")


class ChosenPython(Follower):
    def __init__(self, run: TaskRun, choices: "Choices") -> None:
        super().__init__(run)
        self._choices = choices
        self._chosen: str | None = None  # for the current worker
        self._has_run_in_chosen = False

    def prepare(self, start: Start) -> Start:
        solver = self.run.task.solver._replace(path=start.job.location.path)
        self._chosen = self._choices.of(solver) if start.launch.python == "solver's" else None
        if self._chosen is None:
            return start
        advice = f"This ran in {self._chosen}, which the day's #! line or table chose. Install the package there."
        return start._replace(python=self._chosen, job=start.job.replace(install_advice=advice))

    def on_event(self, event: Message) -> None:
        if self._chosen and isinstance(event, Started):
            self._has_run_in_chosen = True

    def on_ending(self, ending: Ending) -> None:
        if self._chosen and ending.is_bad_python:
            self._choices.give_up(self._chosen)
            self.run.try_again()

    def amend(self, result: Result) -> Result:
        return result._replace(chose_python=True) if self._has_run_in_chosen else result


class Choices:
    """The Pythons that the solvers of one run ask for."""

    def __init__(self, request: Request, usual: str, workspace: Path | None) -> None:
        self._is_overridden, self._usual, self._workspace = bool(request.python), usual, workspace
        self._found: dict[str, str | None] = {}  # the program of each name that a solver has given
        self.missing: dict[str, Day] = {}  # the first solver to ask for each name that has none

    def of(self, solver: Day) -> str | None:
        """Return the Python that the solver's `path` asks for, if that is there and is not the usual one."""
        if solver.origin != WORKSPACE or self._is_overridden:
            return None
        for name in filter(None, [pypy_in_first_line(solver.path), solver.settings.get("python")]):
            if name not in self._found:
                self._found[name] = self._search(name)
            if chosen := self._found[name]:
                return None if chosen == self._usual else chosen
            self.missing.setdefault(name, solver)
        return None

    def give_up(self, path: str) -> None:
        """Count a chosen Python as missing, since it does not start. An inactive pyenv shim is such a Python."""
        if path in self._found.values():
            note(f"{path} does not start. {INSTEAD}")
            self._found = {name: None if found == path else found for name, found in self._found.items()}

    def _search(self, name: str) -> str | None:
        """Return the program that a solver has named."""
        candidates = [name]
        program = _program_of(name)
        if program.startswith("pypy"):
            names = ["pypy3", "pypy"] if program == "pypy" else [program]  # a bare `pypy` may be Python 2
            # If the usual environment is PyPy's, it has the libraries. A path may be that of another computer.
            beside_usual = [os.path.join(os.path.dirname(self._usual), each) for each in names]
            candidates = [*beside_usual, *names] if name == program else [name, *beside_usual, *names]
        for candidate in candidates:
            with suppress(UsageError):
                return named_python(candidate, "python", self._workspace or "") or sys.executable
        return None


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
