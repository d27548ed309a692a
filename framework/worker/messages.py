"""The jobs, requests and events that pass between the runner and a worker, and how they cross a pipe."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Optional, Self, dataclass_transform

    Stamp = Optional[tuple[int, int, int]]  # see places.stamp
    Original = tuple[bytes, tuple[int, int, int]]  # of a file: its content and its stamp
    Library = tuple[str, str]  # a module, and the submodule that `from` takes of it, or ""
    Place = tuple[str, int, str]  # of a frame: its file, its line and its function
    Formula = tuple[Any, ...]  # the name of an operation of formulas.py, and its operands
    Emit = Callable[["Message"], None]
else:

    def dataclass_transform(**options):
        return lambda cls: cls


HEADER = 4  # bytes, which hold the length of the message that follows
BLOCKED = "this code tried to reach adventofcode.com, which no run may do"  # how that fault begins
CHILD_EVENTS = "events"  # a file in `Job.scratch`, for the Pythons that the solver starts, which have no pipe
PACKAGE = "{package}"  # stands for the missing package in `Job.install_advice`
_classes: dict[str, type[Message]] = {}


@dataclass_transform(kw_only_default=True)
class Message:
    """A value with named fields. It stands for a dataclass, which a worker cannot afford to import."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __init_subclass__(cls) -> None:
        _classes[cls.__name__] = cls

    def replace(self, **changes: object) -> Self:
        return type(self)(**{**vars(self), **changes})


# A job, and what it is made of.


class Action(Message):
    """What a worker does with the solver's code."""

    prints = True  # the input is on stdin, and the answers may be on stdout


class RunDay(Action):
    prints = False


class RunScript(Action):
    cells: Sequence[tuple[str, str]] | None = None  # a notebook's names and code, which run in place of the file
    by_argument: bool = False  # the script gets the input's path as its argument


class EvaluateCalls(Action):
    calls: dict[str, str]  # part1 and part2, or solve, as aoc.toml has them


class RunCommand(Action):
    words: list[str]


class CallFunction(Action):
    function: str
    keywords: dict[str, object]
    one_part: bool


class CallAocdSolver(Action):
    function: str
    prints = False


class Location(Message):
    """Where a solver's code is, and where it runs."""

    module: str = ""  # its name as a module, if it has one
    path: str = ""  # its file, if that is known
    root: str = ""  # the folder that holds its top package, if that is known
    folder: str = ""  # the current folder, if that is not the runner's
    search_first: Sequence[str] = ()  # folders for the front of sys.path
    search_last: Sequence[str] = ()  # folders for the imports that would fail otherwise


class OwnInput(Message):
    """How to recognise the input file that a script opens, and how to imitate it."""

    path: str = ""  # where the workspace keeps this puzzle's input
    is_selected: bool = False  # that file is the input of this job
    personal_files: Sequence[str] = ()  # the files that may hold a personal input of this puzzle
    selected_file: str = ""  # the file that holds the input of this job, if there is one
    newlines: int = 1  # at the end of stdin, and of a copy whose own file does not exist
    line_end: str = "\n"  # of the same


class ExampleSource(Message):
    """How the stand-in for aocd finds the day's examples, if the solver asks for them."""

    python: str  # the runner's
    module: str  # these two are as in the runner's `Day`
    paths: Sequence[str]


class Job(Message):
    year: int
    day: int
    parts: list[int]
    action: Action
    location: Location
    text: str  # the input
    input_name: str
    own_input: OwnInput
    params: dict[str, Any]  # an example's
    install_advice: str  # what to say after a failed import
    example_source: ExampleSource | None = None
    scratch: str = ""  # a folder that the worker may make, and that the runner deletes
    # The helpers whose code would run before a library that may be preloaded, each with the modules that it imports.
    early_helpers: dict[str, list[str]] | None = None
    # A work tree, and a copy of it. What would be imported from the first comes from the second, and no .pyc is used.
    imports_from: tuple[str, str] | None = None
    large_stack: bool = False  # an earlier worker overflowed the usual one
    pdb: bool = False
    profile: str = ""  # as in the Request
    shows_variables: bool = False  # they are personal, as are the lines of the input

    def how_to_install(self, package: str) -> str:
        return self.install_advice.replace(PACKAGE, package)

    @property
    def needs_rewriting(self) -> bool:
        return bool(self.params) or self.profile in ("lines", "samples")


# What the runner asks of a process. Each request has one reply.


class Request(Message):
    pass


class Reply(Message):
    pass


class Ready(Message):
    """A process says this first of all."""

    pid: int
    search_path: Sequence[str] = ()  # sys.path without the standard library. A fork leaves it out.


class Load(Request):
    libraries: Sequence[Library]
    folder: str
    will_fork: bool


