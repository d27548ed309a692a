"""Patch `open` and the file functions of `os`, so that a worker can see a file being used, and swap it for another.

An audit hook would see more, but it cannot swap a file, and it slows every call of id().
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from _thread import get_ident

from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

STDIN = "/dev/stdin"  # what `on_read` is told for `open(0)`
_REAL_OPEN = io.open
LOOKING, READING, WRITING = 0, 1, 2  # how a file is used; "r+" is READING | WRITING
# Gets a file's name and its use. Returns the file to use in its place, or None to leave it alone.
redirect: Callable[[str, int], str | None] | None = None
on_read: Callable[[str, int], None] | None = None  # gets the path and the use of each file that is read or looked at
written: set[str] = set()  # every file that this process has written, renamed or deleted
on_write: Callable[[str], None] | None = None  # is told of each of them, just before its first change
_redirecting: set[int] = set()  # the threads that are inside `redirect` or `on_read`, which must see the real files


def intercept() -> None:
    """Install the patches. They swap no file until `redirect` is set."""
    builtins.open = io.open = _Patched(io.open, "io", _use_of_mode)
    _patch_os(_Patched(os.open, "os", _use_of_flags))
    for look in (os.stat, os.lstat, os.access):
        _patch_os(_Patched(look, "os", _looking))
    for change in (os.remove, os.unlink, os.truncate):
        _patch_os(_Patched(change, "os", _writing))
    for rename in (os.rename, os.replace):
        _patch_os(_PatchedRename(rename, "os", _writing))
    if sys.platform == "win32":  # where these do without os.stat
        for name in ("exists", "isfile"):
            setattr(os.path, name, _Patched(getattr(os.path, name), "os.path", _looking))
    # Before Python 3.11, pathlib keeps the functions that it found, and an editable install imports it at start-up.
    if accessor := getattr(sys.modules.get("pathlib"), "_NormalAccessor", None):
        for name, kept in list(vars(accessor).items()):
            for patched in (getattr(os, name, None), getattr(io, name, None)):
                if isinstance(patched, _Patched) and patched.__wrapped__ is kept:
                    setattr(accessor, name, patched)


def _patch_os(patched: _Patched) -> None:
    setattr(os, patched.__name__, patched)
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids):
        if patched.__wrapped__ in functions:
            functions.add(patched)


def _looking(*_: object, **__: object) -> int:
    return LOOKING


def _writing(*_: object, **__: object) -> int:
    return WRITING


def _use_of_mode(mode: str = "r", *_: object, **__: object) -> int:
    if "r" not in mode:
        return WRITING
    return READING | WRITING if "+" in mode else READING


def _use_of_flags(flags: int, *_: object, **__: object) -> int:
    if flags & (os.O_WRONLY | os.O_CREAT | os.O_TRUNC):
        return WRITING
    return READING | WRITING if flags & os.O_RDWR else READING


class _Patched:
    """A built-in function whose first argument is a file. Like the built-in, it does not become a method in a class."""

    def __init__(self, function: Any, module: str, use: Callable[..., int]) -> None:
        self.__wrapped__, self.__module__, self._use = function, module, use

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        for keyword in ("file", "path"):
            if keyword in kwargs and not args:
                args = (kwargs.pop(keyword),)
        if args and kwargs.get("dir_fd") is None:
            args = (_resolve(args[0], self._use(*args[1:], **kwargs)), *args[1:])
        return self.__wrapped__(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __reduce__(self) -> Any:
        return self.__wrapped__.__name__


class _PatchedRename(_Patched):
    def __call__(self, src: Any, dst: Any, **folders: Any) -> Any:
        if any(folder is not None for folder in folders.values()):
            return self.__wrapped__(src, dst, **folders)
        is_temporary = os.path.abspath(os.fsdecode(src)) in written
        source, target = _resolve(src, WRITING), _resolve(dst, WRITING)
        if source is src and target is dst:
            return self.__wrapped__(src, dst)
        data = contents(source)  # the swapped file may be on another disk, where a rename would fail
        with io.FileIO(target, "w") as file:
            file.write(data)
        is_swapped = source is not src
        if source != target and (is_swapped or is_temporary):  # any other file would be lost with the swapped one
            os.unlink(source)
        return None


def _resolve(file: Any, use: int) -> Any:
    """Return the file that a patched function should use, and note its use."""
    if on_read and use == READING and type(file) is int and file == 0:
        on_read(STDIN, use)
    if not isinstance(file, (str, bytes, os.PathLike)) or get_ident() in _redirecting:
        return file
    _redirecting.add(get_ident())
    try:
        if redirect:
            file = redirect(os.fsdecode(file), use) or file
        if on_read and use != WRITING:
            on_read(os.path.abspath(os.fsdecode(file)), use)
    finally:
        _redirecting.remove(get_ident())
    if use & WRITING and (path := os.path.abspath(os.fsdecode(file))) not in written:
        written.add(path)
        if on_write:
            on_write(path)
    return file


def look_unnoticed(name: str) -> None:
    """Show a file to `redirect`, without counting it as one that the solver uses."""
    _redirecting.add(get_ident())
    try:
        if redirect:
            redirect(name, LOOKING)
    finally:
        _redirecting.remove(get_ident())


def flush(*streams: Any) -> None:
    """Flush each stream. The solver may have closed or replaced any of them."""
    for stream in streams:
        try:  # noqa: SIM105 (contextlib is slow to import)
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass


def text_stream(fd: int, mode: str) -> Any:
    newline = None if sys.platform == "win32" else "\n"  # as in Python's own streams
    return _REAL_OPEN(
        fd, mode, buffering=1, encoding="utf-8", errors="backslashreplace", newline=newline, closefd=False
    )
