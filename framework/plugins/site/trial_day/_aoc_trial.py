"""A day that runs another day as its page would, and logs the modules and files that it uses.

trial.py starts it, and reads the log. Its input is a page's request, as JSON.
It runs in the user's Python, on the standard library of 3.9 only.
"""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any

from _aoc_private.plugins.bench.worker import ImportsFrom
from _aoc_private.plugins.site.worker import browser


def part1(request_json: str) -> str | None:
    """Import the request's day or picture. Then run the day's part or draw the picture, if there is an example."""
    request = json.loads(request_json)
    job = browser.job_of(request)
    # This is for a helper that is on PYTHONPATH, or installed.
    job.setups = [*job.setups, ImportsFrom(work_tree=request["original"], copy=request["root"])]
    os.chdir(request["root"])
    browser.enter(job)
    log = Log(request["log"], job.location)
    module = request["picture"] or request["module"]
    try:
        import_module(module)
        log.add("imported", module)
        if not request["has_example"]:
            return None
        if request["picture"]:
            _, count, _, _ = browser.draw_frame(job, request["picture"], None)
            if count > 1:
                browser.draw_frame(job, request["picture"], 0)
            return None
        answer: str | None = browser.answer_of(job)
        return answer
    except BaseException as error:
        log.add("error", type(error).__name__)  # and not its message, which may quote a private file
        raise


part2 = part1


class Log:
    """Writes a line for each thing that the day uses, at once, so that a crash or a timeout loses nothing."""

    def __init__(self, path: str, location: Any) -> None:
        self._location = location
        self._file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._entries: set[tuple[str, ...]] = set()
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._on_audit)

    def add(self, *entry: str) -> None:
        if entry not in self._entries:
            self._entries.add(entry)
            os.write(self._file, f"{json.dumps(entry)}\n".encode())

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Find a module with the other finders, and log where it is if the day's own code imports it."""
        if not browser.is_called_by_day(sys._getframe(1), self._location, through=("import",)):
            return None
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and spec.origin and spec.has_location and self._is_own(spec.origin):
            self.add("helper", os.path.abspath(spec.origin), name)
        elif spec and spec.origin:  # a folder with no __init__.py has none
            self.add("library", name)
        return spec

    def _is_own(self, file: str) -> bool:
        return bool(browser.owner_of(os.path.abspath(file), self._location) == "day")

    def _on_audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            self._on_exec(getattr(arguments[0], "co_filename", ""))
        elif event == "open":
            self._on_open(*arguments)
        elif event == "sqlite3.connect":  # in a browser, it would make an empty database, with no error
            self._on_open(arguments[0], "r+", 0)

    def _on_exec(self, file: str) -> None:
        path = os.path.abspath(file)
        if path.endswith(".py") and os.path.isfile(path) and self._is_own(path):
            self.add("ran", path)

    def _on_open(self, file: object, mode: str | None, flags: int) -> None:
        path = browser.file_used_by_day(file, self._location)
        if path is None or path == __file__:  # which the worker reads at a timeout, to say where it is
            return
        if mode is None:  # it is os.open. Otherwise PyPy gives no true flags.
            is_read, is_written = not flags & (os.O_WRONLY | os.O_TRUNC), bool(flags & (os.O_WRONLY | os.O_RDWR))
        else:
            is_read, is_written = "r" in mode, "r" not in mode or "+" in mode
        if is_read and os.path.isfile(path) and ("wrote", path) not in self._entries:
            self.add("read", path)
        if is_written:
            self.add("wrote", path)