class Loaded(Reply):
    """What loading the libraries did."""

    is_usable: bool  # False if they did something that any solver could notice
    files: Sequence[str] = ()  # that they read
    sought: Sequence[str] = ()  # the top-level modules that they looked for, found or not
    patched: Sequence[str] = ()  # the modules in which they rebound a name
    folder: str = ""  # the current folder, if they looked at it


class Fork(Request):
    """The pipes of the new process come with this message."""


class Forked(Reply):
    pass


class AskStatus(Request):
    pid: int  # of a fork


class ExitStatus(Reply):
    status: int | None  # None while the fork runs


class Look(Request):
    """Where is the job now? This is the only request to a process that has a job."""

    formulas: Sequence[tuple[int, Formula]] = ()  # to work out, each in the frame of that index in `Seen.places`
    in_full: bool = False
    as_sample: bool = False  # for a profile, which wants `Seen.functions` and no variables


class Seen(Reply):
    places: Sequence[Place] = ()  # the outermost of the solver's own frames
    innermost: Place | None = None
    functions: Sequence[Place] = ()  # at least one frame of each function that is running
    values: Sequence[object] = ()  # of the formulas, with None for any that has no value
    cells: Sequence[tuple[str, str]] = ()  # the name and the plain Python of each notebook cell among `places`
    description: str = ""  # of the frames and their variables, if that was asked for `in_full`
    ns: int = 0  # that the look took from the solver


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


class OnlyPrinted(Message):
    """A day's function has returned None, and the day has printed something. The next answer is that None."""

    function: str
    is_outside: bool  # the printing was done by the top level of the file, and not by the function


class Advised(Message):
    """The day has a likely mistake, which explains the next answer or its absence."""

    advice: str


class Failed(Message):
    parts: list[int]
    message: str


class OpenedFile(Message):
    """One of the user's files, other than the input, is about to be read. With no stamp, it was sought in vain."""

    path: str
    stamp: Stamp
    is_code: bool


class ChangedFile(Message):
    path: str


class Guarding(Message):
    """A script is about to run another program, which could change these input files. With none, that has ended."""

    originals: dict[str, Original]


class Restored(Message):
    """An input file has been put back, after a program changed it."""

    path: str
    found: bytes  # what the file held instead
    is_same_file: bool  # it has its old stamp again


class Prompted(Message):
    """The solver is reading the keyboard."""


class Profiled(Message):
    report: dict[str, Any]


class Reached(Message):
    """A line of the solver's own code, or a branch within a line, is about to run for the first time."""

    path: str
    line: int
    column: int  # where the branch starts, from 1, or 0 for the line as such
    source: str


class NeedsColdStart(Message):
    """A helper has changed something that a preloaded library may have looked at. This process gives the job up."""


class StackIsFixed(Message):
    """The solver has raised its recursion limit, and its stack cannot grow to match."""


class Overflowed(Message):
    """Python has stopped the solver because its stack is full."""


class Closed(Message):
    """The job is done, and all its output has been flushed."""


# The events that say how to read a script's output.


class ReadInput(Message):
    printed: int  # bytes of output before the input was read


class MissedInput(Message):
    """The solver never read the input."""

    message: str
    try_argument: bool = False  # it may read the input if it gets the path as an argument


class Doubted(Message):
    reason: str  # to ask before an answer of this run is sent


class Submitted(Message):
    """The script gave an answer to aocd's `submit`."""

    part: int  # or 0, where it did not say
    answer: str


class ScriptEnded(Message):
    ns: int
    fault: str | None = None
    returned: str | None = None  # what a call returned in place of the answers, or "" for nothing


def encode(message: Message) -> bytes:
    """Return a message as bytes that every supported Python can decode."""
    return marshal.dumps(_as_plain_data(message), 4)


def decode(data: bytes | bytearray) -> Message:
    return _from_plain_data(*marshal.loads(data))


def _as_plain_data(message: Message) -> Any:
    fields, nested = {}, {}
    for name, value in vars(message).items():
        if isinstance(value, Message):
            nested[name] = _as_plain_data(value)
        else:
            fields[name] = value
    return type(message).__name__, fields, nested


def _from_plain_data(class_name: str, fields: dict[str, Any], nested: dict[str, Any]) -> Message:
    for name, data in nested.items():
        fields[name] = _from_plain_data(*data)
    return _classes[class_name](**fields)


def frame(message: Message) -> bytes:
    """Return a message as it goes into a pipe, after its length."""
    body = encode(message)
    return len(body).to_bytes(HEADER, "big") + body


def unframe(data: bytes) -> list[Message]:
    """Return the messages in a series of frames. A last one that is cut short is left out."""
    found, start = [], HEADER
    while start < len(data):
        end = start + int.from_bytes(data[start - HEADER : start], "big")
        if end <= len(data):
            found.append(decode(data[start:end]))
        start = end + HEADER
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
