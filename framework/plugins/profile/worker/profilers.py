"""Run a solver under cProfile or tracemalloc. Both are slow, so neither is used for the run that is reported."""

from __future__ import annotations

import cProfile
import linecache
import sys
from collections import Counter
from typing import Any, Callable

from ....worker import current
from ....worker.places import is_own, is_workers, shorten
from . import Profiled

if sys.implementation.name == "cpython":
    import tracemalloc

STACK_DEPTH = 6
GROWTH = 1.1  # a snapshot costs as much as the heap is large, so take one only when it has grown by this much


def count_calls(function: Callable[[], None]) -> None:
    """Call the function under cProfile, and send the runner the report, even after a failure."""
    profiler = cProfile.Profile()
    try:
        profiler.runcall(function)
    finally:
        profiler.create_stats()
        current.emit(Profiled(report={"stats": profiler.stats}))


def trace_memory(function: Callable[[], None]) -> None:
    """Call the function under tracemalloc, and send the runner the report, even after a failure.

    This looks at the heap whenever a function returns, while its locals are still alive, and keeps the fullest view.
    """
    lines: Counter[tuple[str, int]] = Counter()
    fullest = peak = 0

    def trace(frame: Any, event: str, arg: object) -> Any:
        nonlocal lines, fullest, peak
        if is_workers(frame.f_code.co_filename):
            return None
        frame.f_trace_lines = False
        if event == "return":
            size, recent_peak = tracemalloc.get_traced_memory()
            if size > fullest * GROWTH:
                fullest, peak, lines = size, max(peak, recent_peak), _live_bytes()
                tracemalloc.reset_peak()  # the snapshot is not the day's memory
        return trace

    tracemalloc.start(STACK_DEPTH)
    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(None)
        peak = max(peak, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        places = [(_line_text(*place), size) for place, size in lines.most_common()]
        current.emit(Profiled(report={"peak": peak, "lines": places}))


def _live_bytes() -> Counter[tuple[str, int]]:
    """Return the live bytes, by the last line of the day's own code that led to them."""
    lines: Counter[tuple[str, int]] = Counter()
    for statistic in tracemalloc.take_snapshot().statistics("traceback"):
        for frame in reversed(statistic.traceback):
            if frame.filename == __file__:
                break
            if frame.lineno and is_own(frame.filename, current.job.location):
                lines[frame.filename, frame.lineno] += statistic.size
                break
    return lines


def _line_text(path: str, line: int) -> str:
    return shorten(f"{path}:{line}  {linecache.getline(path, line).strip()}", current.job.location)
