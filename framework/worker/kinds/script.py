"""Run a file, or a notebook's cells, as `python script.py` would."""

from __future__ import annotations

import atexit
import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from time import perf_counter_ns

from .. import current, imports
from ..places import contents
from ..provenance import Provenance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

    from ..protocol import Job
    from ..steps import Steps

ANNOTATIONS = 0x1000000  # the flag of `from __future__ import annotations`, which holds for later cells too
READS_ARGUMENTS = (b"argv", b"argparse", b"click", b"typer", b"docopt", b"fire.Fire")
DISTINCTIVE = 5  # a shorter input may stand in the code by chance


def run(steps: Steps) -> None:
    job = steps.job
    by_argument = job["arguments"].get("by_argument", False)
    sys.argv = [os.path.basename(job["path"])]
    if by_argument:
        sys.argv.append(current.input_file())
    main = vars(sys.modules["__main__"])
    main.update(__file__=job["path"], __loader__=SourceFileLoader("__main__", job["path"]), __cached__=None)
    provenance = Provenance(by_argument)
    faults: list[str] = []

    def fail(error: BaseException) -> None:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            faults.append(steps.explain(error))

    def execute() -> None:
        for code in codes:
            exec(code, main)

    _report_failed_threads(fail)
    start = perf_counter_ns()
    try:
        codes = list(_compiled(job, main))
        steps.title(codes[0].co_consts[0] if codes and codes[0].co_names[:1] == ("__doc__",) else "")
        if _has_input_written_in(codes, job):
            provenance.input_was_read()
        start = perf_counter_ns()
        steps.meter(execute)
    except BaseException as error:
        fail(error)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    ns = perf_counter_ns() - start
    provenance.report()
    if not provenance.has_read_input() and not by_argument and _reads_arguments():
        steps.emit(("again", {"by_argument": True}))
    steps.emit(("printed", ns, faults[0] if faults else None))


def _compiled(job: Job, main: dict[str, Any]) -> Iterator[CodeType]:
    imports.note_source(job["path"])
    if "cells" not in job:
        source = contents(job["path"])
        if job.get("module") and any(line.lstrip().startswith(b"from .") for line in source.split(b"\n")):
            main["__package__"] = job["module"].rpartition(".")[0]  # as under `python -m`
        yield compile(source, job["path"], "exec", dont_inherit=True)
        return
    main["display"], flags = print, 0
    for name, text in job["cells"]:
        import_module("linecache").cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        yield (code := compile(text, name, "exec", flags, dont_inherit=True))
        flags |= code.co_flags & ANNOTATIONS


def _has_input_written_in(codes: list[CodeType], job: Job) -> bool:
    """Some inputs are a word or a number, which the owner has pasted into the code."""

    def constants(values: Any) -> Iterator[str]:
        for value in values:
            if isinstance(value, (str, int)):
                yield from str(value).split() if not isinstance(value, int) or abs(value) < 10**30 else ()
            elif isinstance(value, tuple) or hasattr(value, "co_consts"):
                yield from constants(getattr(value, "co_consts", value))

    if len(job["text"]) < DISTINCTIVE and not job.get("kept"):
        return False
    written = f" {' '.join(constants(codes))} "
    return len(job["text"]) < 4 * len(written) and f" {' '.join(job['text'].split())} " in written


def _reads_arguments() -> bool:
    return any(sign in source for source in map(contents, imports.sources) for sign in READS_ARGUMENTS)


def _report_failed_threads(fail: Callable[[BaseException], None]) -> None:
    """Scripts often run main() in a thread for a deeper stack, and Python exits with 0 when that fails."""

    def hook(args: Any) -> None:
        if args.exc_type is not SystemExit:
            fail(args.exc_value)

    if "threading" in sys.modules or sys.implementation.name != "cpython":
        vars(import_module("threading"))["excepthook"] = hook
    else:  # it is slow to import, and takes its hook from here
        vars(import_module("_thread"))["_excepthook"] = hook
