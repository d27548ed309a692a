"""Run a job: make this process look like a new interpreter, hand over to the solver, and end."""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys

from . import advice, current, extensions, files, imports, offline
from .messages import TOP, ChangedFile, Closed, OpenedFile, Prompted, Started, find
from .places import HERE, VIRTUAL, is_library, stamp, within
from .reporter import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .messages import Emit, Job


def install() -> None:
    """Put our patches in place. They come before any library is loaded, since a library keeps what it finds."""
    for module in (f"{TOP}.worker.day", *extensions.expose_features()):  # once, and not in each fork
        __import__(module)
    _patch_standard_library()
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins)
    sys.argv = [""]
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [os.path.join(HERE, "children"), os.environ.get("PYTHONPATH")])
    )


def _patch_standard_library() -> None:
    imports.distrust_pyc_times()
    files.intercept()
    offline.install()


def run_job(job: Job, emit: Emit) -> NoReturn:
    emit(Started(python=f"{sys.implementation.name} {sys.version.split()[0]}"))
    if job.action.prints:
        current.keyboard = os.dup(0)
    else:
        os.dup2(2, 1)
    imports.prepare(job, emit)
    module, _, name = job.action.function.partition(":")
    perform = find(module, name)
    current.export_job()
    data_files = _DataFiles(job)
    files.on_read, files.on_write = data_files.note_read, data_files.note_write
    _open_streams()
    sys.argv = [job.location.path or job.location.module]
    if job.location.folder:
        os.chdir(job.location.folder)

    reporter = Reporter(job, emit)
    try:
        perform(job.action, reporter)
    except BaseException as error:
        reporter.fail(error)

    # A fork must not return into its server's code. So do what a normal exit does for the solver's files and pools.
    atexit._run_exitfuncs()
    files.flush(*(file for file in gc.get_objects() if type(file) in (io.TextIOWrapper, io.BufferedWriter)))
    data_files.report_missing()
    emit(Closed())
    os._exit(0)


def join_parents_job() -> None:
    """Give a Python that the solver has started the solver's view of the input and of the site."""
    extensions.expose_features()
    _patch_standard_library()
    imports.prepare(current.exported_job(), current.emit_from_child)
    if current.needs_rewriting():
        from .rewriting import rewrite_main_module

        rewrite_main_module()


class _DataFiles:
    """Tells the runner which files the solver uses, so that it knows when a result is out of date."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._read: set[str] = set()
        self._sought: set[str] = set()  # in the solver's own folders, and perhaps in vain

    def note_read(self, path: str, use: int) -> None:
        if path == files.STDIN and not self._job.action.prints:
            advice.mention_keyboard()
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


def _open_streams() -> None:
    """Open new standard streams, whose lines never wait in a buffer."""
    sys.stdin = sys.__stdin__ = files.text_stream(0, "r")  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = files.text_stream(1, "w")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = files.text_stream(2, "w")  # type: ignore[misc]
    if os.isatty(0):
        _announce_prompts()


def _announce_prompts() -> None:
    """Have whatever reads the keyboard tell the runner first, so that it stops drawing and stops the clock."""

    def with_mention(read: Callable[..., Any]) -> Any:
        """Wrap a function that waits in silence if it gets no prompt and no size. The day would seem to hang."""

        def mention_and_read(*args: Any) -> Any:
            if all(arg is stdin for arg in args):
                advice.mention_keyboard()
            return read(*args)

        return mention_and_read

    class Stdin(io.TextIOWrapper):
        read = _announced(with_mention(io.TextIOWrapper.read))
        readline = _announced(io.TextIOWrapper.readline)
        __iter__ = with_mention(io.TextIOWrapper.__iter__)

    builtins.input = _announced(with_mention(builtins.input))
    stdin = sys.stdin = Stdin(sys.stdin.buffer, encoding="utf-8")


def _announced(read: Callable[..., Any]) -> Any:
    def announce_and_read(*args: Any) -> Any:
        current.emit(Prompted())
        return read(*args)

    return announce_and_read
