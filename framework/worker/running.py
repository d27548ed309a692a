"""A process at its job: it is made to look like a new interpreter, runs the solver, and ends."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from importlib import import_module

from . import current, files, offline
from .imports import STANDIN, check_sources, prepare
from .input_file import EXAMPLE, GIVEN, OWN_INPUT, InputFile
from .keyboard import announce_prompts, post_mortem, stream
from .places import within
from .steps import Steps, stopwatch
from .wire import flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from .protocol import Emit, Job

reseeders: list[Callable[[], object]] = []  # for the random generators that libraries made before the fork


def install() -> None:
    """What must be in place before any library is loaded, since a library keeps what it finds."""
    _guard()
    for kind in ("day", "script"):  # once, rather than in each fork
        import_module(f"{__package__}.kinds.{kind}")
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins)
    sys.argv = [""]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [STANDIN, os.environ.get("PYTHONPATH")]))


def _guard() -> None:
    check_sources()
    files.intercept()
    offline.install()


def join() -> None:
    """In a Python that the solver has started."""
    _guard()
    job = current.inherited()
    prepare({**job, "first": []}, lambda event: None)
    if job.get("prints"):
        current.on_read = current.tell_parent_of_read
        files.redirect = InputFile(_on_open_in_child, has_read_stdin=lambda: False).redirect


def _on_open_in_child(sort: str, path: str) -> None:
    if sort in (GIVEN, OWN_INPUT):
        current.tell_parent_of_read("input")
    elif sort == EXAMPLE:
        current.tell_parent_of_read("example")


def run(job: Job, emit: Emit) -> NoReturn:
    emit(("started", f"{sys.implementation.name} {sys.version.split()[0]}"))
    kind = import_module(f"{__package__}.kinds.{job['entry']}")
    prepare(job, emit)
    current.bequeath()
    files.on_write = _report_write
    open_debugger = announce_prompts(emit, _open_streams(job))
    sys.argv = [job.get("path") or job.get("module", "")]
    if job.get("folder"):
        os.chdir(job["folder"])
    for reseed in reseeders:
        reseed()

    def debugger(error: BaseException, message: str) -> None:
        print(message, file=sys.stderr)
        post_mortem(open_debugger(), error, job)

    meter = import_module(f"{__package__}.profiling").profiler(job, emit) if job.get("profile") else stopwatch
    if sys.platform != "linux" or sys.version_info >= (3, 14):  # the stack is fixed, or Python has measured it already
        meter = import_module(f"{__package__}.stack").deep(meter, job)
    _hide_our_frames()
    Steps(job, emit, meter, debugger if job.get("pdb") else None).take(kind.run)
    # What a normal exit does for the solver's files and pools, without the cost of freeing its memory.
    atexit._run_exitfuncs()
    flush(*(file for file in gc.get_objects() if type(file) in (io.TextIOWrapper, io.BufferedWriter)))
    emit(("closed",))
    os._exit(0)


def _report_write(path: str) -> None:
    if not within(path, current.job["scratch"]):
        current.emit(("writes", path))


def _open_streams(job: Job) -> int | None:
    """New streams, whose lines never wait in a buffer. Returns the keyboard, where stdin is the input instead."""
    keyboard = None
    if job.get("prints"):
        keyboard, given = os.dup(0), os.open(current.input_file(), os.O_RDONLY)
        os.dup2(given, 0)
        os.close(given)
    else:
        os.dup2(2, 1)
    sys.stdin = sys.__stdin__ = stream(0, "r")  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = stream(1, "w")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = stream(2, "w")  # type: ignore[misc]
    return keyboard


def _hide_our_frames(ours: int = 30) -> None:
    """A solver may go as deep as in plain Python, whichever limit it sets."""
    get, set_ = sys.getrecursionlimit, sys.setrecursionlimit
    set_(get() + ours)

    def set_limit(limit: int) -> None:
        set_(limit + ours if 0 < limit < 2**31 - ours else limit)
        import_module(f"{__package__}.stack").grow(limit)

    vars(sys).update(getrecursionlimit=lambda: get() - ours, setrecursionlimit=set_limit)
