"""Whose a file is: a library's, ours or the user's."""

from __future__ import annotations

import os
import sys
from io import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .protocol import Job, Stamp

HERE = os.path.dirname(os.path.abspath(__file__))
STDLIB = (os.path.dirname(os.__file__) + os.sep, os.path.join(sys.base_prefix, "DLLs") + os.sep)
VIRTUAL = ("/dev/", "/proc/", "/sys/")  # what is in these is no file on a disk


def within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def is_installed(path: str) -> bool:
    parts = path.split(os.sep)
    return "site-packages" in parts or "dist-packages" in parts


def is_library(path: str) -> bool:
    return is_installed(path) or (path + os.sep).startswith(STDLIB) or within(path, HERE)


def is_own(filename: str, job: Job) -> bool:
    """Is this file the solver's, or a helper of it?"""
    if not os.path.isabs(filename) or within(filename, HERE):
        return False
    if not is_library(filename):
        return True
    root, top = job.get("root"), job.get("module", "").partition(".")[0]
    return bool(root and top) and (within(filename, home := os.path.join(root or "", top)) or filename == home + ".py")


def shorten(text: str, job: Job) -> str:
    """Paths as seen from the workspace, so that a message is the same on every machine."""
    root = job.get("root", "")
    return text.replace(root + os.sep, "") if len(root) > 1 else text


def stamp(path: str) -> Stamp:
    """Differs after each save of the file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def contents(path: str) -> bytes:
    """Past `open`, which would count this as a read of the solver's."""
    with FileIO(path) as file:
        return file.readall()
