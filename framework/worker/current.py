"""The job of this process, and its input as files, which the solver's child processes share."""

from __future__ import annotations

import os
from _thread import get_ident
from io import FileIO

from .messages import Job, RunDay, RunScript, decode, encode
from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from .messages import Emit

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
        job.text = contents(_input_path(job.own_input.newlines)).decode().rstrip("\n")
    return job.text


def input_file(newlines: int | None = None) -> str:
    """Return the path of a private copy of the input, which ends with so many newlines."""
    if newlines is None:
        newlines = job.own_input.newlines
    path = _input_path(newlines)
    if not os.path.exists(path):
        write_scratch_file(path, (text() + "\n" * newlines).encode())
    return path


def share_input_with_children() -> None:
    if job.scratch and not _is_child:
        input_file()


def _input_path(newlines: int) -> str:
    return os.path.join(job.scratch, str(newlines), "input.txt")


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


def tell_parent_of_read(what: Literal["input", "example"] = "input") -> None:
    """Leave a file that says what a child process has read. A child has no pipe to the runner."""
    FileIO(os.path.join(job.scratch, what), "w").close()


def child_has_read(what: Literal["input", "example"]) -> bool:
    return os.path.exists(os.path.join(job.scratch, what))
