"""Run a script as `python script.py` would, and tell the runner which files it read."""

from __future__ import annotations

import atexit
import builtins
import io
import os
import sys
from importlib.machinery import SourceFileLoader
from time import perf_counter_ns

from .calling import stopwatch
from .imports import is_library, prepare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .protocol import Debugger, Emit, Job, Meter

MOST_FILES = 200


def run(job: Job, emit: Emit, meter: Meter = stopwatch, debugger: Debugger = None) -> None:
    path = job["path"]
    os.chdir(os.path.dirname(path))
    sys.argv = [os.path.basename(path)]
    prepare(job, emit)
    main = sys.modules["__main__"] = type(sys)("__main__")
    loader = SourceFileLoader("__main__", path)
    vars(main).update(__file__=path, __builtins__=builtins, __loader__=loader, __cached__=None)
    _report_opened_files(emit)
    faults: list[str] = []

    def fail(error: BaseException) -> None:
        from .faults import describe

        faults.append(describe(error, job))
        if debugger:
            debugger(error, faults[-1])

    _report_failed_threads(fail)
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))  # after our own imports, which it must not shadow
    # Registered first, so it runs last: after the script's threads and its own exit handlers.
    atexit.register(lambda: emit(("script", perf_counter_ns() - start, faults[0] if faults else None)))
    start = perf_counter_ns()
    try:
        code = loader.source_to_code(loader.get_data(path), path)
        emit(("title", _title(code)))
        start = perf_counter_ns()
        meter(lambda: exec(code, vars(main)))
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            fail(error)


def _title(code: Any) -> str:
    has_docstring = code.co_names[:1] == ("__doc__",) and isinstance(code.co_consts[0], str)
    return str(code.co_consts[0]).strip().partition("\n")[0].strip() if has_docstring else ""


def _report_failed_threads(fail: Any) -> None:
    """Scripts often run main() in a thread for a deeper stack, and Python exits with 0 when that fails."""
    import threading

    threading.excepthook = lambda args: None if args.exc_type is SystemExit else fail(args.exc_value)


def _report_opened_files(emit: Emit) -> None:
    """An audit hook would see more, but it slows every call of id()."""
    real_open = io.open
    seen: set[str] = set()

    def reporting_open(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        opened = real_open(file, mode, *args, **kwargs)
        if "r" in mode and not isinstance(file, int) and len(seen) < MOST_FILES:
            path = os.path.abspath(os.fsdecode(file))
            if path not in seen and not path.endswith(".py") and not is_library(path):
                seen.add(path)
                emit(("opened", path))
        return opened

    builtins.open = io.open = reporting_open
