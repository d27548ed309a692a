"""Measurements as text, JSON and Markdown."""

import json
from typing import NamedTuple

from ...console import duration, one_line, paint, symbol
from ...report.document import part_fields, result_fields
from ...report.terminal import heading, solver_name, verdict
from ...report.terminal import rows as result_rows
from .baseline import FLOOR_NS, Change, Comparison, machine, record_of
from .sampling import Measurement
from .summary import STEPS, Line, footnote, markdown_table, markdown_text, summarize


class Row(NamedTuple):
    measured: Measurement
    comparison: Comparison | None
    relative: float | None  # its total over that of the puzzle's fastest solver, where there are several


def as_text(rows: list[Row]) -> str:
    """One puzzle's rows."""
    lines = []
    for measured, comparison, _ in rows:
        if not measured.timings:
            lines += result_rows(measured.result)
            continue
        lines += [heading(measured.result), paint(f"{'median':>18}{'min':>10}{'spread':>9}{'samples':>9}", "dim")]
        verdicts = {f"part{part.part}": verdict(part) for part in measured.result.parts}
        for step, t in measured.timings.items():
            change = comparison.changes.get(step) if comparison else None
            spread = f"{symbol('±')}{t.spread:.1%}"
            cells = f"  {STEPS[step]:<6}{duration(t.median):>10}{duration(t.min):>10}{spread:>9}{t.samples:>9}"
            lines.append("  ".join(filter(None, [cells, change and _change_text(change), verdicts.get(step)])))
        if comparison and comparison.caveat:
            lines.append(paint(f"  Not comparable: {one_line(comparison.caveat)}.", "yellow"))
    if ranked := [row for row in rows if row.relative]:
        wide = max(len(row.measured.result.solver.name) for row in ranked) + 2
        lines.append(paint(f"  {'rank':<{wide + 3}}" + "".join(f"{h:>10}" for h in (*STEPS.values(), "total")), "dim"))
        for rank, (measured, _, relative) in enumerate(ranked, 1):
            cells = "".join(f"{cell:>10}" for cell in _medians(measured))
            lines.append(f"  {rank}. {one_line(measured.result.solver.name):<{wide}}{cells}  {relative:.2f}x")
    return "\n".join(lines)


def _change_text(change: Change) -> str:
    style = {"slower": "red", "faster": "green", "noise": "dim"}[change.verdict]
    return paint(f"{change.ratio - 1:+7.1%} {change.verdict:<6} (was {duration(change.before)})", style)


def _medians(measured: Measurement) -> list[str]:
    steps = [duration(measured.timings[step].median) if step in measured.timings else "-" for step in STEPS]
    return [*steps, duration(measured.total) if measured.timings else "failed" if measured.result.failed else "-"]


def floor_note() -> str:
    return f"Each sample is a first call in a new process. Differences under {duration(FLOOR_NS)} mean nothing."


def as_json(rows: list[Row]) -> str:
    results = [
        result_fields(measured.result)
        | {
            "python": measured.python,
            "parts": [part_fields(part) | {"ns": None} for part in measured.result.parts],
            "timings": {step: timing._asdict() for step, timing in measured.timings.items()},
            "relative": relative,
            "changes": {step: change._asdict() for step, change in comparison.changes.items()} if comparison else None,
            "caveat": comparison.caveat if comparison else None,
        }
        for measured, comparison, relative in rows
    ]
    return json.dumps({"machine": machine(), "floor_ns": FLOOR_NS, "results": results})


def as_markdown(rows: list[Row]) -> str:
    """For a public README, so it names no account and no answer."""
    lines = [_line(row.measured) for row in rows]
    table = markdown_table(lines, total=len({row.measured.result.puzzle for row in rows}) == len(rows))
    method = footnote([machine()], (row.measured.python for row in rows))
    return "\n".join([*table, "", method]).replace("µ", symbol("µ"))


def _line(measured: Measurement) -> Line:
    result = measured.result
    example = f" ({result.input.name})" if result.input.kind == "example" else ""
    cells = {"Day": f"{result.puzzle}{example}", "Title": result.title or "", "Solver": solver_name(result.solver)}
    summary = summarize([record_of(measured)], result.solver)
    return Line({head: markdown_text(cell) for head, cell in cells.items()}, summary, failed=result.failed)
