"""The job of this process, and its input as files, which the solver's child processes share."""

from __future__ import annotations

import marshal
import os
from _thread import get_ident
from io import FileIO

from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    from .protocol import Emit, Job

job: Job = {}
emit: Emit = lambda event: None  # noqa: E731
# Where the solver's output is read for answers, these hear that aocd has given it the input, or taken an answer.
on_read: Callable[[], None] = lambda: None  # noqa: E731
on_submit: Callable[[int, object], None] = lambda part, answer: None  # noqa: E731
INHERITED = (
    "year",
    "day",
    "module",
    "path",
    "root",
    "last",
    "prints",
    "input_path",
    "personal_files",
    "newlines",
    "params",
    "scratch",
)


def bequeath() -> None:
    os.environ["AOC_JOB"] = marshal.dumps({key: job[key] for key in job if key in INHERITED}, 4).hex()  # type: ignore[literal-required]


def inherited() -> Job:
    return marshal.loads(bytes.fromhex(os.environ["AOC_JOB"]))  # type: ignore[no-any-return]


def text() -> str:
    if "text" not in job:  # in a child
        path = os.path.join(job["scratch"], str(job.get("newlines", 1)), "input.txt")
        job["text"] = contents(path).decode().rstrip("\n")
    return job["text"]


def input_file(newlines: int | None = None) -> str:
    """A private copy of the input, which ends with so many newlines."""
    newlines = job.get("newlines", 1) if newlines is None else newlines
    path = os.path.join(job["scratch"], str(newlines), "input.txt")
    if not os.path.exists(path):
        write_scratch_file(path, (text() + "\n" * newlines).encode())
    return path


def write_scratch_file(path: str, data: bytes) -> None:
    """Write a file below the job's scratch folder, all at once, since child processes may race for it."""
    os.makedirs(job["scratch"], 0o700, exist_ok=True)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    unfinished = f"{path}.{os.getpid()}.{get_ident()}"
    with open(unfinished, "wb") as file:
        file.write(data)
    os.replace(unfinished, path)


def tell_parent_of_read(what: Literal["input", "example"] = "input") -> None:
    """Leave a file that says what a child process has read. A child has no pipe to the runner."""
    FileIO(os.path.join(job["scratch"], what), "w").close()


def child_has_read(what: Literal["input", "example"]) -> bool:
    return os.path.exists(os.path.join(job["scratch"], what))
