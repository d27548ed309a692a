"""Run a day in Pyodide. The published page calls `start` and then `handle`, from its worker.js.

Each part, and each picture, has an interpreter of its own. `aoc site` tries each day with the same functions.
"""

from __future__ import annotations

import _io
import builtins
import functools
import io
import json
import os
import random
import sys
from collections.abc import Collection, Sequence
from importlib import import_module, invalidate_caches
from runpy import run_module
from types import FrameType, GeneratorType, ModuleType
from typing import Any, Callable

from ....worker import day, files
from ....worker.answers import DayError, clean
from ....worker.faults import describe
from ....worker.imports import prepare
from ....worker.messages import Answered, Failed, Job, Location, Message, Parsed, RunDay, Setup, TookPart
from ....worker.places import VIRTUAL, is_library, is_own, is_standard, shorten
from ....worker.reporter import Reporter
from ...params.worker import ParamsSetup
from ...scripts.worker import InputSetup

INSTALL_ADVICE = (
    "The browser's Python does not have that. It has the days, their helpers and the packages that Pyodide ships."
)
NUMPY_CAVEAT = (
    "This day uses NumPy, whose default integer has 32 bits in a browser and 64 elsewhere. Numbers above "
    "2,147,483,647 can overflow with no warning, so these answers may be wrong."
)
MISSED_CAVEAT = "This day looked for {}, which this page may lack. It went on, so these answers may be wrong."
# What Pyodide's errors say when a day needs something that a browser lacks.
SIGNS_BY_CAUSE = {
    "processes": ("_multiprocessing", "_posixsubprocess", "emscripten does not support processes"),
    "threads": ("can't start new thread",),
}
IMPORT_MACHINERY = ("importlib", "importlib._bootstrap", "importlib.util")
STACK_FACTOR = 3  # with the replacements for C functions, a call takes at most so many stack frames

_picture: tuple[ModuleType, Any, int] | None = None  # the module, what parse returned, and the number of frames


def start(root: str, deep: bool) -> None:
    """Prepare an interpreter that was restored from a snapshot. `deep` is for a day that recurses deeply."""
    invalidate_caches()
    random.seed()
    os.chdir(root)
    _widen_maxsize(root)
    if deep:
        _avoid_c_recursion()


def handle(request_json: str, post_json: Callable[[str], None]) -> None:
    """Solve or draw, and post each event to the page as a JSON list of its name and its details.

    A fault has the parts that failed, a cause that errors.js has a sentence for, and the details.
    """
    request = json.loads(request_json)

    def post(*event: object) -> None:
        files.flush(sys.stdout, sys.stderr)
        post_json(json.dumps(event))

    try:
        job = job_of(request)
    except DayError as error:
        post("fault", request["parts"], "params", str(error))
        return
    if _picture is None:  # a picture's later frames come to the same interpreter
        enter(job)
    if "picture" in request:
        try:
            post("frame", *draw_frame(job, request["picture"], request["frame"]))
        except BaseException as error:
            post("fault", [], "picture", describe(error, job))
        return
    misses = _Misses(job.location)
    reporter = Reporter(job, lambda event: _post_event(event, post, misses.names))
    try:
        day.run(RunDay(), reporter)
    except BaseException as error:
        post("fault", reporter.open_parts, _cause(error, reporter, misses.names), reporter.explain(error))


def job_of(request: dict[str, Any]) -> Job:
    root = request["root"]
    folders = [os.path.join(root, folder) for folder in request["importFolders"]]
    setups: list[Setup] = [InputSetup()]  # for the stand-in for aocd
    if request["params"]:
        setups.append(ParamsSetup())
    return Job(
        year=request["year"],
        day=request["day"],
        parts=request["parts"],
        action=RunDay(),
        location=Location(module=request["module"], root=root, search_first=[root], search_last=folders),
        text=clean(request["text"]),
        input_name="your input",
        setups=setups,
        params={name: _parse_param(name, typed) for name, typed in request["params"].items()},
        install_advice=INSTALL_ADVICE,
    )


