"""Measurements as text, JSON and Markdown."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ...console import duration, log_is_public, one_line, paint, symbol
from ...model import Result
from ...report.document import part_fields, result_fields
from ...report.public_log import concealed
from ...report.terminal import heading, remarks_on, solver_name, verdict_text
from ...report.terminal import rows as result_rows
from .baseline import FLOOR_NS, Change, Comparison, machine, record_of
from .sampling import Measurement
from .summary import STEPS, TableRow, footnote, markdown_table, markdown_text, summarize

LABEL_WIDTH = 12  # of a table's first column, which names the day
STYLES = {"slower": "red", "faster": "green", "noise": "dim"}  # by the verdict of a change


class Row(NamedTuple):
    measured: Measurement
    comparison: Comparison | None
    relative: float | None  # the total, divided by that of the puzzle's fastest solver if there are several
    is_excused: bool = False  # this Python need not be able to run the day, since another does

    @property
    def is_trouble(self) -> bool:
        has_failed = self.measured.result.failed and not self.is_excused
        return has_failed or (self.comparison is not None and self.comparison.regressed)


def for_log(row: Row) -> Row:
    """Return the row as it may be printed: without its secrets if the log is public."""
    if not log_is_public():
        return row
    return row._replace(measured=row.measured._replace(result=concealed(row.measured.result)))


def remarks(result: Result) -> str:
    """Return the end of a table's line, which says what sets this result apart."""
    found = remarks_on(result)
    return f"  {paint(found, 'dim')}" if found else ""


def details(results: Iterable[Result]) -> list[str]:
    """Return the report of each result that has failed, for beneath a table."""
    return [line for result in results if result.failed for line in ("", *result_rows(result))]


def as_text(rows: list[Row]) -> str:
    """Return the timings of one puzzle's solvers, and their ranking if there are several."""
    lines = []
    for measured, comparison, *_ in rows:
        lines += _timing_lines(measured, comparison) if measured.timings else result_rows(measured.result)
    if len(ranked := [row for row in rows if row.relative]) > 1:
        lines += _ranking_lines(ranked)
    return "\n".join(lines)


def _timing_lines(measured: Measurement, comparison: Comparison | None) -> list[str]:
    lines = [heading(measured.result), paint(f"{'median':>18}{'min':>10}{'spread':>9}{'samples':>9}", "dim")]
    verdicts = {f"part{part.part}": verdict_text(part) for part in measured.result.parts}
    for step, timing in measured.timings.items():
        median, spread = duration(timing.median), f"{symbol('±')}{timing.spread:.1%}"
        name = "both" if step == "part1" and measured.together else STEPS[step]
        line = f"  {name:<6}{median:>10}{duration(timing.min):>10}{spread:>9}{timing.samples:>9}"
        if comparison and step in comparison.changes:
            line += f"  {_change_text(comparison.changes[step])}"
        if step in verdicts:
            line += f"  {verdicts[step]}"
        lines.append(line)
    if comparison and comparison.caveat:
        lines.append(paint(f"  Not comparable: {one_line(comparison.caveat)}.", "yellow"))
    return lines


def _ranking_lines(ranked: list[Row]) -> list[str]:
    width = max(len(row.measured.result.solver.name) for row in ranked) + 2
    headings = "".join(f"{name:>10}" for name in (*STEPS.values(), "total"))
    lines = [paint(f"  {'rank':<{width + 3}}{headings}", "dim")]
    for rank, (measured, _, relative, _) in enumerate(ranked, 1):
        medians = [duration(measured.timings[step].median) if step in measured.timings else "-" for step in STEPS]
        if measured.together:
            medians[-1] = "(in 1)"
        cells = "".join(f"{cell:>10}" for cell in (*medians, duration(measured.total)))
        lines.append(f"  {rank}. {one_line(measured.result.solver.name):<{width}}{cells}  {relative:.2f}x")
    return lines


def _change_text(change: Change) -> str:
    text = f"{change.ratio - 1:+7.1%} {change.verdict:<6} (was {duration(change.before)})"
    return paint(text, STYLES[change.verdict])


def floor_note() -> str:
    return f"Each sample is a first call in a new process. Differences under {duration(FLOOR_NS)} are noise."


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
        for measured, comparison, relative, _ in rows
    ]
    return json.dumps({"machine": machine(), "floor_ns": FLOOR_NS, "results": results})


def as_markdown(rows: list[Row], commit: str | None) -> str:
    """Return a table for a public README, with the change since any `commit`. It names no account and no answer."""
    one_row_per_puzzle = len({row.measured.result.puzzle for row in rows}) == len(rows)
    table = markdown_table([_table_row(row, commit) for row in rows], total=one_row_per_puzzle)
    method = footnote([machine()], (row.measured.python for row in rows))
    return "\n".join([*table, "", method]).replace("µ", symbol("µ"))


def _table_row(row: Row, commit: str | None) -> TableRow:
    measured, result = row.measured, row.measured.result
    example = f" ({result.input.name})" if result.input.kind == "example" else ""
    cells = {"Day": f"{result.puzzle}{example}", "Title": result.title or "", "Solver": solver_name(result.solver)}
    if commit is not None:
        cells[f"Against {markdown_text(commit)}"] = _whole_change(row.comparison)
    summary = summarize([record_of(measured)], result.solver)
    return TableRow({head: markdown_text(cell) for head, cell in cells.items()}, summary, failed=result.failed)


def _whole_change(comparison: Comparison | None) -> str:
    if comparison is None:
        return ""
    if total := comparison.changes.get("total"):
        return f"{total.description} (was {duration(total.before)})"
    return comparison.caveat or ""
