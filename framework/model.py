"""The values that pass through a run: a Request selects Days, each Task pairs one with an Input, and gives a Result.

They are named tuples because a dataclass takes about half a millisecond to define.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from .errors import AocError
from .puzzle import Puzzle
from .worker.answers import clean
from .worker.messages import Action, Location, Setup

Status = Literal["correct", "wrong", "unverified", "unsolved", "error", "timeout"]
FAILED = ("wrong", "error", "timeout")
WORKSPACE, SHIPPED = "workspace", "shipped"  # the origins of solvers, apart from plugins
NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Request(NamedTuple):
    """What the user asks to run. Most fields are options of `aoc run`, and a feature may act on any of them."""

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
    profile: str = ""  # "samples", "calls" or "memory" for `Result.profile`, or "lines" for `Result.reached`
    setups: Sequence[Setup] = ()  # for each job, besides those that the features add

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
    origin: str = ""  # WORKSPACE, SHIPPED or the name of a plugin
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


Solvers = dict[Puzzle, list[Day]]  # of each puzzle, in the order that they are preferred


class Launch(NamedTuple):
    """How a worker runs a solver."""

    action: Action
    location: Location
    part: int | None = None  # it answers this part alone
    python: Literal["solver's", "usual", "runner's"] = "solver's"  # which is the usual one unless it chooses another


class Kind(NamedTuple):
    """A sort of solver. It claims the tables of aoc.toml that have one of its keys, or else files of its suffixes."""

    name: str
    launch: Callable[[Day, int], Launch]  # for the first part that is still wanted
    keys: Mapping[str, type] = NOTHING
    suffixes: Sequence[str] = ()
    template: Callable[[Day], str] | None = None  # the text of a new file, in which $title is filled in


class Refusal(NamedTuple):
    """An answer that the site has called wrong."""

    part: int
    answer: str
    hint: str  # "too high", "too low" or ""

    @property
    def number(self) -> int | None:
        return integer(self.answer)


def integer(text: str) -> int | None:
    """Return the number, if it is written as Python would print it. 0123 is a code, which no bound rules out."""
    try:
        number = int(text)
    except ValueError:
        return None
    return number if str(number) == text else None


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


class InputError(AocError):
    """An input cannot be had. `input` has no text, and names it in the report."""

    def __init__(self, message: str, input: Input) -> None:
        super().__init__(message)
        self.input = input


class Lookup:
    """One account's search for the inputs of a run. This plain one stands for no account."""

    account_name: str | None = None
    user: str | None = None  # the name that --user or --all-users gives it

    def open_part(self, puzzle: Puzzle, given: Input | None = None) -> int | None:
        """Return the part that the account is working on, if that is known. `given` is the input that was found."""
        return None

    def with_known_answers(self, given: Input, puzzle: Puzzle) -> Input:
        """Return an input from a file, with what the account knows of it."""
        return given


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
    reached: Mapping[tuple[str, int, int], str] = NOTHING  # the source of what ran, by its file, line and column
    chose_python: bool = False  # the solver asked for another Python than the usual one, and got it
    profile: Any = None  # what `Request.profile` has asked for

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


class Shortfall(NamedTuple):
    """Something that keeps a run from passing."""

    puzzle: Puzzle
    why: str
    result: Result | None = None
    part: Part | None = None

    @property
    def subject(self) -> str:
        return f"{self.puzzle}, part {self.part.part}" if self.part else str(self.puzzle)


class Failure(NamedTuple):
    """A Shortfall in words that anyone may read."""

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
    loads_plugin_files: bool = True  # those of aoc.toml, which are the workspace's own code
