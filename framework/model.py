"""The values that pass through a run: a Request selects Days, each Task pairs one with an Input, and gives a Result.

They are named tuples because a dataclass takes about half a millisecond to define.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from .accounts import Account
from .puzzle import Puzzle
from .standing import Refusal
from .worker.answers import clean
from .worker.messages import Action, CallFunction, Location, RunCommand

Status = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]
FAILED = ("wrong", "error", "timeout")
WORKSPACE, AOCD, SHIPPED = "workspace", "aocd", "shipped"  # the origins of solvers, apart from plugins
NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Request(NamedTuple):
    """What the user asks to run. Many of the fields are options of `aoc run`."""

    # Which solvers.
    puzzles: Sequence[Puzzle] | None = None  # of one year. None means the day edited last, and () every day.
    solver: str | None = None  # its name, or its origin
    file: str | None = None  # one of its files
    all_solvers: bool = False
    part: int | None = None
    # Which inputs.
    input: "str | Input | None" = None  # a file's name, or the input itself
    example: bool = False
    example_number: int | None = None
    all_users: bool = False
    refresh: bool = False
    fetch: bool = True  # an input that is not cached
    example_fallback: bool = True  # with no token and no input, a day runs on its examples
    skip_examples: bool = False  # before an answer is sent
    # How to run them.
    python: str | None = None
    timeout: float | None = None
    jobs: int | None = None
    interactive: bool = False  # a run of one day may use the terminal
    pdb: bool = False
    preload: bool = True
    profile: str = ""  # "samples" for `Result.profile`, "calls" or "memory" for `profiles`, "lines" for `reached`
    imports_from: tuple[str, str] | None = None  # see messages.Job

    @property
    def is_for_many_days(self) -> bool:
        return self.puzzles is not None and len(self.puzzles) != 1

    def parts_of(self, puzzle: Puzzle) -> tuple[int, ...]:
        return tuple(part for part in puzzle.parts if self.part in (None, part))


class Day(NamedTuple):
    """A solver: one implementation of one puzzle. A plugin gives the first three fields, and may give a name."""

    year: int
    day: int
    module: str
    name: str = ""  # by default, the name of its plugin
    origin: str = ""  # WORKSPACE, AOCD, SHIPPED or the name of a plugin
    kind: str = "day"
    path: str = ""
    root: str = ""
    files: Mapping[int, str] = NOTHING  # where each part has a file of its own; `path` is then the first
    settings: Mapping[str, Any] = NOTHING  # its table in aoc.toml
    fault: str | None = None  # why it cannot run
    variant_of: Sequence[str] = ()  # the files of the script beside which it was found, as 15.py is for 15_fast.py

    def __hash__(self) -> int:
        return hash((self.year, self.day, self.name, self.origin, self.path))

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.year, self.day)

    @property
    def paths(self) -> list[str]:
        if self.files:
            return list(self.files.values())
        return [self.path] if self.path else []

    @property
    def came_with_checkout(self) -> bool:
        """Whether the day came with this project's checkout, which is a workspace but not the user's work."""
        listing = Path(self.root, "days", "shipped.txt")
        return listing.is_file() and self.module in listing.read_text(encoding="utf-8").split()

    def part_in(self, file: str | None) -> int | None:
        """Return the part that this file of the solver's is for, if it is for only one."""
        return next((part for part, path in self.files.items() if path == file), None)


class Launch(NamedTuple):
    """How a worker runs a solver. A plugin makes one with `process` or `call`."""

    action: Action
    location: Location
    part: int | None = None  # it answers this part alone

    @classmethod
    def process(
        cls, command: Sequence[str | os.PathLike[str]], *, folder: str = "", part: int | None = None
    ) -> "Launch":
        """Run a program, which gets the input on stdin and its path in place of `{input}`, and prints the answers."""
        words = [os.fspath(word) for word in command]
        if isinstance(command, str) or not words:
            raise TypeError("a command is a list of words")
        return cls(RunCommand(words=words), Location(folder=os.fspath(folder)), part)

    @classmethod
    def call(cls, target: str, /, *, part: int | None = None, **keywords: object) -> "Launch":
        """Call `module:function` in the runner's own Python. It gets the text, and returns or prints the answers."""
        module, _, function = target.partition(":")
        action = CallFunction(function=function, keywords=keywords, one_part=part is not None)
        return cls(action, Location(module=module), part)


