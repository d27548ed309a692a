"""What is published: the Python files under days/, their helpers, and the examples that the user wrote."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ... import Day, PrivateData, Puzzle, Session, Task, UsageError
from ...puzzle import title_in
from ...workspace import folders, shown
from . import source
from .bundle import Pyodide
from .leaks import is_on_page
from .source import Import, Source

# These import in Pyodide, or at least are in the standard library, but cannot work there.
UNSUPPORTED_MODULES = {
    *("multiprocessing", "subprocess", "threading", "concurrent", "socket"),
    *("curses", "tkinter", "turtle", "readline", "resource", "dbm", "grp", "pwd", "msvcrt", "winsound", "winreg"),
}


class Solver(NamedTuple):
    day: Day
    sources: list[Source]  # its own file, and then its helpers

    @property
    def title(self) -> str:
        return title_in(self.sources[0].docstring.partition("\n")[0].strip())

    @property
    def write_up(self) -> str:
        return self.sources[0].docstring.partition("\n")[2].strip()


class Entry(NamedTuple):
    """One puzzle's page."""

    puzzle: Puzzle
    solvers: list[Solver]
    examples: list[Task]
    examples_file: str
    withheld: int  # examples that are puzzle text
    picture: list[Source]  # the file that draws the picture and then its helpers, or nothing

    @property
    def sources(self) -> list[Source]:
        """Return every file that the page can run."""
        used = [*(source for solver in self.solvers for source in solver.sources), *self.picture]
        return list({source.file: source for source in used}.values())


def gather(session: Session, private: PrivateData) -> tuple[list[Entry], "Files"]:
    """Return a page for each of the workspace's days, or else of the shipped days, and the files that they need."""
    found = session.own_solvers("workspace" if session.workspace else "shipped")
    without_scripts = ([day for day in days if day.module] for days in found.values())
    puzzles = [days for days in without_scripts if days]
    if not puzzles:
        raise UsageError("There is no day under days/ to publish. Scripts cannot run in the browser.")
    root = Path(puzzles[0][0].root)
    files = Files(root)
    # A walk does not follow links, but a year's folder may be one.
    for top in (root / "days", *(root / "days").glob("y20[0-9][0-9]")):
        for path in (path for folder in folders(top) for path in sorted(folder.glob("[!.]*.py"))):
            files.add(shown(path, root))
    return [_entry(session, days, files, private) for days in puzzles], files


def _entry(session: Session, days: list[Day], files: "Files", private: PrivateData) -> Entry:
    for day in days:
        if day.fault:
            raise UsageError(day.fault)
    puzzle, examples, root = days[0].puzzle, session.examples(days[0]), files.root
    every = examples.load()
    own = [each for each in every if not (each.from_page or is_on_page(each.text, private.pages.get(puzzle, ())))]
    pictures = (f"days/y{puzzle.year}/pictures/day{number}.py" for number in (f"{puzzle.day:02}", puzzle.day))
    picture = next((file for file in pictures if (root / file).is_file()), None)
    return Entry(
        puzzle,
        solvers=[Solver(day, files.with_helpers(shown(day.path, root))) for day in days],
        examples=[task for task in examples.tasks_of(own, puzzle.parts) if not task.is_blank],
        examples_file=shown(examples.path or "", root),
        withheld=sum(1 for each in every if each.text and each not in own),
        picture=files.with_helpers(picture) if picture else [],
    )


class Files:
    """The workspace's Python files that are to be published. Every file that is read here is published."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.sources: dict[str, Source] = {}

    def add(self, file: str) -> Source:
        if file not in self.sources:
            self.sources[file] = source.read(self.root, file)
        return self.sources[file]

    def with_helpers(self, file: str) -> list[Source]:
        """Add and return the file, followed by each file that it imports, directly or not."""
        found = [file]
        for each in found:  # the list grows as helpers are found
            package = Import(".".join(each.split("/")[:-1]), (), optional=True)  # for its __init__.py
            for wanted in (package, *self.add(each).imports):
                found += [helper for helper in self._files_of(wanted) if helper not in found]
        return [self.sources[each] for each in found]

    def _files_of(self, wanted: Import) -> list[str]:
        """Return the files that an import runs: the module, its parent packages and any imported submodules."""
        steps = wanted.module.split(".")
        if not all(step.replace("-", "_").isidentifier() for step in steps):
            return []
        stems = ["/".join(steps[:end]) for end in range(1, len(steps) + 1)]
        stems += [f"{stems[-1]}/{name}" for name in wanted.names]
        files = []
        for stem in stems:
            if self._exists(f"{stem}/__init__.py"):
                files.append(f"{stem}/__init__.py")
            elif self._exists(f"{stem}.py"):
                files.append(f"{stem}.py")
        return files

    def _exists(self, file: str) -> bool:
        return os.path.isfile(self.root / file)

    def obstacles(self, used: Source, pyodide: Pyodide) -> Iterator[str]:
        """Yield what may keep a file from running in a browser. Each text continues a sentence about the file."""
        if used.fault:
            yield f"cannot be read by this Python, so its imports were not followed: {used.fault}"
        for wanted in used.imports:
            top = wanted.module.partition(".")[0]
            if wanted.optional or top in ("", "days", "aocd") or self._files_of(wanted):
                continue
            if top in UNSUPPORTED_MODULES:
                yield f"imports {top}, which does not work there"
            elif top not in sys.stdlib_module_names and top not in pyodide.imports:
                yield f"imports {top}, which {pyodide.absence}"
        if used.reads_stdin:
            yield "reads stdin, and there is none"
        if used.reads_files:
            folder = Path(used.file).parent
            places = ((place / name).as_posix() for name in used.strings for place in (Path(), folder))
            named = [file for file in places if self._exists(file) and file not in self.sources]
            yield from (f"reads {file}, which is not published" for file in named or ["a file"])
