"""The immutable values that pass through a run. They are named tuples because dataclasses are slow to define."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from .puzzle import Puzzle

Status = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]
FAILED = ("wrong", "error", "timeout")
WORKSPACE, AOCD, SHIPPED = "workspace", "aocd", "shipped"
NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Day(NamedTuple):
    """A solver: one implementation of one puzzle. A plugin gives the first three fields, and may give a name."""

    year: int
    day: int
    module: str
    name: str = ""  # by default, the name of its plugin
    origin: str = ""  # workspace, aocd, shipped or the name of a plugin
    style: Literal["day", "script", "aocd"] = "day"
    path: str = ""
    root: str = ""

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.year, self.day)


class Refusal(NamedTuple):
    """An answer that the site has called wrong."""

    part: int
    answer: str
    hint: str  # "too high", "too low" or ""


class Input(NamedTuple):
    """A puzzle's input, and what is known of its answers. A plugin gives the first three fields, and may give more."""

    kind: str
    name: str
    text: str
    expected: Mapping[int, str] = NOTHING
    params: Mapping[str, Any] = NOTHING
    guess: bool = False
    refused: tuple[Refusal, ...] = ()
    path: Path | None = None
    personal: bool = False  # it is the account's input, or the workspace keeps it as such


class Task(NamedTuple):
    """One solver to run on one input, unless a fault has already decided the outcome."""

    solver: Day
    input: Input
    parts: tuple[int, ...]
    fault: str | None = None


class Part(NamedTuple):
    part: int
    status: Status
    answer: str | None = None
    expected: str | None = None
    ns: int | None = None  # None when the part did not run, or when the part before carries the time of both
    error: str | None = None
    note: str | None = None  # why it has this status, where `expected` does not say


class Result(NamedTuple):
    year: int
    day: int
    title: str | None
    solver: Day
    input: Input
    parse_ns: int | None
    parts: tuple[Part, ...]

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.year, self.day)

    @property
    def total_ns(self) -> int:
        return (self.parse_ns or 0) + sum(part.ns or 0 for part in self.parts)

    @property
    def failed(self) -> bool:
        return any(part.status in FAILED for part in self.parts)


class Command(NamedTuple):
    """`module` is imported only when the command is used. It has `configure(parser)` and `run(args) -> int`."""

    name: str
    summary: str
    module: str
