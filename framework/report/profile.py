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

TOP = 10


def show_profiles(run_again: Callable[[Task, str], Result], results: list[Result], output: str | None) -> None:
    """Run each result's task again under each profiler, so that the times in the report stay true."""
    everything = pstats.Stats()
    for result in results:
        if not result.python:  # a fault kept it from running
            continue
        task = Task(result.solver, result.input, tuple(part.part for part in result.parts))
        time, memory = run_again(task, "time").profiles, run_again(task, "memory").profiles
        if time:
            stats = pstats.Stats()
            for report in time:
                stats.add(_as_stats(report["stats"]))
            everything.add(stats)
            note(f"\nProfile of {task.solver.puzzle} ({task.solver.name}, {task.input.name}); each part parses afresh")
            note(_time_table(vars(stats)["stats"], {key: name for r in time for key, name in r["own"].items()}))
        if memory:
            note(_memory_table(max(memory, key=lambda report: report["peak"])))
    if output:
        with writing(Path(output)):
            Path(output).write_bytes(marshal.dumps(vars(everything)["stats"]))
        note(f"Wrote {output}, which pstats, snakeviz and tuna open.")


def _as_stats(table: dict[Any, Any]) -> Any:
    return SimpleNamespace(stats=table, create_stats=lambda: None)


def _time_table(stats: dict[Any, Any], own: dict[Any, str]) -> str:
    """A function's own time takes in the built-ins and libraries that it calls, since those are its to change."""
    inside = Counter({key: stats[key][2] for key in own})
    for key, (*_, callers) in stats.items():
        for caller, (*_, cumulative) in callers.items():
            if caller in own and key not in own and not any(key in stats[other][4] for other in own):
                inside[caller] += cumulative
    lines = [f"  {'own time':>9} {'with calls':>11} {'calls':>10}  function"]
    for key, seconds in inside.most_common(TOP):
        lines.append(
            f"  {duration(seconds * 1e9):>9} {duration(stats[key][3] * 1e9):>11} {stats[key][1]:>10,}  {own[key]}"
        )
    return "\n".join(lines)


def _memory_table(report: dict[str, Any]) -> str:
    lines = [f"  peak memory {_size(report['peak'])}; at the fullest moment seen:"]
    lines += [f"  {_size(size):>9}  {place[:100]}" for place, size in Counter(report["lines"]).most_common(TOP // 2)]
    return "\n".join(lines)


def _size(size: int) -> str:
    return f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"