class Kind(NamedTuple):
    """A sort of solver. It claims the tables of aoc.toml that have one of its keys, or else files of its suffixes."""

    name: str
    launch: Callable[[Day, int], Launch]  # for the first part that is still wanted
    keys: Mapping[str, type] = NOTHING
    suffixes: Sequence[str] = ()
    template: Callable[[Day], str] | None = None  # the text of a new file, in which $title is filled in


class Input(NamedTuple):
    """A puzzle's input, and what is known of its answers. A plugin gives the first three fields, and may give more."""

    kind: str
    name: str
    text: str
    expected: Mapping[int, str] = NOTHING
    params: Mapping[str, Any] = NOTHING
    guess: bool = False  # it is an example that was guessed from the puzzle's page
    refused: tuple[Refusal, ...] = ()
    path: Path | None = None
    personal: bool = False  # it is the account's input, or the workspace keeps it as such
    note: str | None = None  # why the account's answers do not judge it
    recorded: Mapping[int, Callable[[str], bool]] = NOTHING  # for each part in answers.toml: is this its answer?
    from_page: bool = False  # it is an example that is puzzle text

    def normalized(self) -> "Input":
        """Return an input that a program has made, with its text cleaned and its expected answers as strings."""
        expected = {int(part): str(answer) for part, answer in self.expected.items()}
        return self._replace(text=clean(self.text), expected=expected)


class Lookup(NamedTuple):
    """One account's search for the inputs of a run."""

    account: Account | None
    puzzles: Sequence[Puzzle]
    fetch: bool  # the site may be asked


class TimeBudget:
    """The seconds that some tasks have between them, so that they cannot hold up the one that matters."""

    def __init__(self, seconds: float = 4.0) -> None:
        self.seconds = self.left = seconds


class Task(NamedTuple):
    """One solver to run on one input, unless a fault has already decided the outcome."""

    solver: Day
    input: Input
    parts: tuple[int, ...]
    fault: str | None = None
    open_part: int | None = None  # the part that the account is working on, where that is known
    budget: TimeBudget | None = None

    @property
    def question(self) -> object:
        """A value that is equal for tasks that must have the same answers."""
        return self.solver.puzzle, self.input.kind, self.input.name, self.input.text, repr(self.input.params)


def up_to_part(part: int, tasks: Iterable[Task]) -> list[Task]:
    """Return the tasks without any later part, which may not be written yet."""
    earlier = [task._replace(parts=tuple(each for each in task.parts if each <= part)) for task in tasks]
    return [task for task in earlier if task.parts]


