"""What the Pool asks of a process, and what it hears back. Workers import this for type checking only."""

from __future__ import annotations

from typing import Any, Callable, Literal, Optional, TypedDict, Union

Stamp = Optional[tuple[int, int, int]]
Import = tuple[str, str]  # a module, and the submodule that `from` takes of it, or ""


class Job(TypedDict, total=False):
    entry: str  # the file of worker/kinds/ whose `run` does the job
    arguments: dict[str, Any]  # for that file alone
    year: int
    day: int
    parts: list[int]
    python: str  # the interpreter, or "" for the runner's
    module: str  # the solver's name as a module, if it has one
    path: str  # the solver's file, where known
    cells: list[tuple[str, str]]  # names and code to run in place of that file's
    root: str  # the folder that the solver's top package lies in, where known
    folder: str  # to run in, if not the runner's
    first: list[str]  # folders for the front of sys.path
    last: list[str]  # folders for the imports that would fail otherwise
    prints: bool  # stdin is the input, and stdout may hold the answers
    text: str
    input_name: str
    input_path: str  # where the workspace keeps this puzzle's input, if it says
    personal_files: list[str]  # files that may hold a personal input of this puzzle
    newlines: int  # that it ends with, where the owner's file does not say
    kept: bool  # that file is the selected input
    params: dict[str, Any]
    scratch: str  # a folder to make if need be, which the Pool deletes
    missing: str  # the advice that follows a failed import
    pdb: bool
    profile: str  # "", "time" or "memory"


class Preamble(TypedDict):
    """The imports that a solver is sure to begin with."""

    imports: list[tuple[Import, bool]]  # in order, each with whether it is of the standard library
    loaded: list[Import]  # those of them that every process has
    folders: list[str]  # the user's own, whose files would hide a library's
    installed: list[str]  # those that packages are installed in


class Warmth(TypedDict):
    """What loading some libraries did."""

    modules: list[str]
    files: list[str]
    sought: list[str]  # the top-level names that were looked for, found or not
    patched: list[str]  # other modules that had a name rebound, or may have
    folder: str  # the current folder, if they looked at it


Request = Union[
    tuple[Literal["scan"], Job],  # answered by "preamble"
    tuple[Literal["load"], list[Import], list[str], str, bool],  # for warming.load; answered by "loaded"
    tuple[Literal["fork"]],  # the new process's pipes come with it
    tuple[Literal["poll"], int],  # a fork's pid; answered by "status"
    tuple[Literal["run"], Job],
]
Event = Union[
    tuple[Literal["ready"], int],  # its pid
    tuple[Literal["preamble"], Preamble],
    tuple[Literal["loaded"], Optional[Warmth]],  # None where a solver could tell
    tuple[Literal["status"], Optional[int]],
    tuple[Literal["started"], str],  # the name of the Python
    tuple[Literal["source"], str, Stamp],  # a file of the user's code is about to be read
    tuple[Literal["data"], str, Stamp],  # so is another file that is not the input
    tuple[Literal["writes"], str],  # a file is about to be changed
    tuple[Literal["title"], str],
    tuple[Literal["parsed"], int],
    tuple[Literal["begin"], list[int]],  # this process answers for these parts and no others
    tuple[Literal["answer"], int, Optional[str], Optional[int]],  # no text: unsolved; no ns: an earlier part has it
    tuple[Literal["fault"], list[int], str],
    tuple[Literal["read"], int],  # it has read the input, after printing so many bytes
    tuple[Literal["unread"], str],  # it has never read the input: a message that says so
    tuple[Literal["doubt"], str],  # a reason to ask before one of its answers is sent
    tuple[Literal["submitted"], int, str],  # it gave this answer to aocd's submit, for this part or for 0
    tuple[Literal["returned"], str],  # a call returned this in place of the answers, or "" for nothing
    tuple[Literal["again"], dict[str, Any]],  # it may do better with these arguments, in a new process
    tuple[Literal["printed"], int, Optional[str]],  # the answers are in its output: the ns, and any failure
    tuple[Literal["profile"], dict[str, Any]],
    tuple[Literal["frame"], int, int, str, str],  # for a published page: which, of how many, its caption and its SVG
    tuple[Literal["prompt"]],  # it is reading the keyboard
    tuple[Literal["closed"]],  # nothing is left to flush
]
Emit = Callable[[Event], None]
Meter = Callable[[Callable[[], Any]], tuple[Any, int]]
Debugger = Optional[Callable[[BaseException, str], None]]
