"""The actions, setup and events that pass between this feature's two halves."""

from __future__ import annotations

from ....worker.messages import Action, Ended, Message, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Original = tuple[bytes, tuple[int, int, int]]  # of a file: its content and its stamp

ACTIONS = "plugins.scripts.worker.scripts"


class Printing(Action):
    prints: bool = True


class RunScript(Printing):
    function = f"{ACTIONS}:run_script"
    by_argument: bool = False  # the script gets the input's path as its argument


class EvaluateCalls(Printing):
    function = f"{ACTIONS}:evaluate_calls"
    calls: dict[str, str]  # part1 and part2, or solve, as aoc.toml has them


class RunCommand(Printing):
    function = f"{ACTIONS}:run_command"
    words: list[str]


class CallFunction(Printing):
    function = f"{ACTIONS}:call_function"
    name: str
    keywords: dict[str, object]
    one_part: bool


class CallAocdSolver(Action):
    function = f"{ACTIONS}:call_aocd_solver"
    name: str


class OwnInput(Message):
    """How to recognise the input file that a script opens, and how to imitate it."""

    path: str = ""  # where the workspace keeps this puzzle's input
    is_selected: bool = False  # that file is the input of this job
    personal_files: Sequence[str] = ()  # the files that may hold a personal input of this puzzle
    selected_file: str = ""  # the file that holds the input of this job, if there is one
    newlines: int = 1  # at the end of stdin, and of a copy whose own file does not exist
    line_end: str = "\n"  # of the same


class InputSetup(Setup):
    """Gives a solver the selected input as its stdin, as its input file and as aocd's data."""

    own_input: OwnInput = OwnInput()
    # With these the stand-in for aocd finds the day's examples. The last two are as in the runner's `Day`.
    runners_python: str = ""
    module: str = ""
    paths: Sequence[str] = ()


# The events.


class Guarding(Message):
    """A script is about to run another program, which could change these input files. With none, that has ended."""

    originals: dict[str, Original]


class Restored(Message):
    """An input file has been put back, after a program changed it."""

    path: str
    found: bytes  # what the file held instead
    is_same_file: bool  # it has its old stamp again


class ReadInput(Message):
    printed: int  # bytes of output before the input was read


class MissedInput(Message):
    """The solver never read the input."""

    message: str
    try_argument: bool = False  # it may read the input if it gets the path as an argument


class Submitted(Message):
    """The script gave an answer to aocd's `submit`."""

    part: int  # or 0, where it did not say
    answer: str


class ScriptEnded(Ended):
    ns: int
    fault: str | None = None
    returned: str | None = None  # what a call returned in place of the answers, or "" for nothing
