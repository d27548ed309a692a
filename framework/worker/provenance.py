"""Follow what a script has read, so that only what it prints after the selected input counts as an answer to it."""

from __future__ import annotations

import builtins
import os
import sys

from . import current, files
from .places import shorten, stamp
from .wire import AFRESH, END, EXAMPLE, MARK, READ, SUBMITTED, UNREAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .protocol import Stamp


class Provenance:
    """Its state is UNREAD, READ, or EXAMPLE once an example has been read after the input."""

    def __init__(self, substitute: bool = True) -> None:
        self._state = UNREAD
        self._marked = ""
        self.has_printed = False
        self._stdin, self._offset = os.dup(0), 0  # a file, whose position shows that it was read by any means
        self._lines_taken = 0
        self._example = self._other = ""
        self._files: dict[str, Stamp] = {}
        self._pid = os.getpid()
        output: Any = sys.stdout
        output.reconfigure(write_through=True)
        self._buffer, self._write = output.buffer, output.buffer.write
        self._buffer.write = self._marking_write
        self._input, builtins.input = builtins.input, self._counting_input
        current.on_read = self.input_was_read
        current.on_submit = lambda part, answer: self.mark(f"{SUBMITTED} {part} {str(answer).encode().hex()}")
        files.offer(self._heard, substitute)

    @property
    def state(self) -> str:
        if (offset := os.lseek(self._stdin, 0, os.SEEK_CUR)) != self._offset:
            self._offset, self._state = offset, READ
        if self._state == UNREAD and current.has_word(READ):
            self._state = READ
        return self._state

    def input_was_read(self) -> None:
        self._state = READ
        if os.getpid() != self._pid:  # in a fork, as of multiprocessing
            current.leave_word(READ)

    def _heard(self, what: str, path: str) -> None:
        state = self.state
        if what != READ:
            self._files.setdefault(path, stamp(path))
        if what == READ:
            self.input_was_read()
        elif what == EXAMPLE:
            self._buffer.write = self._marking_write
            self._example, self._state = path, UNREAD if state == UNREAD else EXAMPLE
        else:
            self._other = self._other or path

    def _counting_input(self, *prompt: object) -> str:
        """After an example, `input()` is a pause, unless it goes on to take the whole input."""
        before = self.state
        line = self._input(*prompt)
        self._lines_taken += 1
        if self._example and before != READ:
            self._offset = os.lseek(self._stdin, 0, os.SEEK_CUR)
            self._state = READ if self._lines_taken > current.text().count("\n") else before
        return line

    def mark(self, words: str = "") -> None:
        """Put any change of state into the output, and then these words."""
        if (state := self.state) != self._marked:
            self._marked = state
            self._write(f"{MARK}{state}{END}".encode())
        if words:
            self.has_printed = True
            self._write(f"{MARK}{words}{END}".encode())
            sys.stdout.flush()

    def start_afresh(self) -> None:
        """Nothing that has been printed so far is an answer."""
        if self.has_printed:
            self.mark(AFRESH)
        self.has_printed, self._buffer.write = False, self._marking_write

    def _marking_write(self, data: bytes) -> Any:
        self.has_printed = True
        self.mark()
        if self._marked == READ:  # until an example is opened, there is nothing to slow each print for
            self._buffer.write = self._write
        return self._write(data)

    def report(self) -> None:
        """Say which other files it read, and why the answers may not be the input's, if there is a reason."""
        for path, before in self._files.items():
            if stamp(path) == before:  # else it is the script's own cache, whose change is no save
                current.emit(("source", path, before))
        job, state = current.job, self.state
        script, given = shorten(job.get("path", ""), job), f"the selected input ({job['input_name']})"
        if state == EXAMPLE:
            why = f"read {shorten(self._example, job)} after {given}, so its answers may be that example's."
            current.emit(("doubt", f"{script} {why}\nMake it read the example first, or not at all."))
        elif state == UNREAD:
            other = shorten(self._example or self._other, job)
            did = f"read {other}, which is not" if other else "read no stdin, aocd or input file, so it never saw"
            advice = "Make it read stdin, as in `open(0).read()`, or a file such as input.txt."
            setting = 'Or name its file in aoc.toml, as in inputs = "{year}/{day}/depths.txt".'
            current.emit(("doubt", f"{script} {did} {given}.\n{advice} {setting}"))
