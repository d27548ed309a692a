"""Run a solver under cProfile or tracemalloc. Both are slow, so neither is used for the run that is reported."""

from __future__ import annotations

import cProfile
import linecache
import sys
from collections import Counter
from typing import TYPE_CHECKING, Any, Callable

from ....worker.places import is_own, is_workers, shorten
from . import Profiled

if sys.implementation.name == "cpython":
    import tracemalloc

if TYPE_CHECKING:
    from ....worker.messages import Emit, Location

STACK_DEPTH = 6
GROWTH = 1.1  # a snapshot costs as much as the heap is large, so take one only when it has grown by this much


def profile(kind: str, location: Location, emit: Emit, function: Callable[[], None]) -> None:
    """Call the function under the profiler of this kind, and send the runner its report, even after a failure."""
    if kind == "memory" and sys.implementation.name != "cpython":
        return
    profiler = _CallProfiler() if kind == "calls" else _MemoryProfiler(location)
    profiler.enable()
    try:
        function()
    finally:
        profiler.disable()
        emit(Profiled(report=profiler.report()))


class _CallProfiler(cProfile.Profile):
    def report(self) -> dict[str, Any]:
        self.create_stats()
        return {"stats": self.stats}


class _MemoryProfiler:
    """Looks at the heap whenever a function returns, while its locals are still alive, and keeps the fullest view."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._lines: Counter[tuple[str, int]] = Counter()
        self._fullest = self._peak = 0

    def enable(self) -> None:
        tracemalloc.start(STACK_DEPTH)
        sys.settrace(self._trace)

    def disable(self) -> None:
        sys.settrace(None)
        self._peak = max(self._peak, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()

    def _trace(self, frame: Any, event: str, arg: object) -> Any:
        if is_workers(frame.f_code.co_filename):
            return None
        frame.f_trace_lines = False
        if event == "return":
            size, peak = tracemalloc.get_traced_memory()
            if size > self._fullest * GROWTH:
                self._fullest, self._peak = size, max(self._peak, peak)
                self._lines = self._live_bytes()
                tracemalloc.reset_peak()  # the snapshot is not the day's memory
        return self._trace

    def _live_bytes(self) -> Counter[tuple[str, int]]:
        """Return the live bytes, by the last line of the day's own code that led to them."""
        lines: Counter[tuple[str, int]] = Counter()
        for statistic in tracemalloc.take_snapshot().statistics("traceback"):
            for frame in reversed(statistic.traceback):
                if frame.filename == __file__:
                    break
                if frame.lineno and is_own(frame.filename, self._location):
                    lines[frame.filename, frame.lineno] += statistic.size
                    break
        return lines

    def report(self) -> dict[str, Any]:
        places = {
            shorten(f"{file}:{line}  {linecache.getline(file, line).strip()}", self._location): size
            for (file, line), size in self._lines.items()
        }
        return {"peak": self._peak, "lines": places}
