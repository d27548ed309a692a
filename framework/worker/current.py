"""The job of this process, and its input as files, which the solver's child processes share."""

from __future__ import annotations

import os
from _thread import get_ident
from io import FileIO

from .answers import clean
from .messages import CHILD_EVENTS, Job, RunDay, RunScript, decode, encode, frame
from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from .messages import Emit, Message

job: Job  # `begin` sets these two
emit: Emit = lambda event: None  # noqa: E731
# Where the solver's output is read for answers, these hear that aocd has given it the input or an example, or
# has taken an answer.
on_read: Callable[[], None] = lambda: None  # noqa: E731
on_submit: Callable[[int, object], None] = lambda part, answer: None  # noqa: E731
on_example: Callable[[], None] = lambda: None  # noqa: E731
cell_code: dict[str, str] = {}  # by the name of a notebook's cell: the plain Python that it runs, line for line
_is_child = False  # this Python was started by the solver


def begin(new_job: Job, new_emit: Emit) -> None:
    global job, emit
    job, emit = new_job, new_emit


def export_job() -> None:
    """Put the job in the environment, for any Python that the solver starts. What may be long is left out."""
    action = RunScript() if job.action.prints else RunDay()
    location = job.location.replace(search_first=())
    os.environ["AOC_JOB"] = encode(job.replace(text="", action=action, location=location)).hex()
    # The input and the output are UTF-8. On a pipe, Python would take the locale's encoding, as Windows' cp1252.
    os.environ["PYTHONIOENCODING"] = "utf-8"


def exported_job() -> Job:
    """Return the job of the solver that started this Python."""
    global _is_child
    _is_child = True
    exported = decode(bytes.fromhex(os.environ["AOC_JOB"]))
    assert isinstance(exported, Job)
    return exported


def text() -> str:
    """Return the input. A child process reads it from the file that its parent has written."""
    if _is_child and not job.text:
        job.text = clean(contents(_input_path(job.own_input.newlines, job.own_input.line_end)).decode())
    return job.text


def input_file(newlines: int | None = None, line_end: str = "\n") -> str:
    """Return the path of a private copy of the input, with these line ends, or else with the owner's."""
    if newlines is None:
        newlines, line_end = job.own_input.newlines, job.own_input.line_end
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
    if job.scratch and not _is_child:
        input_file()


def _input_path(newlines: int, line_end: str) -> str:
    return os.path.join(job.scratch, f"{newlines}-{line_end.encode().hex()}", "input.txt")


def ipython_folder() -> str:
    """Return the folder of a notebook's IPython profile. Everything else in the scratch folder holds the input."""
    return os.path.join(job.scratch, "ipython")


def write_scratch_file(path: str, data: bytes) -> None:
    """Write a file below the job's scratch folder, all at once, since child processes may race for it."""
    os.makedirs(job.scratch, 0o700, exist_ok=True)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    unfinished = f"{path}.{os.getpid()}.{get_ident()}"
    with open(unfinished, "wb") as file:
        file.write(data)
    os.replace(unfinished, path)


def emit_from_child(event: Message) -> None:
    """Leave an event in a file, which the runner reads when the job ends."""
    os.makedirs(job.scratch, 0o700, exist_ok=True)
    with FileIO(os.path.join(job.scratch, CHILD_EVENTS), "a") as file:
        file.write(frame(event))


def tell_parent_of_read(what: Literal["input", "example"] = "input") -> None:
    """Leave a file that says what a child process has read. A child has no pipe to the runner."""
    FileIO(os.path.join(job.scratch, what), "w").close()


def child_has_read(what: Literal["input", "example"]) -> bool:
    return os.path.exists(os.path.join(job.scratch, what))
