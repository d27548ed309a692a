"""`aoc bench --python A --python B`: measure each day in several Pythons, and say which days would gain."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...console import duration, note, one_line, paint, safe
from ...errors import UsageError
from ...model import Day, Request, Task
from ...session import Session
from ...workspace import shown
from ..speed.pythons import python_of
from .baseline import MIN_RATIO, change
from .sampling import Measurement, checked_against, measure_in_turn
from .tables import Row, Show, day_line, details, side_by_side, time_cell

LEAST_GAIN_NS = 50_000_000  # a second Python takes about this long to start


def compare_pythons(
    session: Session, tasks: Sequence[Task], request: Request, names: Sequence[str], budget: float, show: Show
) -> list[Row]:
    """Return a row for each task in each Python. Show them side by side, and then the advice."""
    requests = [request._replace(python=name) for name in names]
    days: list[list[Row]] = []
    labels: list[str] = []
    advice = []
    for task in _with_a_choice(session, tasks, requests):
        measurements = measure_in_turn(session, [(task, each) for each in requests], budget)
        if not labels:
            labels = _labels(measurements, names)
            show(paint(side_by_side("", labels, labels), "dim"))
        measurements = _cross_checked(measurements, labels)
        days.append(_rows(measurements))
        show(_line(days[-1], labels))
        paths = [python_of(session, task.solver, each) for each in requests]
        if move := _advice(measurements, paths, python_of(session, task.solver, request), labels):
            advice.append(safe(move))
    rows = [row for rows in days for row in rows]
    ending = dict.fromkeys(advice or ["No day would gain from another Python."])
    show("\n".join([*_total(days, labels), *details(rows), "", *ending]))
    return rows


def _with_a_choice(session: Session, tasks: Sequence[Task], requests: Sequence[Request]) -> list[Task]:
    """Return the tasks that --python applies to."""
    kept = []
    for task in tasks:
        paths = {python_of(session, task.solver, request) for request in requests}
        if len(paths) > 1 and task.solver.kind != "command":
            kept.append(task)
    if not kept:
        raise UsageError(
            "There is nothing to compare. Give --python two different Pythons, and select days of your own. "
            "--python does not apply to a shipped day, a plugin's day or a `command` in aoc.toml."
        )
    if left_out := sorted({task.solver.puzzle for task in tasks if task not in kept}):
        note(f"Left out, since --python does not apply: {', '.join(map(str, left_out))}.")
    return kept


def _labels(measurements: Sequence[Measurement], names: Sequence[str]) -> list[str]:
    """Return each Python's name and version, and also what the user called it if that leaves two alike."""
    versions = [measured.result.python or name for measured, name in zip(measurements, names)]
    labels = [
        version if versions.count(version) == 1 else f"{version} ({name})" for version, name in zip(versions, names)
    ]
    return list(map(one_line, labels))


def _cross_checked(measurements: Sequence[Measurement], labels: Sequence[str]) -> list[Measurement]:
    """Compare the answers of the Pythons. One that fails the comparison loses its timings."""
    checked = []
    for measured in measurements:
        result = measured.result._replace(chose_python=True)
        for rival, label in zip(measurements, labels):
            result = checked_against(result, rival.result, label)
        checked.append(measured.judged(result))
    return checked


def _rows(measurements: Sequence[Measurement]) -> list[Row]:
    """Return a row for each Python. One that cannot run the day is excused, if another can."""
    fastest = min((measured.total for measured in measurements if measured.timings), default=None)
    rows = []
    for measured in measurements:
        relative = measured.total / max(fastest, 1) if fastest is not None and measured.timings else None
        is_wrong = any(part.status == "wrong" for part in measured.result.parts)
        rows.append(Row(measured, relative=relative, is_excused=fastest is not None and not is_wrong))
    return rows


def _line(rows: Sequence[Row], labels: Sequence[str]) -> str:
    ranked = sorted((row.relative, label) for row, label in zip(rows, labels) if row.relative)
    verdict = ""
    if len(ranked) > 1:
        (_, fastest), (runner_up, _) = ranked[:2]
        verdict = f"{runner_up:5.1f}x faster in {fastest}" if runner_up >= MIN_RATIO else "about the same"
    cells = [time_cell(row.measured) for row in rows]
    return day_line(rows[0].shown._replace(chose_python=False), cells, labels, verdict)


def _total(days: Sequence[Sequence[Row]], labels: Sequence[str]) -> list[str]:
    complete = [rows for rows in days if all(row.measured.whole for row in rows)]
    if len(complete) < 2:
        return []
    cells = [duration(sum(row.measured.total for row in column)) for column in zip(*complete)]
    label = "Total" if len(complete) == len(days) else f"Total of {len(complete)}"
    return [paint(side_by_side(label, cells, labels), "bold")]


def _advice(measurements: Sequence[Measurement], paths: Sequence[str], current: str, labels: Sequence[str]) -> str:
    """Return how to move the day, if some Python clearly beats its `current` one."""
    is_pypy = [measured.result.python.startswith("pypy") for measured in measurements]
    is_in_pypy_now = os.path.basename(current).startswith("pypy")
    if current in paths:
        now = measurements[paths.index(current)]
    else:  # the day's Python was not measured, so take the first of the same implementation
        now = measurements[is_pypy.index(is_in_pypy_now) if is_in_pypy_now in is_pypy else 0]
    best = min((each for each in measurements if each.whole), key=lambda each: each.total, default=now)
    gain, winner = now.total - best.total, measurements.index(best)
    if not (now.whole and best.whole) or gain < LEAST_GAIN_NS or change(now.whole, best.whole).verdict != "faster":
        return ""
    how = _how_to_choose(now.result.solver, paths[winner], is_pypy[winner])
    return f"{now.result.puzzle} would gain {duration(gain)} in {labels[winner]}. {how}"


def _how_to_choose(solver: Day, python: str, is_pypy: bool) -> str:
    """Return what to change, so that the solver runs in this Python."""
    root = Path(solver.root)
    files = " and ".join(shown(path, root) for path in solver.paths)
    pypy = python if os.path.basename(python).startswith("pypy") else shutil.which("pypy3", path=Path(python).parent)
    if is_pypy and pypy and solver.kind != "notebook" and " " not in pypy:
        program = os.path.basename(pypy)
        interpreter = f"/usr/bin/env {program}" if shutil.which(program) == pypy else pypy
        return f"Make this the first line of {files}: #!{interpreter}"
    return f"Take any #! line out of {files}, and see that `python` in aoc.toml gives the day {shown(python, root)}."