def enter(job: Job) -> None:
    """Make this the current job, so that its day can be imported."""
    prepare(job, lambda event: None)


def answer_of(job: Job) -> str | None:
    """Run the job's one part, and return its answer. Raise an exception if it fails."""
    events: list[Message] = []
    day.run(RunDay(), Reporter(job, events.append))
    for event in events:
        if isinstance(event, Failed):
            raise DayError(event.message)
        if isinstance(event, Answered):
            return event.answer
    return None


def _parse_param(name: str, typed: str) -> Any:
    """Parse a param. Params arrive as they were typed, since JavaScript would round a long integer."""
    try:
        return json.loads(typed)
    except ValueError:
        raise DayError(f'The value of {name} must be written like 11, 0.5, true, "text" or [1, 2].') from None


def _post_event(event: Message, post: Callable[..., None], missed: Sequence[str]) -> None:
    if isinstance(event, Parsed):
        post("parsed", event.ns)
    elif isinstance(event, TookPart):
        post("begin", [event.part])
    elif isinstance(event, Failed):
        post("fault", event.parts, "solve", event.message)
    elif isinstance(event, Answered):
        from _aoc_letters import read  # the name under which judge/block_letters.py is published

        if event.answer is not None and "numpy" in sys.modules:
            post("caveat", NUMPY_CAVEAT)
        if event.answer is not None and missed:
            post("caveat", MISSED_CAVEAT.format(missed[0]))
        post("answer", event.part, event.answer and read(event.answer), event.ns)


def _cause(error: BaseException, reporter: Reporter, missed: Sequence[str]) -> str:
    """Return what a failed day lacked, or else the step in which it failed."""
    if isinstance(error, (ImportError, OSError, RuntimeError)):
        for cause, signs in SIGNS_BY_CAUSE.items():
            if any(sign in str(error) for sign in signs):
                return cause
    if isinstance(error, ImportError):
        return "module"
    if isinstance(error, FileNotFoundError):
        return "file"
    if isinstance(error, MemoryError):
        return "memory"
    if missed:
        return "missed"
    if reporter.is_parsing:
        return "parse"
    could_see_input = reporter.job.location.module in sys.modules or "aocd" in sys.modules
    return "solve" if could_see_input else "import"


class DrawingError(DayError):
    """A picture's `draw` has returned something else than a caption and an SVG document."""


def draw_frame(job: Job, picture: str, wanted: int | None) -> tuple[int, int, str, str]:
    """Return a frame's number, the number of frames, its caption and its SVG. By default it is the last frame."""
    global _picture
    if _picture is None:
        functions = day.functions_of(import_module(job.location.module))
        params = day.share_params(job.params, functions)
        data = functions["parse"](job.text, **params["parse"]) if "parse" in functions else job.text
        module = import_module(picture)
        _picture = module, data, int(module.frames(data)) if hasattr(module, "frames") else 1
    module, data, count = _picture
    if count < 1:
        return 0, 0, "", ""
    frame = count - 1 if wanted is None else wanted
    drawn = module.draw(data, frame)
    if not isinstance(drawn, (tuple, list)) or len(drawn) != 2:
        raise DrawingError("draw must return a caption and an SVG document")
    return frame, count, str(drawn[0]), str(drawn[1])


def owner_of(file: str, location: Location) -> str:
    """Return whose file this is: "day" for the user's own, "library" for an installed one's, or else "python"."""
    if is_own(file, location):
        return "day"
    if os.path.isabs(file) and is_library(file) and not is_standard(file):
        return "library"
    return "python"


def is_called_by_day(frame: FrameType | None, location: Location, through: Collection[str]) -> bool:
    """Return whether the user's code made the call that runs in this frame.

    Only code of the sorts in `through` may lie between the two: "import", "python" or "library".
    """
    while frame is not None:
        module, file = str(frame.f_globals.get("__name__")), frame.f_globals.get("__file__")
        if module in IMPORT_MACHINERY:
            sort = "import"
        elif module.startswith("_aoc_") or not file:  # our own code, or a built-in module's
            sort = "python"
        else:
            sort = owner_of(os.path.abspath(file), location)
        if sort not in through:
            return sort == "day"
        frame = frame.f_back
    return False


