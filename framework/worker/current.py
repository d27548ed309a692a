"""The job of this process, which the solver's child processes share."""

from __future__ import annotations

import os
from io import FileIO

from .extensions import extension_for
from .messages import CHILD_EVENTS, Action, Job, decode, encode, frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .extensions import Extension
    from .messages import Emit, Message

job: Job  # `begin` sets these three
emit: Emit = lambda event: None  # noqa: E731
extensions: list[Extension] = []
pipes: tuple[int, int] | None = None  # for requests and for events. A child process and a browser have none.
keyboard: int | None = None  # the runner's stdin, where the solver's is the input
cell_code: dict[str, str] = {}  # by the name of a notebook's cell: the plain Python that it runs, line for line
replaced_params: set[str] = set()  # those that an extension has put in place of the solver's constants
is_child = False  # this Python was started by the solver


def begin(new_job: Job, new_emit: Emit) -> None:
    global job, emit, extensions
    job, emit = new_job, new_emit
    extensions = [extension_for(setup) for setup in job.setups]


def needs_rewriting() -> bool:
    return any(extension.rewrites for extension in extensions)


def export_job() -> None:
    """Put the job in the environment, for any Python that the solver starts. What may be long is left out."""
    action, location = Action(prints=job.action.prints), job.location.replace(search_first=())
    os.environ["AOC_JOB"] = encode(job.replace(text="", action=action, location=location)).hex()
    # The input and the output are UTF-8. On a pipe, Python would take the locale's encoding, as Windows' cp1252.
    os.environ["PYTHONIOENCODING"] = "utf-8"


def exported_job() -> Job:
    """Return the job of the solver that started this Python."""
    global is_child
    is_child = True
    exported = decode(bytes.fromhex(os.environ["AOC_JOB"]))
    assert isinstance(exported, Job)
    return exported


def emit_from_child(event: Message) -> None:
    """Leave an event in a file, which the runner reads when the job ends."""
    os.makedirs(job.scratch, 0o700, exist_ok=True)
    with FileIO(os.path.join(job.scratch, CHILD_EVENTS), "a") as file:
        file.write(frame(event))
