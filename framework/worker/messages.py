"""The jobs, requests and events that pass between the runner and a worker, and how they cross a pipe."""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Optional, Self, dataclass_transform

    Stamp = Optional[tuple[int, int, int]]  # see places.stamp
    Emit = Callable[["Message"], None]
else:

    def dataclass_transform(**options):
        return lambda cls: cls


HEADER = 4  # bytes, which hold the length of the message that follows
BLOCKED = "this code tried to reach adventofcode.com, which no run may do"  # how that fault begins
CHILD_EVENTS = "events"  # a file in `Job.scratch`, for the Pythons that the solver starts, which have no pipe
PACKAGE = "{package}"  # stands for the missing package in `Job.install_advice`
TOP = __name__.partition(".")[0]  # `framework` in the runner, and a private name in a worker


@dataclass_transform(kw_only_default=True)
class Message:
    """A value with named fields. It stands for a dataclass, which a worker cannot afford to import."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def replace(self, **changes: object) -> Self:
        return type(self)(**{**vars(self), **changes})


# A job, and what it is made of.


class Action(Message):
    """What a worker does with the solver's code."""

    function = ""  # which does it, as `module:name` below `framework`. It gets this Action and a Reporter.
    prints: bool = False  # the input is on stdin, and the answers may be on stdout
    cells: Sequence[tuple[str, str]] | None = None  # the names and code of any pieces that run in place of the file


class RunDay(Action):
    function = "worker.day:run"


class Setup(Message):
    """Has a feature take part in a job. Its subclass is in the feature's worker/__init__.py: see extensions.py."""


class Location(Message):
    """Where a solver's code is, and where it runs."""

    module: str = ""  # its name as a module, if it has one
    path: str = ""  # its file, if that is known
    root: str = ""  # the folder that holds its top package, if that is known
    folder: str = ""  # the current folder, if that is not the runner's
    search_first: Sequence[str] = ()  # folders for the front of sys.path
    search_last: Sequence[str] = ()  # folders for the imports that would fail otherwise


class Job(Message):
    year: int
    day: int
    parts: list[int]
    action: Action
    location: Location
    text: str  # the input
    input_name: str
    params: dict[str, Any]  # an example's
    install_advice: str  # what to say after a failed import
    setups: Sequence[Setup] = ()
    scratch: str = ""  # a folder that the worker may make, and that the runner deletes

    def how_to_install(self, package: str) -> str:
        return self.install_advice.replace(PACKAGE, package)


# What the runner asks of a process. Each request has one reply.


class Request(Message):
    def reply(self) -> Reply:
        """Carry out a feature's request, in a process that has no job yet."""
        raise NotImplementedError


class Reply(Message):
    pass


class Ready(Message):
    """A process says this first of all."""

    pid: int
    search_path: Sequence[str] = ()  # sys.path without the standard library. A fork leaves it out.


class Fork(Request):
    """The pipes of the new process come with this message."""


class Forked(Reply):
    pass


class AskStatus(Request):
    pid: int  # of a fork


class ExitStatus(Reply):
    status: int | None  # None while the fork runs


# The events of a job.


class Started(Message):
    python: str  # such as "cpython 3.12.1"


class Titled(Message):
    line: str  # the first line of the solver's docstring


class Parsed(Message):
    ns: int


class TookPart(Message):
    """This process answers one part, and leaves the other to a new process."""

    part: int


class Answered(Message):
    part: int
    answer: str | None  # None for a part that is not solved yet
    ns: int | None  # None where the part before has the time of both
    note: str | None = None  # on a part with no answer


class Ended(Message):
    """The solver's code has stopped running. After Ctrl-C such an event is dropped, as Ctrl-C may be its cause."""


class Failed(Ended):
    parts: list[int]
    message: str


class OpenedFile(Message):
    """One of the user's files, other than the input, is about to be read. With no stamp, it was sought in vain."""

    path: str
    stamp: Stamp
    is_code: bool


class ChangedFile(Message):
    path: str


class Prompted(Message):
    """The solver is reading the keyboard."""


class Closed(Message):
    """The job is done, and all its output has been flushed."""


class Doubted(Message):
    reason: str  # to ask before an answer of this run is sent


def encode(message: Message) -> bytes:
    """Return a message as bytes that every supported Python can decode."""
    return marshal.dumps(_as_plain_data(message), 4)


def decode(data: bytes | bytearray) -> Message:
    return _from_plain_data(*marshal.loads(data))


def _as_plain_data(message: Message) -> Any:
    fields, nested, lists = {}, {}, {}
    for name, value in vars(message).items():
        if isinstance(value, Message):
            nested[name] = _as_plain_data(value)
        elif isinstance(value, list) and value and isinstance(value[0], Message):
            lists[name] = [_as_plain_data(item) for item in value]
        else:
            fields[name] = value
    return type(message).__module__.removeprefix(TOP), type(message).__name__, fields, nested, lists


def _from_plain_data(module: str, name: str, fields: dict[str, Any], nested: Any, lists: Any) -> Message:
    for field, data in nested.items():
        fields[field] = _from_plain_data(*data)
    for field, items in lists.items():
        fields[field] = [_from_plain_data(*data) for data in items]
    message: Message = find(module.removeprefix("."), name)(**fields)
    return message


def find(module: str, name: str) -> Any:
    """Return a name from one of our modules, such as `worker.day`, which is imported if need be."""
    if f"{TOP}.{module}" not in sys.modules:  # a signal handler calls this too, and may have interrupted an import
        __import__(f"{TOP}.{module}")
    return getattr(sys.modules[f"{TOP}.{module}"], name)


def frame(message: Message) -> bytes:
    """Return a message as it goes into a pipe, after its length."""
    body = encode(message)
    return len(body).to_bytes(HEADER, "big") + body


def take_messages(unread: bytearray) -> list[Message]:
    """Remove each whole frame from the start of these bytes, and return their messages."""
    found = []
    while len(unread) >= (end := HEADER + int.from_bytes(unread[:HEADER], "big")):
        found.append(decode(unread[HEADER:end]))
        del unread[:end]
    return found


def write_all(fd: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(fd, rest) :]


def read_exactly(fd: int, size: int) -> bytes:
    """Read so many bytes, or fewer if the pipe ends."""
    pieces = []
    while size and (piece := os.read(fd, min(size, 2**20))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)
