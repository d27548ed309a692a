"""The setup, requests and events that pass between this feature's two halves."""

from __future__ import annotations

from ....worker.messages import Message, Reply, Request, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Place = tuple[str, int, str]  # of a frame: its file, its line and its function
    Formula = tuple[Any, ...]  # the name of an operation of formulas.py, and its operands


class DebugSetup(Setup):
    shows_variables: bool  # they are personal, as are the lines of the input
    opens_debugger: bool  # where the solver fails
    traces_lines: bool


class Look(Request):
    """Where is the job now? This is the only request to a process that has a job."""

    formulas: Sequence[tuple[int, Formula]] = ()  # to work out, each in the frame of that index in `Seen.places`
    in_full: bool = False
    as_sample: bool = False  # for a profile, which wants `Seen.functions` and no variables


class Seen(Reply):
    places: Sequence[Place] = ()  # the outermost of the solver's own frames
    innermost: Place | None = None
    functions: Sequence[Place] = ()  # at least one frame of each function that is running
    values: Sequence[int | None] = ()  # of the formulas, with None for any that has no value
    cells: Sequence[tuple[str, str]] = ()  # the name and the plain Python of each notebook cell among `places`
    description: str = ""  # of the frames and their variables, if that was asked for `in_full`
    ns: int = 0  # that the look took from the solver


class Reached(Message):
    """A line of the solver's own code, or a branch within a line, is about to run for the first time."""

    path: str
    line: int
    column: int  # where the branch starts, from 1, or 0 for the line as such
    source: str
