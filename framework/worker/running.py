"""Run a job: make this process look like a new interpreter, hand over to the solver, and end."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys

from . import crashes, current, day, files, imports, offline, scripts, stack
from .input_file import EXAMPLE, GIVEN, OWN_INPUT, InputFile
from .messages import (
    CallAocdSolver,
    CallFunction,
    ChangedFile,
    Closed,
    EvaluateCalls,
    OpenedFile,
    Prompted,
    RunCommand,
    RunDay,
    RunScript,
    Started,
)
from .places import VIRTUAL, is_library, stamp, within
from .reporter import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from pdb import Pdb
    from typing import Any, NoReturn

    from .messages import Action, Emit, Job

READS_KEYBOARD = (
    "The day is reading stdin, which is the keyboard. If it goes on waiting, press Ctrl-C.\n"
    "The puzzle's input is not on stdin: aoc passes it to the day's functions as their argument."
)
reseeders: dict[object, Callable[[], object]] = {}  # for each random generator that was made before the fork
check_helpers: Callable[[dict[str, list[str]]], None] | None = None  # set once libraries are preloaded


def install() -> None:
    """Put our patches in place. They come before any library is loaded, since a library keeps what it finds."""
    _patch_standard_library()
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins)
    sys.argv = [""]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [imports.STANDIN, os.environ.get("PYTHONPATH")]))


def _patch_standard_library() -> None:
    imports.distrust_pyc_times()
    files.intercept()
    offline.install()
    crashes.install()


def run_job(job: Job, emit: Emit) -> NoReturn:
    emit(Started(python=f"{sys.implementation.name} {sys.version.split()[0]}"))
    _observe(job, emit)
    imports.prepare(job, emit)
    current.export_job()
    data_files = _DataFiles(job)
    files.on_read, files.on_write = data_files.note_read, data_files.note_write
    keyboard = _open_streams(job)
    _announce_prompts(keyboard, is_day=isinstance(job.action, RunDay))
    sys.argv = [job.location.path or job.location.module]
    if job.location.folder:
        os.chdir(job.location.folder)
    for reseed in reseeders.values():
        reseed()
    stack.hide_our_frames(emit)
    if job.early_helpers and check_helpers:
        check_helpers(job.early_helpers)

    reporter = Reporter(job, emit, (lambda: _open_debugger(keyboard)) if job.pdb else None)
    try:
        _perform(job.action, reporter)
    except BaseException as error:
        reporter.fail(error)

    # A fork must not return into its server's code. So do what a normal exit does for the solver's files and pools.
    atexit._run_exitfuncs()
    files.flush(*(file for file in gc.get_objects() if type(file) in (io.TextIOWrapper, io.BufferedWriter)))
    data_files.report_missing()
    emit(Closed())
    os._exit(0)


def _observe(job: Job, emit: Emit) -> None:
    """Start the reports that each Python of the run makes: of crashes, and for `aoc why` of the lines that run."""
    crashes.emit = emit
    if job.profile == "lines":
        from . import coverage

        coverage.start(job.location, emit)


def _perform(action: Action, reporter: Reporter) -> None:
    if isinstance(action, RunDay):
        day.run(reporter)
    elif isinstance(action, RunScript):
        scripts.run_script(action, reporter)
    elif isinstance(action, EvaluateCalls):
        scripts.evaluate_calls(action, reporter)
    elif isinstance(action, RunCommand):
        scripts.run_command(action, reporter)
    elif isinstance(action, CallFunction):
        scripts.call_function(action, reporter)
    elif isinstance(action, CallAocdSolver):
        scripts.call_aocd_solver(action, reporter)


def join_parents_job() -> None:
    """Give a Python that the solver has started the solver's view of the input and of the site."""
    _patch_standard_library()
    job = current.exported_job()
    _observe(job, current.emit_from_child)
    imports.prepare(job, lambda event: None)
    if job.needs_rewriting:
        from .rewriting import rewrite_main_module

        rewrite_main_module()
    if job.action.prints:
        current.on_read = current.tell_parent_of_read
        files.redirect = InputFile(_on_open_in_child, has_read_stdin=lambda: False).redirect


