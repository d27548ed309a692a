"""`aoc bench --python A --python B`: measure each day in several Pythons, and say which days would gain."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...console import duration, note, one_line, paint, safe, say
from ...errors import UsageError
from ...judge.verdicts import cross_check
from ...model import Day, Request, Result, Task
from ...session import Session
from ...workspace import shown, toml_line
from ..speed.pythons import pypy_in_first_line, python_of
from .baseline import MIN_RATIO, change
from .sampling import Contender, Measurement, measure_in_turn
from .tables import LABEL_WIDTH, Row, details, for_log, remarks

LEAST_GAIN_NS = 50_000_000  # a second Python takes about this long to start


def compare_pythons(
    session: Session, tasks: Sequence[Task], request: Request, names: Sequence[str], budget: float, show: bool
) -> list[Row]:
    """Return a row for each task in each Python. If `show`, also print them side by side, and then the advice."""
    requests = [request._replace(python=name) for name in names]
    days: list[list[Row]] = []
    labels: list[str] = []
    advice = []
    for task in _with_a_choice(session, tasks, requests):
        measurements = measure_in_turn(session, [Contender(task, each) for each in requests], budget)
        if not labels:
            labels = _labels(measurements, names)
            if show:
                say(paint(" " * LABEL_WIDTH + "".join(f"  {label:>9}" for label in labels), "dim"))
        measurements = _cross_checked(measurements, labels)
        days.append(_rows(measurements))
        paths = [python_of(session, task.solver, each) for each in requests]
        current = python_of(session, task.solver, request)
        if move := _better_python(measurements, paths, current, labels):
            winner, why = move
            usual = session.usual_python_of(task.solver, request)
            how = _how_to_choose(task.solver, paths[winner], _is_pypy(measurements[winner]), usual)
            advice.append(f"{task.solver.puzzle} {why}. {how}")
        if show:
            say(_line([for_log(row) for row in days[-1]], labels))
    if show:
        say("\n".join(_ending(days, labels, advice)))
    return [row for rows in days for row in rows]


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
    versions = [measured.python or name for measured, name in zip(measurements, names)]
    labels = [
        version if versions.count(version) == 1 else f"{version} ({name})" for version, name in zip(versions, names)
    ]
    return list(map(one_line, labels))


def _cross_checked(measurements: Sequence[Measurement], labels: Sequence[str]) -> list[Measurement]:
    """Compare the answers of the Pythons. One that fails the comparison loses its timings."""
    rivals = [
        measured.result._replace(solver=measured.result.solver._replace(name=label))
        for measured, label in zip(measurements, labels)
    ]
    answered = {part for measured in measurements for part in measured.answered_parts}
    checked = []
    for measured in measurements:
        result = cross_check(measured.result, rivals)
        parts = []
        for part in result.parts:
            if part.status == "unsolved" and part.part in answered:
                part = part._replace(status="wrong", note="another Python answers this part")
            parts.append(part)
        result = result._replace(parts=tuple(parts), chose_python=True)
        checked.append(measured._replace(result=result, timings={} if result.failed else measured.timings))
    return checked


def _rows(measurements: Sequence[Measurement]) -> list[Row]:
    """Return a row for each Python. One that cannot run the day is excused, if another can."""
    fastest = min((measured.total for measured in measurements if measured.timings), default=None)
    rows = []
    for measured in measurements:
        relative = measured.total / max(fastest, 1) if fastest is not None and measured.timings else None
        is_wrong = any(part.status == "wrong" for part in measured.result.parts)
        rows.append(Row(measured, None, relative, is_excused=fastest is not None and not is_wrong))
    return rows


def _line(rows: Sequence[Row], labels: Sequence[str]) -> str:
    line = f"{rows[0].measured.result.puzzle!s:<{LABEL_WIDTH}}"
    for row, label in zip(rows, labels):
        result = row.measured.result
        if row.measured.timings:
            text = duration(row.measured.total)
            style = "green" if row.relative == 1 else ""
        elif result.failed:
            text, style = "failed", "red"
        else:
            text, style = "no answer", "dim"
        cell = f"  {text:>{max(len(label), 9)}}"
        line += paint(cell, style) if style else cell
    ranked = sorted((row.relative, label) for row, label in zip(rows, labels) if row.relative)
    if len(ranked) > 1:
        (_, fastest), (runner_up, _) = ranked[:2]
        line += f"  {runner_up:5.1f}x faster in {fastest}" if runner_up >= MIN_RATIO else "  about the same"
    return line + remarks(rows[0].measured.result._replace(chose_python=False))


def _ending(days: Sequence[Sequence[Row]], labels: Sequence[str], advice: Sequence[str]) -> list[str]:
    lines = []
    complete = [rows for rows in days if all(row.measured.timings for row in rows)]
    if len(complete) > 1:
        totals = [sum(row.measured.total for row in column) for column in zip(*complete)]
        cells = "".join(f"  {duration(total):>{max(len(label), 9)}}" for total, label in zip(totals, labels))
        title = "Total" if len(complete) == len(days) else f"Total of {len(complete)}"
        lines.append(paint(f"{title:<{LABEL_WIDTH}}{cells}", "bold"))
    results: list[Result] = [for_log(row).measured.result for rows in days for row in rows]
    lines += details(results)
    if not advice:
        return [*lines, "", "No day would gain from another Python."]
    return [*lines, "", *map(safe, dict.fromkeys(advice))]


def _better_python(
    measurements: Sequence[Measurement], paths: Sequence[str], current: str, labels: Sequence[str]
) -> tuple[int, str] | None:
    """Return the index of the fastest Python, and the reason, if it clearly beats the one that the day runs in now."""
    is_pypy = [_is_pypy(measured) for measured in measurements]
    if current in paths:
        index = paths.index(current)
    else:  # the day's Python was not measured, so take the first of the same implementation
        is_in_pypy_now = os.path.basename(current).startswith("pypy")
        index = is_pypy.index(is_in_pypy_now) if is_in_pypy_now in is_pypy else 0
    now = measurements[index]
    timings = {at: each.whole for at, each in enumerate(measurements) if each.whole}
    if not timings:
        return None
    winner = min(timings, key=lambda at: measurements[at].total)
    if now.whole is None:
        if current not in paths:  # the Python that failed may only lack a package that the day's own has
            return None
        return winner, f"fails in {labels[index]}, and runs in {labels[winner]}"
    gain = now.total - measurements[winner].total
    if change(now.whole, timings[winner]).verdict != "faster" or gain < LEAST_GAIN_NS:
        return None
    return winner, f"would gain {duration(gain)} in {labels[winner]}"


def _is_pypy(measured: Measurement) -> bool:
    return measured.python.startswith("pypy")


def _how_to_choose(solver: Day, python: str, is_pypy: bool, usual: str) -> str:
    """Return what to change, so that the solver runs in this Python."""
    root = Path(solver.root)
    files = " and ".join(shown(path, root) for path in solver.paths)
    pypy = shutil.which("pypy3", path=os.path.dirname(python))
    if os.path.basename(python).startswith("pypy"):
        pypy = python
    if is_pypy and pypy and solver.kind != "notebook" and " " not in pypy:
        program = os.path.basename(pypy)
        interpreter = f"/usr/bin/env {program}" if shutil.which(program) == pypy else pypy
        return f"Make this the first line of {files}: #!{interpreter}"

    steps = []
    if any(pypy_in_first_line(path) for path in solver.paths):
        steps.append(f"Take the #! line out of {files}.")
        if python == usual and "python" not in solver.settings:
            return steps[0]
    setting = toml_line("python", shown(python, root))
    if "files" not in solver.settings:
        steps.append(f"To run all your days in that Python, put this at the top of aoc.toml: {setting}")
    elif "day" in solver.settings:
        steps.append(f"Add this line to the day's [[solvers]] table in aoc.toml: {setting}")
    else:
        keys = {"files": None, "year": solver.year, "day": solver.day, **solver.settings}
        table = [toml_line(key, value) for key, value in keys.items() if key != "python"]
        steps.append("\n  ".join(["Put this table before the others in aoc.toml:", "[[solvers]]", *table, setting]))
    return " ".join(steps)
