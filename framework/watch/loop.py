"""Run the examples and then the real input, again on each save."""

import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from ..commands import arguments
from ..commands.run import report, run_options
from ..errors import AocError, UsageError
from ..execute.pool import start_spares
from ..inputs import examples
from ..inputs.plan import Wanted, plan
from ..model import Day, Task
from ..notices import note
from ..puzzle import Puzzle
from ..report.terminal import console, is_terminal
from ..solvers.selection import last_edited
from ..workspace.layout import input_path, settings
from .saves import Saves


def watch(args: Namespace, workspace: Path | None) -> NoReturn:
    if args.input == "-" or args.profile or args.profile_output or args.refresh:
        raise UsageError("--watch does not go with `--input -`, --profile or --refresh.")
    selection, _ = arguments.selected(args, workspace)  # wrong usage ends the command; later faults do not
    solvers, failed = selection.solvers, False
    asked: set[Puzzle] = set()

    def matters(path: str) -> bool:
        """A failed run may lack this very file, and with no date given, a save may pick another day."""
        if not path.endswith(".py") or Path(path).name.startswith("."):
            return False
        return failed or (not args.dates and not args.all and _is_last_edited(path, workspace))

    with closing(Saves(workspace, matters)) as saves:
        while True:
            _clear_screen()
            failed = False
            try:
                settings.cache_clear()
                selection, wanted = arguments.selected(args, workspace)
                solvers = selection.solvers
                saves.begin(_files(solvers, wanted, workspace))
                # A fetch that has failed is not tried again on every save.
                fetch = not asked.issuperset(solver.puzzle for solver in solvers)
                asked.update(solver.puzzle for solver in solvers)
                tasks = _tasks(solvers, wanted._replace(fetch=fetch), workspace)
                results = report(args, tasks, run_options(args, selection, workspace), selection.many, saves)
                failed = any(part.status == "error" for result in results or () for part in result.parts)
            except AocError as error:
                note(str(error))
                results, failed = [], True
                saves.begin([*(solver.path for solver in solvers), *_settings_file(workspace)])
            if results is not None:
                note("Watching for saves. Ctrl-C ends.")
                start_spares()
                saves.wait()
            saves.settle()


def _is_last_edited(path: str, workspace: Path | None) -> bool:
    try:
        return last_edited(workspace).path == path
    except AocError:
        return False


def _tasks(solvers: list[Day], wanted: Wanted, workspace: Path | None) -> list[Task]:
    real = plan(solvers, wanted, workspace)
    covered = {task.solver for task in real if task.input.kind == "example"}
    first = [
        task
        for solver in solvers
        if solver not in covered
        for task in examples.tasks(solver, wanted.parts_of(solver))
        if not examples.is_blank(task)
    ]
    return sorted(first + real, key=lambda task: task.solver.puzzle)


def _files(solvers: list[Day], wanted: Wanted, workspace: Path | None) -> list[Path | str]:
    files = [file for solver in solvers for file in (solver.path, examples.path_of(solver))]
    if wanted.file:
        files.append(Path(wanted.file).expanduser().absolute())
    elif workspace:
        files += [input_path(workspace, solver.puzzle) for solver in solvers]
    return [*filter(None, files), *_settings_file(workspace)]


def _settings_file(workspace: Path | None) -> list[Path]:
    return [workspace / "aoc.toml"] if workspace else []


def _clear_screen() -> None:
    """No earlier answer stays in view to be taken for the new code's."""
    console.fresh_line()
    if is_terminal(sys.stdout):
        print("\x1b[H\x1b[2J", end="", flush=True)
    note(f"Run at {time.strftime('%H:%M:%S')}")
