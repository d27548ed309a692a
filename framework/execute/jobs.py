"""Turn a task into what the Pool needs: a job for the worker, and the Python that runs it."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..model import WORKSPACE, Day, Launch, Request, Task
from ..worker.messages import PACKAGE, Job
from ..workspace import settings, workspace_python
from .pool import cores

MANY_DAYS_TIMEOUT = 60.0
MOST_JOBS = 128


class Options(NamedTuple):
    """How a run's tasks are run."""

    request: Request
    python: str  # the usual one
    has_environment: bool  # the user has chosen that Python, or has an environment
    jobs: int
    timeout: float | None
    interactive: bool  # the days have the keyboard, and run one at a time


def options_for(request: Request, solvers: Iterable[Day], workspace: Path | None) -> Options:
    """Fill in what the request leaves open. Many days run in parallel, with a timeout, and without the keyboard."""
    is_parallel = request.is_for_many_days and not request.pdb
    python = usual_python(request, solvers, workspace)
    return Options(
        request=request,
        python=python,
        has_environment=python != sys.executable or bool(request.python) or _is_runner_in_environment(workspace),
        jobs=(request.jobs or min(cores(), MOST_JOBS)) if is_parallel else 1,
        timeout=timeout_of(request),
        interactive=request.interactive and not is_parallel,
    )


def timeout_of(request: Request) -> float | None:
    return MANY_DAYS_TIMEOUT if request.timeout is None and request.is_for_many_days else request.timeout


def usual_python(request: Request, solvers: Iterable[Day], workspace: Path | None) -> str:
    """Return the Python for the user's own solvers. Raise UsageError if it is needed and is not there."""
    if request.python or any(solver.origin == WORKSPACE for solver in solvers):
        return workspace_python(request.python, workspace) or sys.executable
    return sys.executable


def _is_runner_in_environment(workspace: Path | None) -> bool:
    """Return whether the runner's own Python is also the environment that the user has for the days."""
    if os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX") == sys.prefix:
        return True
    return workspace is not None and (sys.prefix == f"{workspace}{os.sep}.venv" or bool(settings(workspace).python))


def python_for(solver: Day, launch: Launch, options: Options) -> str:
    """Return the Python that runs this launch. Code that is not the user's is installed in the runner's own."""
    return options.python if solver.origin == WORKSPACE and launch.python != "runner's" else sys.executable


def job_for(task: Task, solver: Day, launch: Launch, parts: list[int], options: Options) -> Job:
    """Return the job that runs these parts. `solver` is the task's, with the path of the first part's file."""
    return Job(
        year=solver.year,
        day=solver.day,
        parts=parts,
        action=launch.action,
        location=launch.location.replace(path=solver.path, root=launch.location.root or solver.root),
        text=task.input.text,
        input_name=task.input.name,
        params=dict(task.input.params),
        install_advice=_install_advice(solver, launch, options),
    )


def _install_advice(solver: Day, launch: Launch, options: Options) -> str:
    """Return what to say after a failed import. The worker fills in PACKAGE."""
    if solver.origin != WORKSPACE or launch.python == "runner's":
        return f"This ran in {sys.executable}. Install the package there."
    if options.has_environment:
        return f"This ran in {options.python}. Install the package there, or give --python."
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
