"""Whose a file is: a library's, ours or the user's."""

from __future__ import annotations

import os
import sys
from io import FileIO
from os import stat  # the unpatched one, so that files.py does not count our calls as the solver's

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .messages import Location, Stamp

HERE = os.path.dirname(os.path.abspath(__file__))
FEATURES = os.path.join(os.path.dirname(HERE), "plugins")
STDLIB = (os.path.dirname(os.__file__) + os.sep, os.path.join(sys.base_prefix, "DLLs") + os.sep)
VIRTUAL = ("/dev/", "/proc/", "/sys/")  # what is in these is no file on a disk


def within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def is_installed(path: str) -> bool:
    parts = path.split(os.sep)
    return "site-packages" in parts or "dist-packages" in parts


def is_standard(path: str) -> bool:
    """Return whether the path is in the standard library."""
    return (path + os.sep).startswith(STDLIB) and not is_installed(path)


def is_workers(path: str) -> bool:
    """Return whether the path is in the worker's own code, or in a feature's half of it."""
    return within(path, HERE) or (within(path, FEATURES) and "worker" in path[len(FEATURES) :].split(os.sep))


def is_library(path: str) -> bool:
    return is_installed(path) or is_standard(path) or is_workers(path)


def is_own(filename: str, location: Location) -> bool:
    """Return whether this file is the solver's, or a helper's. An installed solver's own package counts."""
    if not os.path.isabs(filename) or is_workers(filename):
        return False
    if not is_library(filename):
        return True
    if not (location.root and location.module):
        return False
    package = os.path.join(location.root, location.module.partition(".")[0])
    return within(filename, package) or filename == package + ".py"


class OwnFiles(dict[str, bool]):
    """The result of `is_own` for each file, worked out once. A deep stack has the same file a million times."""

    def __init__(self, location: Location) -> None:
        self._location = location

    def __missing__(self, filename: str) -> bool:
        self[filename] = is_own(filename, self._location)
        return self[filename]


def shorten(text: str, location: Location) -> str:
    """Return the text with its paths as seen from the workspace, so that it is the same on every machine."""
    return text.replace(location.root + os.sep, "") if len(location.root) > 1 else text


def stamp(path: str) -> Stamp:
    """Return a value that differs after each save of the file, or None if the file is missing."""
    try:
        status = stat(path)
    except (OSError, ValueError):  # ValueError is for a name that no file can have
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def contents(path: str) -> bytes:
    """Read a file without `open`, which would count this as a read by the solver."""
    with FileIO(path) as file:
        return file.readall()
