"""Measurements as text, JSON and Markdown."""

import json
from collections.abc import Callable, Sequence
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

LABEL_WIDTH, COLUMN_WIDTH = 12, 9  # of the column that names the day, and at least of each other column
STYLES = {"slower": "red", "faster": "green", "noise": "dim"}  # by the verdict of a change
NOT_COMPARED = Comparison({}, None)
Show = Callable[[str], None]  # prints the text report, unless another form was asked for


class Row(NamedTuple):
    measured: Measurement
    comparison: Comparison = NOT_COMPARED
    relative: float | None = None  # the total, divided by that of the puzzle's fastest solver if there are several
    is_excused: bool = False  # this Python need not be able to run the day, since another does

    @property
    def is_trouble(self) -> bool:
        return (self.measured.result.failed and not self.is_excused) or self.comparison.regressed

    @property
    def shown(self) -> Result:
        """The result as it may be printed: without its secrets if the log is public."""
        return concealed(self.measured.result) if log_is_public() else self.measured.result


def side_by_side(label: str, cells: Sequence[str], headings: Sequence[str], verdict: str = "") -> str:
    """Return a line of a table that has a column for each commit or Python."""
    columns = "".join(f"  {cell:>{max(len(name), COLUMN_WIDTH)}}" for cell, name in zip(cells, headings))
    return f"{label:<{LABEL_WIDTH}}{columns}  {verdict}".rstrip()


def day_line(result: Result, cells: Sequence[str], headings: Sequence[str], verdict: str) -> str:
    """Return a day's line of such a table. It ends with what sets the result apart."""
    ending = [verdict, paint(remarks_on(result), "dim")]
    return side_by_side(str(result.puzzle), cells, headings, "  ".join(filter(None, ending)))


def time_cell(measured: Measurement) -> str:
    if measured.whole:
        return duration(measured.whole.median)
    return "failed" if measured.result.failed else "no answer"


def details(rows: Sequence[Row]) -> list[str]:
    """Return the report of each row that has failed, for beneath a table."""
    return [line for row in rows if row.shown.failed for line in ("", *result_rows(row.shown))]


def change_text(change: Change) -> str:
    return paint(change.description, STYLES[change.verdict])


def as_text(rows: list[Row]) -> str:
    """Return the timings of one puzzle's solvers, and their ranking if there are several."""
    lines = []
    for row in rows:
        lines += _timing_lines(row) if row.measured.timings else result_rows(row.shown)
    if len(ranked := [row for row in rows if row.relative]) > 1:
        lines += _ranking_lines(ranked)
    return "\n".join(lines)


def _timing_lines(row: Row) -> list[str]:
    measured, comparison = row.measured, row.comparison
    lines = [heading(row.shown), paint(f"{'median':>18}{'min':>10}{'spread':>9}{'samples':>9}", "dim")]
    verdicts = {f"part{part.part}": verdict_text(part) for part in row.shown.parts}
    for step, timing in measured.timings.items():
        median, spread = duration(timing.median), f"{symbol('±')}{timing.spread:.1%}"
        name = "both" if step == "part1" and measured.together else STEPS[step]
        line = f"  {name:<6}{median:>10}{duration(timing.min):>10}{spread:>9}{timing.samples:>9}"
        if change := comparison.changes.get(step):
            line += f"  {change_text(change)} (was {duration(change.before)})"
        if step in verdicts:
            line += f"  {verdicts[step]}"
        lines.append(line)
    if comparison.caveat:
        lines.append(paint(f"  Not comparable: {one_line(comparison.caveat)}.", "yellow"))
    return lines


def _ranking_lines(ranked: list[Row]) -> list[str]:
    width = max(len(row.shown.solver.name) for row in ranked) + 2
    headings = "".join(f"{name:>10}" for name in (*STEPS.values(), "total"))
    lines = [paint(f"  {'rank':<{width + 3}}{headings}", "dim")]
    for rank, row in enumerate(ranked, 1):
        measured = row.measured
        medians = [duration(measured.timings[step].median) if step in measured.timings else "-" for step in STEPS]
        if measured.together:
            medians[-1] = "(in 1)"
        cells = "".join(f"{cell:>10}" for cell in (*medians, duration(measured.total)))
        lines.append(f"  {rank}. {one_line(row.shown.solver.name):<{width}}{cells}  {row.relative:.2f}x")
    return lines


def as_json(rows: list[Row]) -> str:
    return json.dumps({"machine": machine(), "floor_ns": FLOOR_NS, "results": [_fields(row) for row in rows]})


def _fields(row: Row) -> dict[str, object]:
    changes = {step: change._asdict() for step, change in row.comparison.changes.items()}
    return result_fields(row.shown) | {
        "python": row.measured.result.python,
        "parts": [part_fields(part) | {"ns": None} for part in row.shown.parts],
        "timings": {step: timing._asdict() for step, timing in row.measured.timings.items()},
        "relative": row.relative,
        "changes": None if row.comparison is NOT_COMPARED else changes,
        "caveat": row.comparison.caveat,
    }


def as_markdown(rows: list[Row], commit: str | None) -> str:
    """Return a table for a public README, with the change since any `commit`. It names no account and no answer."""
    one_row_per_puzzle = len({row.shown.puzzle for row in rows}) == len(rows)
    table = [_table_row(row, commit, in_total=one_row_per_puzzle) for row in rows]
    return "\n".join([*markdown_table(table), *footnote(table)]).replace("µ", symbol("µ"))


def _table_row(row: Row, commit: str | None, in_total: bool) -> TableRow:
    result = row.shown
    example = f" ({result.input.name})" if result.input.kind == "example" else ""
    cells = {"Day": f"{result.puzzle}{example}", "Title": result.title or "", "Solver": solver_name(result.solver)}
    if commit is not None:
        total = row.comparison.changes.get("total")
        change = f"{total.description} (was {duration(total.before)})" if total else row.comparison.caveat
        cells[f"Against {markdown_text(commit)}"] = change or ""
    summary = summarize([record_of(row.measured)], row.measured.result.solver)
    return TableRow({head: markdown_text(cell) for head, cell in cells.items()}, summary, in_total, result.failed)
