"""`aoc run --profile`: where a day's own time and memory go."""

import marshal
import pstats
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ..console import duration, note
from ..files import writing
from ..model import Result, Task

TOP_FUNCTIONS, TOP_LINES = 10, 5


def show_profiles(run_again: Callable[[Task, str], Result], results: list[Result], output: str | None) -> None:
    """Run each result's task again under each profiler, so that the times in the report stay true."""
    everything = pstats.Stats()
    for result in results:
        if not result.python:  # a fault kept the day from running
            continue
        task = Task(result.solver, result.input, tuple(part.part for part in result.parts))
        time, memory = run_again(task, "time").profiles, run_again(task, "memory").profiles
        if time:
            stats = pstats.Stats()
            for report in time:
                stats.add(_as_stats(report["stats"]))
            everything.add(stats)
            note(f"\nProfile of {task.solver.puzzle} ({task.solver.name}, {task.input.name}); each part parses afresh")
            own = {key: name for report in time for key, name in report["own"].items()}
            note(_time_table(stats.stats, own))  # type: ignore[attr-defined]
        if memory:
            note(_memory_table(max(memory, key=lambda report: report["peak"])))
    if output:
        with writing(Path(output)):
            Path(output).write_bytes(marshal.dumps(everything.stats))  # type: ignore[attr-defined]
        note(f"Wrote {output}, which pstats, snakeviz and tuna open.")


def _as_stats(table: dict[Any, Any]) -> Any:
    """Wrap a profiler's raw table in an object that `pstats.Stats.add` accepts."""
    return SimpleNamespace(stats=table, create_stats=lambda: None)


def _time_table(stats: dict[Any, Any], own: dict[Any, str]) -> str:
    """Return a table of the day's slowest functions. `own` has their names, by their keys in `stats`.

    A function's own time includes the built-ins and libraries that it calls, since the user can change those calls.
    A value of `stats` is (primitive calls, calls, own seconds, cumulative seconds, callers).
    """
    own_time = Counter({key: stats[key][2] for key in own})
    callers_of_own = {caller for key in own for caller in stats[key][4]}
    for key, (*_, callers) in stats.items():
        if key in own or key in callers_of_own:  # its time includes the day's code, which is counted already
            continue
        for caller, (*_, cumulative) in callers.items():
            if caller in own:
                own_time[caller] += cumulative
    lines = [f"  {'own time':>9} {'with calls':>11} {'calls':>10}  function"]
    for key, seconds in own_time.most_common(TOP_FUNCTIONS):
        _, calls, _, cumulative, _ = stats[key]
        lines.append(f"  {duration(seconds * 1e9):>9} {duration(cumulative * 1e9):>11} {calls:>10,}  {own[key]}")
    return "\n".join(lines)


def _memory_table(report: dict[str, Any]) -> str:
    lines = [f"  peak memory {_size(report['peak'])}; at the fullest moment seen:"]
    lines += [f"  {_size(size):>9}  {place[:100]}" for place, size in Counter(report["lines"]).most_common(TOP_LINES)]
    return "\n".join(lines)


def _size(size: int) -> str:
    return f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"
