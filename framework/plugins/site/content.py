"""What is published: the Python files under days/, the helpers that they load, and the examples that the user wrote."""

import ast
import io
import tokenize
import warnings
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import AocError, UsageError
from ...model import Day, Task
from ...puzzle import Puzzle, title_in
from ...session import Session
from ...workspace import folders, shown
from ..aocd.private import PrivateData
from . import trial
from .leaks import hidden_by_git, is_on_page
from .trial import Subject, Trial


class Source(NamedTuple):
    file: str  # as named from the workspace
    data: bytes
    text: str


class Solver(NamedTuple):
    day: Day
    sources: list[Source]  # its own file, and then its helpers
    docstring: str
    may_fail: bool  # the build saw it fail, or need a file that is not published

    @property
    def title(self) -> str:
        return title_in(self.docstring.partition("\n")[0].strip())

    @property
    def write_up(self) -> str:
        return self.docstring.partition("\n")[2].strip()


class Picture(NamedTuple):
    module: str
    sources: list[Source]  # its own file, and then its helpers


class Entry(NamedTuple):
    """One puzzle's page."""

    puzzle: Puzzle
    solvers: list[Solver]
    picture: Picture | None
    examples: list[Task]
    examples_file: str  # empty if it is left out
    withheld: int  # examples that are puzzle text
    has_example: bool  # to try it on, if only a withheld one
    import_folders: list[str]  # that hold its helpers, besides the workspace's own folder
    obstacles: list[str]  # what may keep it from running in a browser


class Content(NamedTuple):
    entries: list[Entry]
    sources: dict[str, Source]  # every Python file that is published
    left_out: dict[str, str]  # why, for each file that git hides
    packages: list[str]  # the installed ones that the days import


def gather(session: Session, private: PrivateData, timeout: float, allowed: Collection[str]) -> Content:
    """Try the workspace's days, or else the shipped days, and return their pages and the files that those need."""
    puzzles = _days(session)
    root = Path(puzzles[0][0].root)

    def hidden(names: list[str]) -> dict[str, str]:
        return hidden_by_git(root, names, allowed) if session.workspace else {}  # the shipped days are public

    # A walk does not follow links, but a year's folder may be one.
    tops = [root / "days", *(root / "days").glob("y20[0-9][0-9]")]
    names = [shown(path, root) for top in tops for folder in folders(top) for path in sorted(folder.glob("[!.]*.py"))]
    every_day = [day for days in puzzles for day in days]
    names += [shown(day.path, root) for day in every_day]
    names += [_file_of(module) for days in puzzles if (module := _picture_of(days[0]))]  # its folder may be a link too
    left_out = hidden(names + [shown(session.examples(day).path or "", root) for day in every_day])
    puzzles = _publishable(puzzles, root, left_out)

    examples: dict[Subject, list[Task]] = {}
    for days in puzzles:
        stored = session.examples(days[0])
        tasks = stored.tasks_of(stored.load(), days[0].puzzle.parts)
        examples |= dict.fromkeys(_subjects(days, left_out), tasks)
    trials = trial.try_all(session, root, examples, timeout)

    generated = {path for each in trials for path in each.logged("wrote")}  # perhaps from puzzle text
    helpers = [name for name in trial.loaded_files(trials, root, generated) if (root / name).is_file()]
    left_out |= hidden(helpers)
    sources = {name: _read(root, name) for name in dict.fromkeys(names + helpers) if name not in left_out}
    entries = [_entry(session, days, trials, sources, left_out, private) for days in puzzles]
    return Content(entries, sources, left_out, trial.packages(trials))


def _days(session: Session) -> list[list[Day]]:
    """Return the solvers of each puzzle, apart from scripts."""
    found = session.own_solvers("workspace" if session.workspace else "shipped")
    without_scripts = ([day for day in days if day.module] for days in found.values())
    puzzles = [days for days in without_scripts if days]
    if not puzzles:
        raise UsageError(
            "There is no day under days/ to publish. Scripts cannot run in the browser. "
            "To publish a solution, write it as the functions part1 and part2 in a file such as days/y2019/day01.py."
        )
    return puzzles


def _publishable(puzzles: list[list[Day]], root: Path, left_out: Mapping[str, str]) -> list[list[Day]]:
    """Return the solvers of each puzzle that gets a page."""
    first = shown(puzzles[0][0].path, root)
    kept = ([day for day in days if shown(day.path, root) not in left_out] for days in puzzles)
    puzzles = [days for days in kept if days]
    if not puzzles:
        raise UsageError(
            f"Every day is left out, such as {first}, because {left_out[first]}. To publish a file, add --allow FILE."
        )
    for days in puzzles:
        for day in days:
            if day.fault:
                raise UsageError(day.fault)
    return puzzles


def _subjects(days: list[Day], left_out: Collection[str]) -> list[Subject]:
    """Return each solver of one puzzle, and then its picture if it has one."""
    subjects, picture = [Subject(day) for day in days], _picture_of(days[0])
    if picture and _file_of(picture) not in left_out:
        subjects.append(Subject(days[0], picture))
    return subjects


def _picture_of(day: Day) -> str | None:
    """Return the module of the day's picture, if it has one."""
    modules = [f"days.y{day.year}.pictures.day{number}" for number in (f"{day.day:02}", day.day)]
    return next((module for module in modules if Path(day.root, _file_of(module)).is_file()), None)


def _file_of(module: str) -> str:
    return f"{module.replace('.', '/')}.py"


def _entry(
    session: Session,
    days: list[Day],
    trials: Sequence[Trial],
    sources: Mapping[str, Source],
    left_out: Collection[str],
    private: PrivateData,
) -> Entry:
    puzzle, root = days[0].puzzle, Path(days[0].root)
    trials = [each for each in trials if each.subject.solver.puzzle == puzzle]
    solvers, picture = [], None
    obstacles: list[str] = []
    for subject in _subjects(days, left_out):
        its_trials = [each for each in trials if each.subject == subject]
        file = _file_of(subject.picture) if subject.picture else shown(subject.solver.path, root)
        helpers = [name for name in trial.loaded_files(its_trials, root, ()) if name != file and name in sources]
        used = [sources[name] for name in (file, *helpers)]
        found = [obstacle for each in its_trials for obstacle in trial.obstacles(each, sources)]
        obstacles += dict.fromkeys(f"{puzzle}: {file} {reason}" for reason, _ in found)
        if subject.picture:
            picture = Picture(subject.picture, used)
        else:
            may_fail = any(is_sure for _, is_sure in found)
            solvers.append(Solver(subject.solver, used, _docstring(used[0].text), may_fail))

    examples = session.examples(days[0])
    examples_file = shown(examples.path or "", root)
    every = [] if examples_file in left_out else examples.load()
    own = [each for each in every if not (each.from_page or is_on_page(each.text, private.pages.get(puzzle, ())))]
    return Entry(
        puzzle,
        solvers,
        picture,
        examples=examples.tasks_of(own, puzzle.parts),
        examples_file="" if examples_file in left_out else examples_file,
        withheld=sum(1 for each in every if each.text and each not in own),
        has_example=any(each.example for each in trials),
        import_folders=trial.import_folders(trials, root, sources),
        obstacles=obstacles,
    )


def _read(root: Path, file: str) -> Source:
    try:
        data = (root / file).read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return Source(file, data, io.TextIOWrapper(io.BytesIO(data), encoding).read())
    except OSError as error:
        raise AocError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except (SyntaxError, UnicodeDecodeError):
        raise AocError(f"{file} is not plain text: save it as UTF-8.") from None


def _docstring(source: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.get_docstring(ast.parse(source)) or ""
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
