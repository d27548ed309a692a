"""Give a script a private copy of the selected input in place of its input file, and notice when it reads that.

docs/reference/scripts.md has the rules. The player's own file is never changed.
"""

from __future__ import annotations

import os
import sys

from ....worker import current, files
from ....worker.answers import clean, trimmed
from ....worker.files import READING, WRITING
from ....worker.messages import Doubted
from ....worker.places import VIRTUAL, contents, is_library, shorten, within
from . import MissedInput, ReadInput, Submitted, names, private_input
from .programs import ProgramWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

STDIN = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
# What a script has opened for reading.
GIVEN = "given"  # stdin, or the path that it was given as an argument
OWN_INPUT = "input"  # its own input file, which holds the selected input
EXAMPLE = "example"  # another file, which is named like an example
OTHER = "other"
HOW_TO_READ = "Read it in Python, from stdin as in `open(0).read()`, or from the file that `inputs` names in aoc.toml."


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
            if use & READING and not within(path, private_input.ipython_folder()):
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

    def real_files(self) -> list[str]:
        """Return the user's files that hold an input: those that we know of, and those in the current folder."""
        own = private_input.own_input
        for name in os.listdir():
            files.look_unnoticed(name)  # which gives each input among them its copy
        copied = [path for path, copy in self._copies.items() if copy]
        return [path for path in (own.path, own.selected_file, *copied) if path]

    def _find(self, path: str) -> str:
        """Return the path, or else the file that it would name had the owner started from a folder further up."""
        here = os.getcwd()
        if os.path.lexists(path) or not within(path, here):
            return path
        places = [os.path.join(folder, os.path.relpath(path, here)) for folder in self._job.location.search_last]
        existing = [place for place in places if os.path.isfile(place)]
        named = [place for place in places if place == private_input.own_input.path]
        return (existing or named or [path])[0]

    def _copy_if_input(self, path: str, use: int) -> str | None:
        """If this is the script's input file, return a private copy of the selected input."""
        if os.path.exists(path) and not os.path.isfile(path):
            return None
        named_by_inputs = path == private_input.own_input.path
        if not (named_by_inputs or self._holds_an_input(path) or self._is_missing_input(path, use)):
            return None
        line_ends = private_input.line_ends_of(path) or private_input.line_ends_of(private_input.own_input.path)
        selected = private_input.input_file(*line_ends) if line_ends else private_input.input_file()
        return self._private_copy(path, contents(selected))

    def _holds_an_input(self, path: str) -> bool:
        """Return whether the file holds the selected input, or a personal input of this day."""
        inputs = [private_input.input_file(), *private_input.own_input.personal_files]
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
            private_input.write_scratch_file(copy, data)
        return copy

    def _report_read(self, path: str, copy: str | None) -> None:
        """Tell `on_open` what the file is. Its content decides, since the script may have written to it."""
        if _hold_the_same(copy or path, private_input.input_file()):
            self._has_read_a_copy = True
            self._on_open(OWN_INPUT, path)
        else:
            self._on_open(EXAMPLE if names.is_example(self._apart(path)) else OTHER, path)

    def _apart(self, path: str) -> str:
        """Return the end of the path that it does not share with the script's."""
        ours, theirs = self._job.location.path.split(os.sep)[:-1], path.split(os.sep)
        shared = next((at for at, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]), len(ours))
        return os.sep.join([part for part in theirs[shared:-1] if part not in ours][-2:] + theirs[-1:])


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


class Provenance:
    def __init__(self, by_argument: bool = False) -> None:
        """With `by_argument`, the script has the input's path as an argument, and must show that it reads that."""
        self._by_argument = by_argument
        self._is_read = False
        self._printed = 0  # bytes, before the input was read
        self._last_other = ""  # the last data file that was not the input
        self._example = ""  # an example's file, unless the input's was opened after it
        self._stdin = os.dup(0)  # a file, whose position shows that it was read by any means
        self._pid = os.getpid()
        stdout: Any = sys.stdout
        stdout.reconfigure(write_through=True)
        self._buffer, self._write = stdout.buffer, stdout.buffer.write
        self._buffer.write = self._counting_write
        private_input.on_read = self.input_was_read
        private_input.on_submit = self._on_submit
        private_input.on_example = self._on_example
        input_file = InputFile(self._on_open, self._has_read_stdin)
        files.redirect = input_file.redirect
        ProgramWatch(input_file.real_files).install()

    def has_read_input(self) -> bool:
        """Return whether the input has been read, here or in a child process."""
        if not self._is_read and (self._has_read_stdin() or private_input.child_has_read("input")):
            self._announce_read()
        return self._is_read

    def input_was_read(self) -> None:
        self._example = ""
        if os.getpid() != self._pid:  # in a fork, as of multiprocessing
            private_input.tell_parent_of_read()
        if not self._is_read:
            self._announce_read()

    def forget_output(self) -> None:
        """Count printed bytes from here. Those so far have gone to stderr."""
        self._printed = 0
        if self._is_read:
            self._announce_read()

    def _announce_read(self) -> None:
        self._is_read = True
        self._buffer.write = self._write  # from here on, nothing slows a print down
        current.emit(ReadInput(printed=self._printed))

    def _has_read_stdin(self) -> bool:
        return os.lseek(self._stdin, 0, os.SEEK_CUR) > 0

    def _counting_write(self, data: bytes) -> Any:
        if not self.has_read_input():
            self._printed += len(data)
        return self._write(data)

    def _on_open(self, sort: str, path: str) -> None:
        if sort == GIVEN or (sort == OWN_INPUT and not self._by_argument):
            self.input_was_read()
        elif sort != OWN_INPUT:
            self._last_other = path
            if sort == EXAMPLE:
                self._example = path

    def _on_example(self) -> None:
        self._last_other = self._example = "aocd's example"

    def _on_submit(self, part: int, answer: object) -> None:
        if self.has_read_input():
            current.emit(Submitted(part=part, answer=str(answer)))

    def report(self, try_argument: bool = False) -> None:
        """Tell the runner of any reason why the answers may not be the selected input's."""
        job = current.job
        if not self.has_read_input():
            seen = f"read {self._last_other}, which is not" if self._last_other else "never saw"
            problem = shorten(f"{job.location.path} {seen} the selected input ({job.input_name}).", job.location)
            current.emit(MissedInput(message=f"{problem}\n{HOW_TO_READ}", try_argument=try_argument))
        elif self._example:
            reason = f"it may be an example's answer, as the last input file that was opened is {self._example}"
            current.emit(Doubted(reason=shorten(reason, job.location)))


def on_open_in_child(sort: str, path: str) -> None:
    if sort in (GIVEN, OWN_INPUT):
        private_input.tell_parent_of_read("input")
    elif sort == EXAMPLE:
        private_input.tell_parent_of_read("example")
