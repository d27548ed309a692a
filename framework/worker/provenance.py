"""Notice when a script reads the selected input, since only what it prints after that can be an answer."""

from __future__ import annotations

import os
import sys

from . import current, files
from .input_file import EXAMPLE, GIVEN, OWN_INPUT, InputFile
from .messages import Doubted, MissedInput, OpenedFile, ReadInput, Submitted
from .places import shorten, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
        current.on_read = self.input_was_read
        current.on_submit = self._on_submit
        files.redirect = InputFile(self._on_open, self._has_read_stdin).redirect

    def has_read_input(self) -> bool:
        """Return whether the input has been read, here or in a child process."""
        if not self._is_read and (self._has_read_stdin() or current.child_has_read("input")):
            self._announce_read()
        return self._is_read

    def input_was_read(self) -> None:
        self._example = ""
        if os.getpid() != self._pid:  # in a fork, as of multiprocessing
            current.tell_parent_of_read()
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
            current.emit(OpenedFile(path=path, stamp=stamp(path), is_code=False))

    def _on_submit(self, part: int, answer: object) -> None:
        if self.has_read_input():
            current.emit(Submitted(part=part, answer=str(answer)))

    def report(self, try_argument: bool = False) -> None:
        """Tell the runner of any reason why the answers may not be the selected input's."""
        location = current.job.location
        script = shorten(location.path, location)
        if self.has_read_input():
            if self._example:
                example = shorten(self._example, location)
                current.emit(Doubted(reason=f"the last input file that it opened is {example}"))
            return
        selected = f"the selected input ({current.job.input_name})"
        if self._last_other:
            problem = f"{script} read {shorten(self._last_other, location)}, which is not {selected}."
            advice = 'If that is its input file, add a pattern for it to aoc.toml, such as inputs = "{year}/{day}.txt".'
            if self._last_other == self._example:
                advice = "Make it read stdin or its real input file. `aoc run --example` runs the examples."
        else:
            problem = f"{script} read no stdin, aocd or input file, so it never saw {selected}."
            advice = "Make it read stdin, as in `open(0).read()`, or a file such as input.txt."
        current.emit(MissedInput(message=f"{problem}\n{advice}", try_argument=try_argument))
