"""What a day needs in order to run: the helpers that go with it, and the things that a browser cannot give it."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from . import source
from .bundle import Pyodide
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
