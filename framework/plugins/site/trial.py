"""Try each day and picture on its examples, to learn which helpers it loads, and whether it works.

No personal input is used, so nothing that a trial finds can come from one.
"""

import json
import os
import shutil
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...errors import AocError
from ...model import Day, Input, Request, Task
from ...session import Session
from ...workspace import is_generated

TRIAL_DAY = Path(__file__).parent / "trial_day" / "_aoc_trial.py"
NOT_COPIED = (".git", "__pycache__", "node_modules")


class Subject(NamedTuple):
    """What is tried: a solver, or the picture that uses its `parse`."""

    solver: Day
    picture: str = ""  # its module


class Trial(NamedTuple):
    """One part of a solver, or a picture, on one example. With no example, it is only imported."""

    subject: Subject
    example: Input | None
    part: int
    status: str = ""  # as a Part has, once it has run
    log: Sequence[list[str]] = ()  # the entries of _aoc_trial.py: each is a name and its details

    def logged(self, name: str) -> list[str]:
        """Return the first detail of each entry of this name."""
        return [entry[1] for entry in self.log if entry[0] == name]


def try_all(session: Session, root: Path, examples: Mapping[Subject, Sequence[Task]], timeout: float) -> list[Trial]:
    """Run each subject on its examples, in workers of the user's Python. Each part has `timeout` seconds.

    They run in a copy of `root`, since a day may write files. The trials name each file by its path in `root`.
    """
    trials = [trial for subject, tasks in examples.items() for trial in _planned(subject, tasks)]
    request = Request(puzzles=(), timeout=timeout, python=None if session.workspace else sys.executable)
    with TemporaryDirectory(prefix="aoc-site-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder).resolve() / "workspace"
        part = "" if session.workspace else "days"  # the shipped days are among the installed packages
        try:
            _copy_folder(root / part, copy / part, around=[copy])
        except OSError as error:
            raise AocError(f"Cannot copy the workspace, to run the examples there: {error}.") from None
        logs = [Path(folder, f"{number}.log") for number in range(len(trials))]
        results = session.rehearse([_task(trial, copy, log) for trial, log in zip(trials, logs)], request)
        return [
            trial._replace(status=result.parts[0].status, log=_read(log, copy, root))
            for trial, result, log in zip(trials, results, logs)
        ]


def _copy_folder(source: Path, target: Path, around: list[Path]) -> None:
    """Copy what can be read of a folder, apart from environments and build output.

    Links are followed, or a write would reach their files. But no folder is entered that holds one of `around`.
    """
    around = [*around, source.resolve()]
    target.mkdir(parents=True, exist_ok=True)
    for path in source.iterdir():
        with suppress(PermissionError, FileNotFoundError):
            if path.is_file():
                shutil.copy2(path, target / path.name)
            elif path.is_dir() and path.name not in NOT_COPIED and not is_generated(os.listdir(path)):
                is_loop = any(folder.is_relative_to(path.resolve()) for folder in around)
                if not is_loop:
                    _copy_folder(path, target / path.name, around)


def _planned(subject: Subject, examples: Sequence[Task]) -> list[Trial]:
    if not examples:
        return [Trial(subject, None, 1)]
    if subject.picture:
        return [Trial(subject, task.input, 1) for task in examples]
    return [Trial(subject, task.input, part) for task in examples for part in task.parts]


def _task(trial: Trial, copy: Path, log: Path) -> Task:
    """Return the task of the trial day, whose input says what to run."""
    solver, example = trial.subject.solver, trial.example or Input("example", "no example", "")
    request = {
        **solver.puzzle._asdict(),
        "root": str(copy),
        "original": os.path.realpath(solver.root),
        "module": solver.module,
        "importFolders": [],
        "parts": [trial.part],
        "text": example.text,
        "params": {name: json.dumps(value) for name, value in example.params.items()},
        "picture": trial.subject.picture,
        "has_example": trial.example is not None,
        "log": str(log),
    }
    trial_day = solver._replace(
        module=TRIAL_DAY.stem, path=str(TRIAL_DAY), root=str(TRIAL_DAY.parent), origin="workspace"
    )
    return Task(trial_day, example._replace(text=json.dumps(request), params={}), (trial.part,))


def _read(log: Path, copy: Path, root: Path) -> list[list[str]]:
    """Return a log's entries, with each path in the copy changed to the same path in `root`."""
    if not log.is_file():
        return []
    lines = log.read_text(encoding="utf-8").split("\n")[:-1]  # a timeout may have cut the last one
    return [[word.replace(f"{copy}{os.sep}", f"{root}{os.sep}") for word in json.loads(line)] for line in lines]


def name_in(root: Path, path: str | Path) -> str | None:
    """Return a file's name within the workspace, or None if it is outside or hidden. A link in there is inside."""
    for file, folder in [(Path(path), root), (Path(os.path.realpath(path)), root.resolve())]:
        if file.is_relative_to(folder):
            relative = file.relative_to(folder)
            is_hidden = any(step.startswith(".") for step in relative.parts)
            return None if is_hidden else relative.as_posix()
    return None


def loaded_files(trials: Sequence[Trial], root: Path, generated: Collection[str]) -> list[str]:
    """Return the names of the workspace's Python files that ran, apart from those at the paths `generated`."""
    paths = [path for trial in trials for path in trial.logged("ran") if path not in generated]
    return list(dict.fromkeys(name for path in paths if (name := name_in(root, path))))


def import_folders(trials: Sequence[Trial], root: Path, published: Collection[str]) -> list[str]:
    """Return the folders of the workspace that helpers were imported from, such as one on PYTHONPATH."""
    folders = set()
    for trial in trials:
        for _, path, module in (entry for entry in trial.log if entry[0] == "helper"):
            file = name_in(root, path)
            if file and file in published:
                steps = file.removesuffix(".py").removesuffix("/__init__").split("/")
                folders.add("/".join(steps[: -len(module.split("."))]))
    return sorted(folders - {""})


def packages(trials: Sequence[Trial]) -> list[str]:
    """Return the installed packages that were imported."""
    names = {name.partition(".")[0] for trial in trials for name in trial.logged("library")}
    return sorted(names - sys.stdlib_module_names - {"aocd"})


def obstacles(trial: Trial, published: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Yield each reason why the page may give no right answer, and whether it is sure enough to warn readers."""
    root = Path(trial.subject.solver.root)
    # A module that is compiled, or is in a zip file, does not run as a .py file does.
    packed = [path for path in trial.logged("helper") if not (path.endswith(".py") and os.path.isfile(path))]
    for path in trial.logged("ran") + packed + trial.logged("read"):
        file = name_in(root, path)
        is_made_by_day = path in trial.logged("wrote") and path not in trial.logged("read")
        if file not in published and not is_made_by_day:
            yield f"needs {file or path}, which is not published", True
    if trial.status in ("error", "timeout", "wrong"):
        how = ", ".join(trial.logged("error")) or trial.status
        if trial.example and trial.logged("imported"):
            yield f"fails on {trial.example.name} ({how})", trial.status != "timeout" and not trial.example.guess
        else:
            yield f"fails when it is imported ({how})", True
