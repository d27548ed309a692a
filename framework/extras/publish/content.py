"""What is published: the Python files under days/, their helpers, and the examples that the user wrote."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...errors import UsageError
from ...inputs import examples
from ...model import Day, Task
from ...puzzle import Puzzle, title_in
from ...solvers.selection import Choice, Found, choose
from ...workspace import folders, shown
from . import source
from .bundle import Pyodide
from .leaks import is_on_page
from .source import Import, Source

# These import in Pyodide, or at least are in the standard library, but cannot work there.
LACKING = {
    *("multiprocessing", "subprocess", "threading", "concurrent", "socket"),
    *("curses", "tkinter", "turtle", "readline", "resource", "dbm", "grp", "pwd", "msvcrt", "winsound", "winreg"),
}


class Files:
    """The workspace's Python files that are to be published. Asking for one adds it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.sources: dict[str, Source] = {}

    def add(self, file: str) -> Source:
        if file not in self.sources:
            self.sources[file] = source.read(self.root, file)
        return self.sources[file]

    def with_helpers(self, file: str) -> list[Source]:
        """The file, and then each that it imports, however indirectly."""
        found = [file]
        for each in found:
            package = Import(".".join(each.split("/")[:-1]), (), optional=True)  # for its __init__.py
            for wanted in (package, *self.add(each).imports):
                found += [helper for helper in self._files_of(wanted) if helper not in found]
        return [self.sources[each] for each in found]

    def _files_of(self, wanted: Import) -> list[str]:
        """Those of the module, of the packages around it, and of any name in it that is a module."""
        steps = wanted.module.split(".")
        if not all(step.replace("-", "_").isidentifier() for step in steps):
            return []
        stems = ["/".join(steps[:end]) for end in range(1, len(steps) + 1)]
        stems += [f"{stems[-1]}/{name}" for name in wanted.names]
        candidates = ([f"{stem}/__init__.py", f"{stem}.py"] for stem in stems)
        return [file for pair in candidates if (file := next(filter(self._exists, pair), None))]

    def _exists(self, file: str) -> bool:
        return os.path.isfile(self.root / file)

    def obstacles(self, used: Source, pyodide: Pyodide) -> Iterator[str]:
        """What may keep this file from running in a browser, each as the rest of a sentence about it."""
        if used.fault:
            yield f"cannot be read by this Python, so its imports were not followed: {used.fault}"
        for wanted in used.imports:
            top = wanted.module.partition(".")[0]
            if wanted.optional or top in ("", "days", "aocd") or self._files_of(wanted):
                continue
            if top in LACKING:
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
    picture: list[Source]  # the file that draws it and then its helpers, or nothing

    @property
    def sources(self) -> list[Source]:
        """Every file that the page can run."""
        used = [*(source for solver in self.solvers for source in solver.sources), *self.picture]
        return list({source.file: source for source in used}.values())


def gather(root: Path, found: Found, origin: str) -> tuple[list[Entry], Files]:
    files = Files(root)
    # A walk does not follow links, but a year's folder may be one.
    for top in (root / "days", *(root / "days").glob("y20[0-9][0-9]")):
        for path in (path for folder in folders(top) for path in sorted(folder.glob("[!.]*.py"))):
            files.add(shown(path, root))
    modules = ([day for day in days if day.origin == origin and day.module] for days in found.values())
    return [_entry(choose(days, Choice(every=True)), files) for days in modules if days], files


def _entry(days: list[Day], files: Files) -> Entry:
    for fault in filter(None, (day.fault for day in days)):
        raise UsageError(fault)
    puzzle, every, root = days[0].puzzle, examples.load(days[0]), files.root
    own = [each.input for each in every if not (each.from_page or is_on_page(each.input.text, puzzle))]
    pictures = (f"days/y{puzzle.year}/pictures/day{number}.py" for number in (f"{puzzle.day:02}", puzzle.day))
    picture = next((file for file in pictures if (root / file).is_file()), None)
    return Entry(
        puzzle,
        [Solver(day, files.with_helpers(shown(day.path, root))) for day in days],
        [task for task in examples.share_parts(days[0], own, puzzle.parts) if not examples.is_blank(task)],
        shown(examples.path_of(days[0]) or "", root),
        sum(bool(each.input.text) for each in every if each.input not in own),
        files.with_helpers(picture) if picture else [],
    )
