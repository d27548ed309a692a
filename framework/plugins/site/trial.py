"""Try each day and picture on its examples, to learn which helpers it loads, and what keeps it from a browser.

No personal input is used, so nothing that a trial finds can come from one.
"""

import json
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...errors import AocError
from ...model import Day, Input, Request, Task
from ...session import Session
from ...workspace import is_generated
from .bundle import LACKING_MODULES, Pyodide

TRIAL_DAY = Path(__file__).parent / "trial_day" / "_aoc_trial.py"
NOT_COPIED = (".git", "__pycache__", "node_modules")
NEEDS = {"threads": "starts a thread", "processes": "starts a process", "stdin": "reads stdin"}


class Subject(NamedTuple):
    """What is tried: a solver, or the picture that uses its `parse`."""

    solver: Day
    picture: str = ""  # its module


class Run(NamedTuple):
    """One part of a solver, or a picture, on one example. With no example, it is only imported."""

    subject: Subject
    example: Input | None
    part: int


class Trial(NamedTuple):
    """What came of a run."""

    run: Run
    status: str  # as a Part has
    log: Mapping[str, list[list[str]]]  # the details of each entry of _aoc_trial.py, by the entry's name

    def logged(self, name: str) -> list[str]:
        """Return the first detail of each entry of this name."""
        return [details[0] for details in self.log.get(name, ())]


class Obstacle(NamedTuple):
    """Why a page may not give the right answers. Each text continues a sentence about the day."""

    for_author: str
    for_reader: str = ""  # it names no file, and is empty where the page may well work


