"""Decide which file is a script's input, and give the script a private copy of the selected input in its place.

docs/existing.md has the rules. The player's own file is never changed.
"""

from __future__ import annotations

import os

from . import current, files, names
from .answers import clean, trimmed
from .files import READING, WRITING
from .places import VIRTUAL, contents, is_library, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

STDIN = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
# What a script has opened for reading.
GIVEN = "given"  # stdin, or the path that it was given as an argument
OWN_INPUT = "input"  # its own input file, which holds the selected input
EXAMPLE = "example"  # another file, which is named like an example
OTHER = "other"


class InputFile:
    def __init__(self, on_open: Callable[[str, str], None], has_read_stdin: Callable[[], bool]) -> None:
        """`on_open` is told of each data file that is read: which of the four sorts it is, and its path."""
        self._job, self._on_open, self._has_read_stdin = current.job, on_open, has_read_stdin
        self._copies: dict[str, str | None] = {}  # each file that the script has used, and its copy if it has one
        self._has_read_a_copy = False

    def redirect(self, name: str, use: int) -> str | None:
        """Return the file to use in place of `name`, or None to leave it alone."""
        path = os.path.abspath(name)
        if within(path, self._job.scratch) or name in STDIN:
            if use & READING:
                self._on_open(GIVEN, path)
            return None
        if path.startswith(VIRTUAL) or path.endswith((".py", ".pyc")) or is_library(path):
            return None
        found = self._find(path)
        if found not in self._copies:
            self._copies[found] = self._copy_if_input(found, use)
        if use & WRITING and not self._copies[found]:
            self._copies[found] = self._copy_if_at_risk(found)
        copy = self._copies[found]
        if use & READING and os.path.isfile(copy or found):
            self._report_read(found, copy)
        if copy is None and found != path and not use & WRITING:
            return found
        return copy

    def _find(self, path: str) -> str:
        """Return the path, or else the file that it would name had the owner started from a folder further up."""
        here = os.getcwd()
        if os.path.lexists(path) or not within(path, here):
            return path
        places = [os.path.join(folder, os.path.relpath(path, here)) for folder in self._job.location.search_last]
        existing = [place for place in places if os.path.isfile(place)]
        named = [place for place in places if place == self._job.own_input.path]
        return (existing or named or [path])[0]

    def _copy_if_input(self, path: str, use: int) -> str | None:
        """If this is the script's input file, return a private copy of the selected input."""
        if os.path.exists(path) and not os.path.isfile(path):
            return None
        named_by_inputs = path == self._job.own_input.path
        if not (named_by_inputs or self._holds_an_input(path) or self._is_missing_input(path, use)):
            return None
        model = path if os.path.exists(path) else self._job.own_input.path
        return self._private_copy(path, contents(current.input_file(_final_newlines(model))))

    def _holds_an_input(self, path: str) -> bool:
        """Return whether the file holds the selected input, or a personal input of this day."""
        inputs = [current.input_file(), *self._job.own_input.personal_files]
        return os.path.isfile(path) and os.path.getsize(path) > 0 and any(_hold_the_same(path, each) for each in inputs)

    def _is_missing_input(self, path: str, use: int) -> bool:
        """Return whether the file is missing and named like an input. A script has only one input."""
        if os.path.exists(path) or self._has_read_a_copy or (use == READING and self._has_read_stdin()):
            return False
        return names.is_input(self._apart(path), self._job.year, self._job.day, self._job.location.path)

    def _copy_if_at_risk(self, path: str) -> str | None:
        """Keep a write away from an `input.txt` that may be the player's, though there is no input to compare it with.

        The copy holds the file's own text, and not the selected input.
        """
        if path not in files.written and os.path.isfile(path) and names.says_input(self._apart(path)):
            return self._private_copy(path, contents(path))
        return None

    def _private_copy(self, path: str, data: bytes) -> str:
        """Return the copy of a file, which starts with `data`. The script's child processes share it."""
        from binascii import crc32

        folder = os.path.join(self._job.scratch, f"copy-{crc32(os.fsencode(path)):08x}")
        copy = os.path.join(folder, os.path.basename(path))
        if not os.path.exists(copy):
            current.write_scratch_file(copy, data)
        return copy

    def _report_read(self, path: str, copy: str | None) -> None:
        """Tell `on_open` what the file is. Its content decides, since the script may have written to it."""
        if _hold_the_same(copy or path, current.input_file()):
            self._has_read_a_copy = True
            self._on_open(OWN_INPUT, path)
        else:
            self._on_open(EXAMPLE if names.is_example(self._apart(path)) else OTHER, path)

    def _apart(self, path: str) -> str:
        """Return the end of the path that it does not share with the script's."""
        ours, theirs = self._job.location.path.split(os.sep)[:-1], path.split(os.sep)
        shared = next((at for at, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]), len(ours))
        return os.sep.join([part for part in theirs[shared:-1] if part not in ours][-2:] + theirs[-1:])


def _final_newlines(path: str) -> int | None:
    """Return how many newlines the owner's file ends with. Some code needs one, and some fails on one."""
    try:
        with open(path, "rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 32, 0))
            end = file.read().replace(b"\0", b"").replace(b"\r\n", b"\n")
    except OSError:
        return None
    return len(end) - len(end.rstrip(b"\n")) if end else None


def _hold_the_same(one: str, other: str) -> bool:
    """Return whether two files hold the same text, apart from trailing white space."""
    try:
        smaller, larger = sorted([os.path.getsize(one), os.path.getsize(other)])
        if larger > 4 * smaller + 100:  # white space does not add so much, and a large file is slow to read
            return False
        first, second = (trimmed(clean(contents(path).decode(errors="replace"))) for path in (one, other))
    except OSError:
        return False
    return first == second
