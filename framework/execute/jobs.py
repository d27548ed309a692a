"""Turn a task into what the Pool needs: a job for the worker, and the Python that runs it."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..console import log_is_public
from ..files import is_encrypted
from ..inputs.aocd import cached_input_files
from ..model import WORKSPACE, Day, Launch, Request, Task
from ..worker.current import line_ends_of
from ..worker.messages import PACKAGE, CallFunction, ExampleSource, Job, OwnInput, RunCommand, RunScript
from ..workspace import input_path, settings
from .pool import cores
from .pythons import Python, Pythons

MANY_DAYS_TIMEOUT = 60.0
MOST_JOBS = 128


class Options(NamedTuple):
    """How a run's tasks are run."""

    pythons: Pythons
    jobs: int = 1
    timeout: float | None = None
    interactive: bool = False  # the days have the keyboard, and run one at a time
    preload: bool = True
    pdb: bool = False
    profile: str = ""
    imports_from: tuple[str, str] | None = None
    excuses_variants: bool = False  # a file beside a script that gives no answer is no failure


def options_for(request: Request, solvers: Iterable[Day], workspace: Path | None) -> Options:
    """Fill in what the request leaves open. Many days run in parallel, with a timeout, and without the keyboard."""
    is_parallel = request.is_for_many_days and not request.pdb
    timeout = request.timeout
    if timeout is None and request.is_for_many_days:
        timeout = MANY_DAYS_TIMEOUT
    return Options(
        jobs=(request.jobs or min(cores(), MOST_JOBS)) if is_parallel else 1,
        timeout=timeout,
        interactive=request.interactive and not is_parallel,
        pythons=Pythons(request, solvers, workspace),
        preload=request.preload,
        pdb=request.pdb,
        profile=request.profile,
        imports_from=request.imports_from,
        excuses_variants=request.is_for_many_days and request.all_solvers,
    )


def job_for(
    task: Task, solver: Day, launch: Launch, parts: list[int], python: Python, options: Options, by_argument: bool
) -> Job:
    """Return the job that runs these parts. `solver` is the task's, with the path of the first part's file."""
    action, location = launch.action, launch.location
    if by_argument and isinstance(action, RunScript):
        action = action.replace(by_argument=True)
    return Job(
        year=solver.year,
        day=solver.day,
        parts=parts,
        action=action,
        location=location.replace(path=solver.path, root=location.root or solver.root),
        text=task.input.text,
        input_name=task.input.name,
        own_input=_own_input(task) if action.prints else OwnInput(),
        params=dict(task.input.params),
        install_advice=_install_advice(solver, python),
        example_source=ExampleSource(python=sys.executable, module=solver.module, paths=solver.paths),
        pdb=options.pdb,
        profile=options.profile,
        imports_from=options.imports_from,
        shows_variables=not log_is_public(),
    )


def _install_advice(solver: Day, python: Python) -> str:
    """Return what to say after a failed import. The worker fills in PACKAGE."""
    if python.is_fallback:
        system_python, own_python = "python3", ".venv/bin/python"
        if sys.platform == "win32":
            system_python, own_python = "python", r".venv\Scripts\python"
        return (
            "This ran in aoc's own Python, because your workspace has no virtual environment.\n"
            f"To install a package, run these commands in {solver.root}. aoc then uses .venv by itself.\n"
            f"  {system_python} -m venv .venv\n"
            f"  {own_python} -m pip install {PACKAGE}\n"
            f"Or, with uv, run `uv venv` and then `uv pip install {PACKAGE}`.\n"
            "Check the package's name first, as it may differ from the module's: z3 comes from z3-solver."
        )
    if python.is_chosen:
        return (
            f"This ran in {python.path}. The day's #! line or its table in aoc.toml chose that Python. "
            "Change the choice, or install the package there."
        )
    if solver.origin == WORKSPACE:
        return f"This ran in {python.path}. Install the package there, or give --python."
    return f"This ran in {python.path}. Install the package there."


def _own_input(task: Task) -> OwnInput:
    """Return what a worker must know to recognise the input file that a script opens."""
    root, puzzle = Path(task.solver.root), task.solver.puzzle
    path = input_path(root, puzzle)
    selected_file = task.input.path if task.input.kind == "file" else None
    newlines, line_end = _owners_line_ends([path, selected_file])
    return OwnInput(
        path=os.path.normpath(path) if path else "",
        is_selected=task.input.personal and task.input.path is not None,
        personal_files=[str(file) for file in (path, *cached_input_files(puzzle)) if file],
        selected_file=os.path.abspath(selected_file) if selected_file and selected_file.is_file() else "",
        newlines=newlines if settings(root).final_newline else 0,
        line_end=line_end,
    )


def _owners_line_ends(files: Iterable[Path | None]) -> tuple[int, str]:
    """Return the count of final newlines, and the line end, of the first of these files that holds any text."""
    for file in files:
        if file and file.is_file() and not is_encrypted(str(file)) and (line_ends := line_ends_of(str(file))):
            return line_ends
    return 1, "\n"


def python_for(solver: Day, launch: Launch, options: Options) -> Python:
    """Return the Python that runs this launch. A plugin's function is installed in the runner's own."""
    if isinstance(launch.action, CallFunction):
        return Python(sys.executable)
    if isinstance(launch.action, RunCommand) and solver.origin == WORKSPACE:  # the command names its own program
        return Python(options.pythons.usual)
    return options.pythons.of(solver)