def try_all(session: Session, root: Path, examples: Mapping[Subject, Sequence[Task]], timeout: float) -> list[Trial]:
    """Run each subject on its examples, in workers of the user's Python. Each part has `timeout` seconds.

    They run in a copy of `root`, since a day may write files. The trials name each file by its path in `root`.
    """
    runs = [run for subject, tasks in examples.items() for run in _runs(subject, tasks)]
    request = Request(puzzles=(), timeout=timeout, python=None if session.workspace else sys.executable)
    with TemporaryDirectory(prefix="aoc-site-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder).resolve() / "workspace"
        part = "" if session.workspace else "days"  # the shipped days are among the installed packages
        try:
            _copy_folder(root / part, copy / part, around=[copy])
        except OSError as error:
            raise AocError(f"Cannot copy the workspace, to run the examples there: {error}.") from None
        logs = [Path(folder, f"{number}.log") for number in range(len(runs))]
        results = session.rehearse([_task(run, copy, log) for run, log in zip(runs, logs)], request)
        return [
            Trial(run, result.parts[0].status, _read(log, copy, root)) for run, result, log in zip(runs, results, logs)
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


def _runs(subject: Subject, examples: Sequence[Task]) -> list[Run]:
    if not examples:
        return [Run(subject, None, 1)]
    if subject.picture:
        return [Run(subject, task.input, 1) for task in examples]
    return [Run(subject, task.input, part) for task in examples for part in task.parts]


def _task(run: Run, copy: Path, log: Path) -> Task:
    """Return the task of the trial day, whose input says what to run."""
    solver, example = run.subject.solver, run.example or Input("example", "no example", "")
    request = {
        **solver.puzzle._asdict(),
        "root": str(copy),
        "original": os.path.realpath(solver.root),
        "module": solver.module,
        "importFolders": [],
        "parts": [run.part],
        "text": example.text,
        "params": {name: json.dumps(value) for name, value in example.params.items()},
        "picture": run.subject.picture,
        "has_example": run.example is not None,
        "log": str(log),
    }
    trial_day = solver._replace(
        module=TRIAL_DAY.stem, path=str(TRIAL_DAY), root=str(TRIAL_DAY.parent), origin="workspace"
    )
    return Task(trial_day, example._replace(text=json.dumps(request), params={}), (run.part,))


def _read(log: Path, copy: Path, root: Path) -> dict[str, list[list[str]]]:
    """Return a log's entries, with each path in the copy changed to the same path in `root`."""
    entries = defaultdict(list)
    if log.is_file():
        for line in log.read_text(encoding="utf-8").split("\n")[:-1]:  # a timeout may have cut the last one
            name, *details = json.loads(line)
            entries[name].append([detail.replace(f"{copy}{os.sep}", f"{root}{os.sep}") for detail in details])
    return dict(entries)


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
        for module, path in trial.log.get("helper", ()):
            file = name_in(root, path)
            if file and file in published:
                steps = file.removesuffix(".py").removesuffix("/__init__").split("/")
                folders.add("/".join(steps[: -len(module.split("."))]))
    return sorted(folders - {""})


def libraries(trials: Sequence[Trial], published: Sequence[str]) -> list[str]:
    """Return the top-level modules that were asked for, and were either installed packages or not there at all.

    A name counts only if one of the `published` texts has it, since a day may have made it from private text.
    """
    names = {name for trial in trials for name in trial.logged("library") + trial.logged("absent")}
    helpers = {name.partition(".")[0] for trial in trials for name in trial.logged("helper")}
    others = names - helpers - sys.stdlib_module_names
    return sorted(name for name in others if "." not in name and any(name in text for text in published))


def obstacles(trial: Trial, published: Collection[str], pyodide: Pyodide) -> Iterator[Obstacle]:
    """Yield what the run used that its page will lack, and then how the run failed."""
    root = Path(trial.run.subject.solver.root)
    for name in trial.logged("library"):
        top = name.partition(".")[0]
        if top in LACKING_MODULES:
            yield Obstacle(f"imports {top}, which does not work in a browser", f"imports {top}, which a browser lacks")
        elif top not in sys.stdlib_module_names and top != "aocd" and top not in pyodide.imports:
            yield Obstacle(f"imports {top}, which {pyodide.absence}", f"imports {top}, which this page may lack")

    # A module that is compiled, or is in a zip file, does not run as a .py file does.
    helpers = [path for _, path in trial.log.get("helper", ())]
    packed = [path for path in helpers if not (path.endswith(".py") and os.path.isfile(path))]
    code = trial.logged("ran") + packed
    for path in dict.fromkeys(code + trial.logged("read")):
        file = name_in(root, path)
        if file not in published and not (path in code and path in trial.logged("wrote")):
            verb = "loads" if path in code else "reads"
            why = "is not published" if file else "is hidden, or outside the workspace"
            yield Obstacle(f"{verb} {file or path}, which {why}", "needs a file that is not published")

    for need in trial.logged("needs"):
        yield Obstacle(NEEDS[need], f"{NEEDS[need]}, which a page cannot do")
    if failure := _failure(trial):
        yield failure


def _failure(trial: Trial) -> Obstacle | None:
    """Return how the run failed, if it did. The helpers that it would have loaded after that are not known."""
    example = trial.run.example
    errors, absent = trial.logged("error"), trial.logged("absent")
    is_imported = "imported" in trial.log
    if trial.status == "timeout":
        how = "runs out of time (see --timeout)"
    elif errors == ["ModuleNotFoundError"] and absent and not is_imported:  # later, the name may be puzzle text
        how = f"cannot find the module {absent[-1]}"
    elif errors == ["DrawingError"]:
        how = "does not return `caption, svg` from draw"
    elif trial.status == "error":
        how = f"fails with {errors[0]}" if errors else "fails"
    elif trial.status == "wrong":
        how = "gives a wrong answer"
    else:
        return None

    if example is None or not is_imported:
        return Obstacle(f"{how} when it is imported", "could not be loaded when this page was built")
    if trial.status == "timeout" or example.guess:
        return Obstacle(f"{how} on {example.name}")
    verb = "gave a wrong answer" if trial.status == "wrong" else "failed"
    return Obstacle(f"{how} on {example.name}", f"{verb} on an example when this page was built")
