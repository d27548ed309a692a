"""Meters that say where a day's time and memory go. Each distorts the other, so they run in separate workers."""

from __future__ import annotations

import cProfile
import linecache
import sys
import tracemalloc
from collections import Counter
from typing import TYPE_CHECKING, Any, Callable

from .places import is_own, shorten
from .steps import stopwatch

if TYPE_CHECKING:
    from .protocol import Emit, Job, Meter

STACK_DEPTH = 6
GROWTH = 1.1  # a snapshot costs as much as the heap is large, so take one only when it has grown by this much


def profiler(job: Job, emit: Emit) -> Meter:
    measure = _time if job["profile"] == "time" else _memory
    return lambda work: measure(work, job, emit)


def _time(work: Callable[[], Any], job: Job, emit: Emit) -> tuple[Any, int]:
    profile = cProfile.Profile()
    try:
        return stopwatch(lambda: profile.runcall(work))
    finally:
        profile.create_stats()
        own = {key: shorten(f"{key[2]}  {key[0]}:{key[1]}", job) for key in profile.stats if is_own(key[0], job)}
        emit(("profile", {"stats": profile.stats, "own": own}))


def _memory(work: Callable[[], Any], job: Job, emit: Emit) -> tuple[Any, int]:
    """Look at the heap whenever a function returns, while its locals are still alive, and keep the fullest view."""
    lines: Counter[tuple[str, int]] = Counter()
    fullest = peak = 0

    def look(frame: Any, event: str, arg: object) -> Any:
        nonlocal lines, fullest, peak
        frame.f_trace_lines = False
        if event == "return" and (now := tracemalloc.get_traced_memory())[0] > fullest * GROWTH:
            fullest, peak = now[0], max(peak, now[1])
            lines = _own_lines(job)
            tracemalloc.reset_peak()  # the snapshot is not the day's memory
        return look

    tracemalloc.start(STACK_DEPTH)
    sys.settrace(look)
    try:
        return stopwatch(work)
    finally:
        sys.settrace(None)
        peak = max(peak, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        places = {
            shorten(f"{file}:{line}  {linecache.getline(file, line).strip()}", job): size
            for (file, line), size in lines.items()
        }
        emit(("profile", {"peak": peak, "lines": places}))


def _own_lines(job: Job) -> Counter[tuple[str, int]]:
    """Live bytes by the last line of the day's own that led to them."""
    lines: Counter[tuple[str, int]] = Counter()
    for stat in tracemalloc.take_snapshot().statistics("traceback"):
        for frame in reversed(stat.traceback):
            if frame.filename == __file__:
                break
            if is_own(frame.filename, job):
                lines[frame.filename, frame.lineno] += stat.size
                break
    return lines
