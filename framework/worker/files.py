"""Make a script's own input file hold the selected input, with nothing changed on disk.

An audit hook would see more, but it cannot send a read elsewhere, and it slows every call of id().
"""

from __future__ import annotations

import builtins
import io
import os
import stat
import sys

from . import current, names
from .answers import clean
from .places import VIRTUAL, is_library, within
from .wire import EXAMPLE, READ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OTHER = "other"
LOOKING, READING, WRITING = range(3)
STDIN = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
redirect: Callable[[str, int], str | None] | None = None  # gives the file to use in place of one, if any


class _Intercepted:
    """Stands for a built-in function, so unlike a plain one it does not become a method in a class."""

    def __init__(self, function: Any, module: str, use: Callable[..., int]) -> None:
        self.__wrapped__, self.__module__, self._use = function, module, use

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        global redirect
        if redirect and not args and (key := next((key for key in ("file", "path") if key in kwargs), None)):
            args = (kwargs.pop(key),)
        if redirect and args and isinstance(args[0], (str, bytes, os.PathLike)) and kwargs.get("dir_fd") is None:
            decide, redirect = redirect, None  # it looks at the real files
            try:
                args = (decide(os.fsdecode(args[0]), self._use(*args[1:], **kwargs)) or args[0], *args[1:])
            finally:
                redirect = decide
        return self.__wrapped__(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __reduce__(self) -> Any:
        return self.__wrapped__.__name__


def intercept() -> None:
    """It changes nothing until `redirect` is set."""
    opener = _Intercepted(io.open, "io", lambda mode="r", *_, **__: READING if "r" in mode else WRITING)
    vars(builtins)["open"] = vars(io)["open"] = opener
    writes = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    uses: dict[str, Callable[..., int]] = dict.fromkeys(("stat", "lstat", "access"), lambda *_, **__: LOOKING)
    uses["open"] = lambda flags, *_, **__: WRITING if flags & writes else READING
    for name, use in uses.items():
        real = getattr(os, name)
        setattr(os, name, ours := _Intercepted(real, "os", use))
        for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
            if real in functions:
                functions.add(ours)
    if sys.platform == "win32":  # where these do without os.stat
        for name in ("exists", "isfile"):
            setattr(os.path, name, _Intercepted(getattr(os.path, name), "os.path", uses["stat"]))


def offer(heard: Callable[[str, str], None], substitute: bool = True) -> None:
    """`heard` gets each data file that is read, after READ, EXAMPLE or OTHER."""
    global redirect
    redirect = _OwnFiles(heard, substitute).redirect


class _OwnFiles:
    def __init__(self, heard: Callable[[str, str], None], substitute: bool) -> None:
        self._job, self._heard, self._substitute = current.job, heard, substitute
        self._input: str | None = None  # a script has one input file, so no second is taken for it by name
        self._written: set[str] = set()

    def redirect(self, name: str, use: int) -> str | None:
        path = os.path.abspath(name)
        if within(path, self._job["scratch"]) or name in STDIN:
            if use == READING:
                self._heard(READ, path)
            return None
        if use == WRITING:
            self._written.add(path)
        if path in self._written or path.startswith(VIRTUAL) or is_library(path):
            return None
        places = self._places(path)
        found = next(filter(os.path.exists, places), None)
        if self._substitute and self._is_input(places, found):
            if use == READING:
                self._input = found or path
                self._heard(READ, path)
            return current.input_file(_final_newlines(found or self._job.get("input_path", "")))
        if found and use == READING and not path.endswith((".py", ".pyc")) and os.path.isfile(found):
            example = names.is_example(self._apart(found))
            self._heard(READ if _holds_input(found) else EXAMPLE if example else OTHER, found)
        # A missing folder is the script's to make, where it would.
        return found if found and found != path and os.path.isfile(found) else None

    def _places(self, path: str) -> list[str]:
        """The path, and what it would be had the owner started from a folder further up."""
        here = os.getcwd()
        if not within(path, here) or path == here:
            return [path]
        return [path, *(os.path.join(folder, os.path.relpath(path, here)) for folder in self._job.get("last", []))]

    def _is_input(self, places: list[str], found: str | None) -> bool:
        job, path = self._job, found or places[0]
        if found and not stat.S_ISREG(os.stat(found).st_mode):
            return False
        if job.get("input_path") in ([found] if found else places):
            return True
        named = names.is_input(self._apart(path), job["year"], job["day"], job.get("path", ""))
        return named and self._input in (None, path)

    def _apart(self, path: str) -> str:
        """The end of the path that it does not share with the script's."""
        ours, theirs = self._job.get("path", "").split(os.sep)[:-1], path.split(os.sep)
        shared = next((at for at, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]), len(ours))
        return os.sep.join([part for part in theirs[shared:-1] if part not in ours][-2:] + theirs[-1:])


def _final_newlines(path: str) -> int | None:
    """Some code needs one and some fails on one, so the owner's file decides."""
    try:
        with open(path, "rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 32, 0))
            end = file.read().replace(b"\0", b"").replace(b"\r\n", b"\n")
    except OSError:
        return None
    return len(end) - len(end.rstrip(b"\n")) if end else None


def _holds_input(path: str) -> bool:
    text = current.text()
    with open(path, encoding="utf-8", errors="replace", newline="") as file:
        return clean(file.read(2 * len(text) + 100)).rstrip() == text.rstrip() and not file.read(1)