def _on_open_in_child(sort: str, path: str) -> None:
    if sort in (GIVEN, OWN_INPUT):
        current.tell_parent_of_read("input")
    elif sort == EXAMPLE:
        current.tell_parent_of_read("example")


class _DataFiles:
    """Tells the runner which files the solver uses, so that it knows when a result is out of date."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._read: set[str] = set()
        self._sought: set[str] = set()  # in the solver's own folders, and perhaps in vain

    def note_read(self, path: str, use: int) -> None:
        if path in self._read or not self._is_users(path):
            return
        if use & files.READING and os.path.isfile(path):
            self._read.add(path)
            current.emit(OpenedFile(path=path, stamp=stamp(path), is_code=False))
        elif self._job.location.root and within(path, self._job.location.root):
            self._sought.add(path)

    def note_write(self, path: str) -> None:
        if not within(path, self._job.scratch):
            current.emit(ChangedFile(path=path))

    def report_missing(self) -> None:
        """Report each file that the solver looked for in vain. Call this last, as the solver may create the file."""
        for path in list(self._sought):  # a copy, since the solver's threads may still add to the set
            if stamp(path) is None:
                current.emit(OpenedFile(path=path, stamp=None, is_code=False))

    def _is_users(self, path: str) -> bool:
        is_generated = within(path, self._job.scratch) or "__pycache__" in path
        return not (is_generated or path.startswith(VIRTUAL) or is_library(path))


def _open_streams(job: Job) -> int | None:
    """Open new standard streams, whose lines never wait in a buffer. Return the keyboard if stdin is now the input."""
    keyboard = None
    if job.action.prints:
        keyboard = os.dup(0)
        input_file = os.open(current.input_file(), os.O_RDONLY)
        os.dup2(input_file, 0)
        os.close(input_file)
    else:
        os.dup2(2, 1)
    sys.stdin = sys.__stdin__ = _text_stream(0, "r")  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = _text_stream(1, "w")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _text_stream(2, "w")  # type: ignore[misc]
    return keyboard


def _text_stream(fd: int, mode: str) -> Any:
    newline = None if sys.platform == "win32" else "\n"  # as in Python's own streams
    return open(fd, mode, buffering=1, encoding="utf-8", errors="backslashreplace", newline=newline, closefd=False)


def _announce_prompts(keyboard: int | None, is_day: bool) -> None:
    """Have whatever reads the keyboard tell the runner first, so that it stops drawing and stops the clock."""
    if os.isatty(0):
        has_warned = False

        def with_warning(read: Callable[..., Any]) -> Any:
            """Wrap a function that waits in silence if it gets no prompt and no size. The day would seem to hang."""

            def warn_and_read(*args: Any) -> Any:
                nonlocal has_warned
                if is_day and not has_warned and all(arg is stdin for arg in args):
                    has_warned = True
                    print(READS_KEYBOARD, file=sys.stderr)
                return read(*args)

            return warn_and_read

        class Stdin(io.TextIOWrapper):
            read = _announced(with_warning(io.TextIOWrapper.read))
            readline = _announced(io.TextIOWrapper.readline)
            __iter__ = with_warning(io.TextIOWrapper.__iter__)

        builtins.input = _announced(with_warning(builtins.input))
        stdin = sys.stdin = Stdin(sys.stdin.buffer, encoding="utf-8")
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = lambda *args, **kwargs: _open_debugger(keyboard).set_trace(sys._getframe(1))


def _announced(read: Callable[..., Any]) -> Any:
    def announce_and_read(*args: Any) -> Any:
        current.emit(Prompted())
        return read(*args)

    return announce_and_read


def _open_debugger(keyboard: int | None) -> Pdb:
    from pdb import Pdb

    current.emit(Prompted())
    if keyboard is None:
        return Pdb(nosigint=True)
    # A script's own streams carry its input and its answers.
    return Pdb(stdin=_text_stream(keyboard, "r"), stdout=_text_stream(2, "w"), nosigint=True)