class Activity:
    """What a running task has done so far with the user's files and the terminal."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.code = set(task.solver.paths)  # the files of the solver and of its helpers
        self.read: dict[str, object] = {}  # each file that it has read, with the file's stamp at that time
        self.written: set[str] = set()
        self.is_prompting = False
        self.has_printed = False
        self.is_muted = False  # a run's `stop` may set this, to have what the solver prints dropped

    def note_read(self, path: str, stamp: object, is_code: bool) -> None:
        if is_code:
            self.code.add(path)
        if is_code or path not in self.written:
            self.read.setdefault(path, stamp)

    def note_write(self, path: str) -> None:
        self.written.add(path)
        if path not in self.code:  # it is the script's own cache
            self.read.pop(path, None)


Stop = Callable[[Sequence[Activity]], bool]  # is asked again and again whether to end a run


class Printed(NamedTuple):
    """Says that an answer or an offer was read from printed output."""

    explanation: str = ""  # for the report, where the script did not name the answer
    pattern: str | None = None  # for `answers` in aoc.toml, which would name it
    way: str | None = None  # how it was read, which is equal for two runs that were read in the same way
    doubt: str | None = None  # why it may be misread, unless an example passes that is read in the same way


class Part(NamedTuple):
    part: int
    status: Status
    answer: str | None = None
    expected: str | None = None
    ns: int | None = None  # None when the part did not run, or when the part before carries the time of both
    error: str | None = None
    note: str | None = None  # why it has this status or this answer, where `expected` does not say
    offer: str | None = None  # with no answer, the printed value that may be it
    doubts: tuple[str, ...] = ()  # what its run gave as reasons to ask before sending
    printed: Printed | None = None
    advice: str | None = None  # on a likely mistake in the day that gave this answer

    @property
    def is_only_offered(self) -> bool:
        """Whether the script ran to its end and offers a value, but names no answer."""
        return self.status == "unsolved" and self.offer is not None

    @property
    def error_line(self) -> str:
        """The first line of `error` that says what went wrong. In a traceback, that is the exception."""
        for line in (self.error or "").splitlines():
            if line and not line.startswith(("Traceback", " ")):
                return line
        return ""

    @property
    def candidate(self) -> str | None:
        """The value that sending this part would send: its answer, or else its offer."""
        return self.offer if self.answer is None else self.answer


class Profile:
    """Where the samples of a run found the solver's own code. Times are in seconds."""

    def __init__(self) -> None:
        self.samples = 0
        self.lines: dict[tuple[str, int], float] = defaultdict(float)  # by file and line
        self.source: dict[tuple[str, int], str] = {}
        self.own_time: dict[tuple[str, str], float] = defaultdict(float)  # by file and function
        self.time_with_calls: dict[tuple[str, str], float] = defaultdict(float)

    @property
    def seconds(self) -> float:
        return sum(self.lines.values())


class Result(NamedTuple):
    year: int
    day: int
    title: str | None
    solver: Day
    input: Input
    parse_ns: int | None
    parts: tuple[Part, ...]
    python: str = ""  # its name and version, such as "pypy 3.9.16"
    sources: Mapping[str, object] = NOTHING  # each file of the user's that it read, with its stamp at the time
    profiles: Sequence[dict[str, Any]] = ()  # the reports of cProfile or tracemalloc, one for each worker
    reached: Mapping[tuple[str, int, int], str] = NOTHING  # the source of what ran: see messages.Reached
    chose_python: bool = False  # the solver asked for another Python than the usual one, and got it
    profile: Profile | None = None

    def is_from_same_task(self, other: "Task | Result") -> bool:
        """Return whether this came from that task, or from the task that gave that result."""
        return self.solver is other.solver and self.input is other.input

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.year, self.day)

    @property
    def total_ns(self) -> int:
        return (self.parse_ns or 0) + sum(part.ns or 0 for part in self.parts)

    @property
    def failed(self) -> bool:
        return any(part.status in FAILED for part in self.parts)


class Report:
    """Shows a run. Override what you need."""

    def progress(self, result: Result) -> None:
        """Show the next result so far. This is called after the parse, and after each part."""

    def early(self, result: Result) -> None:
        """Show a result that has finished before its turn. It comes again through `result`."""

    def result(self, result: Result) -> None:
        """Show a finished result. They come in calendar order."""

    def close(self, results: Sequence[Result]) -> None:
        """End the report. This is called after Ctrl-C too."""


class ReportWrapper(Report):
    """Passes everything on to another report. Override what you add to."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def progress(self, result: Result) -> None:
        self._report.progress(result)

    def early(self, result: Result) -> None:
        self._report.early(result)

    def result(self, result: Result) -> None:
        self._report.result(result)

    def close(self, results: Sequence[Result]) -> None:
        self._report.close(results)


class Verdict(NamedTuple):
    """What came of sending an answer."""

    right: bool
    message: str
    part: int
    answer: str


class Failure(NamedTuple):
    """Something that keeps a run from passing, in words that anyone may read."""

    title: str  # such as "2021 day 4, part 1"
    message: str
    file: Path | None  # that is to blame
    line: int
    puzzle: Puzzle


class Command(NamedTuple):
    """A subcommand. Its `module` has `configure(parser)` and `run(args)`, and is imported only when it is used."""

    name: str
    summary: str
    module: str
