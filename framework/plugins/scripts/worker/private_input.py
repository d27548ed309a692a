"""The selected input as files in the job's scratch folder, which the solver's child processes share."""

from __future__ import annotations

import os
from _thread import get_ident
from io import FileIO

from ....worker import current
from ....worker.answers import clean
from ....worker.places import contents
from . import InputSetup, OwnInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

own_input = OwnInput()  # extension.py sets these two
setup = InputSetup()
# Where the solver's output is read for answers, these hear that aocd has given it the input or an example, or
# has taken an answer.
on_read: Callable[[], None] = lambda: None  # noqa: E731
on_submit: Callable[[int, object], None] = lambda part, answer: None  # noqa: E731
on_example: Callable[[], None] = lambda: None  # noqa: E731


def text() -> str:
    """Return the input. A child process reads it from the file that its parent has written."""
    if current.is_child and not current.job.text:
        current.job.text = clean(contents(_input_path(own_input.newlines, own_input.line_end)).decode())
    return current.job.text


def input_file(newlines: int | None = None, line_end: str = "\n") -> str:
    """Return the path of a private copy of the input, with these line ends, or else with the owner's."""
    if newlines is None:
        newlines, line_end = own_input.newlines, own_input.line_end
    path = _input_path(newlines, line_end)
    if not os.path.exists(path):
        write_scratch_file(path, (text() + "\n" * newlines).replace("\n", line_end).encode())
    return path


def line_ends_of(path: str) -> tuple[int, str] | None:
    """Return how many newlines a file ends with, and its kind of line end. Return None if it is missing or empty."""
    try:
        data = contents(path).replace(b"\0", b"")  # which UTF-16 has
    except OSError:
        return None
    if not data:
        return None
    line_end = "\r\n" if b"\r\n" in data else "\n"
    return data.count(b"\n", len(data.rstrip(b"\r\n"))), line_end


def share_input_with_children() -> None:
    if current.job.scratch and not current.is_child:
        input_file()


def _input_path(newlines: int, line_end: str) -> str:
    return os.path.join(current.job.scratch, f"{newlines}-{line_end.encode().hex()}", "input.txt")


def ipython_folder() -> str:
    """Return the folder of a notebook's IPython profile. Everything else in the scratch folder holds the input."""
    return os.path.join(current.job.scratch, "ipython")


def write_scratch_file(path: str, data: bytes) -> None:
    """Write a file below the job's scratch folder, all at once, since child processes may race for it."""
    os.makedirs(current.job.scratch, 0o700, exist_ok=True)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    unfinished = f"{path}.{os.getpid()}.{get_ident()}"
    with open(unfinished, "wb") as file:
        file.write(data)
    os.replace(unfinished, path)


def tell_parent_of_read(what: Literal["input", "example"] = "input") -> None:
    """Leave a file that says what a child process has read. A child has no pipe to the runner."""
    FileIO(os.path.join(current.job.scratch, what), "w").close()


def child_has_read(what: Literal["input", "example"]) -> bool:
    return os.path.exists(os.path.join(current.job.scratch, what))