def file_used_by_day(file: object, location: Location) -> str | None:
    """Return the absolute path of a file that is being used, if the day wants it and it is no part of Python."""
    if not isinstance(file, (str, bytes, os.PathLike)):
        return None
    path = os.path.abspath(os.fsdecode(file))
    if path.startswith(VIRTUAL) or "__pycache__" in path or not is_own(path, location):
        return None
    return path if is_called_by_day(sys._getframe(), location, through=("python", "library")) else None


class _Misses:
    """Notes each module or file that the day looks for in vain, and each folder that it lists.

    A day that goes on without one can give a wrong answer, with no error.
    """

    def __init__(self, location: Location) -> None:
        self.names: list[str] = []
        self._location = location
        self._access = os.access  # as it is before the patches, which would count our look as the day's
        sys.meta_path.append(self)
        # An audit hook would be simpler, but it makes `copy.deepcopy` take twice as long.
        files.intercept()
        files.redirect = self._on_use
        _before_each_call(io, "open_code", self._note_if_absent)  # as runpy does
        _before_each_call(_io, "open_code", self._note_if_absent)  # as a module's loader does
        _before_each_call(os, "listdir", self._note_listing)
        _before_each_call(os, "scandir", self._note_listing)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Note an import that is about to fail. This is the last finder."""
        is_standard_module = name.partition(".")[0] in sys.stdlib_module_names
        if not is_standard_module and is_called_by_day(sys._getframe(1), self._location, through=("import",)):
            self.names.append(f"the module {name}")

    def _on_use(self, file: str, use: int) -> None:
        if use != files.WRITING:
            self._note_if_absent(file)

    def _note_listing(self, path: object) -> None:
        if folder := file_used_by_day(path or ".", self._location):
            self.names.append(f"the files in {shorten(os.path.join(folder, ''), self._location) or './'}")

    def _note_if_absent(self, file: object) -> None:
        path = file_used_by_day(file, self._location)
        if path and not self._access(path, os.F_OK):
            self.names.append(f"the file {shorten(path, self._location)}")


def _before_each_call(module: ModuleType, name: str, note: Callable[[object], None]) -> None:
    """Patch a function whose only argument is a path, so that `note` gets that path first."""
    function = getattr(module, name)

    def patched(path: object = None) -> Any:
        note(path)
        return function(path)

    setattr(module, name, patched)


def _widen_maxsize(root: str) -> None:
    """Give the day's own files a 64-bit `sys.maxsize`. Libraries keep the real value, which they may pass to C."""
    real_maxsize = sys.maxsize

    class Sys(ModuleType):
        @property
        def maxsize(self) -> int:
            caller = str(sys._getframe(1).f_globals.get("__file__"))
            return 2**63 - 1 if caller.startswith(root) else real_maxsize

    sys.__class__ = Sys


def _avoid_c_recursion() -> None:
    """Replace the C functions that days recurse through with slower ones in Python.

    A call from Python to Python takes none of the browser's stack, but one through C does, and a few hundred fill it.
    """
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() * STACK_FACTOR)
    sys.setrecursionlimit = lambda limit: set_limit(min(limit * STACK_FACTOR, 2**31 - 1))
    sys.getrecursionlimit = lambda: get_limit() // STACK_FACTOR
    del sys.modules["_functools"]._lru_cache_wrapper  # so that a new copy of functools keeps its Python version
    functools._lru_cache_wrapper = run_module("functools")["_lru_cache_wrapper"]  # type: ignore[misc]
    for function in (sum, min, max, sorted):
        setattr(builtins, function.__name__, _draining(function))
    builtins.any, builtins.all = _any, _all


def _draining(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a built-in so that a generator is run to its end in Python before the built-in gets the items."""

    def drained(first: Any, /, *rest: Any, **options: Any) -> Any:
        if isinstance(first, GeneratorType):
            first = [item for item in first]  # noqa: C416 (list() is C)
        return function(first, *rest, **options)

    return drained


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True
