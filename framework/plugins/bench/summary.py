"""What a baseline says of each solver, and the Markdown table that shows it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ...console import count, duration, one_line
from ...model import Day
from ...puzzle import Puzzle
from ...session import Session
from .baseline import Record, load

STEPS = {"parse": "parse", "part1": "part 1", "part2": "part 2"}


class Summary(NamedTuple):
    """One solver's times, as a table or a chart shows them."""

    steps: dict[str, int]  # medians in ns: parse, part1, part2
    caveats: list[str]  # how the measurement falls short of the whole day on a real input
    machines: set[str]
    pythons: set[str]
    together: bool  # the time of part 1 is that of both parts

    @property
    def total(self) -> int:
        return sum(self.steps.values())

    @property
    def by_step(self) -> dict[str, int]:
        """Return the times that belong to a single step."""
        return {step: ns for step, ns in self.steps.items() if step == "parse" or not self.together}


class TableRow(NamedTuple):
    cells: Mapping[str, str]  # Markdown, by the heading of its column
    summary: Summary | None
    in_total: bool = True
    failed: bool = False


def saved_records(name: str, session: Session) -> list[Record]:
    """Load a baseline. A version 1 record does not say whose it is, so it counts only if one solver has its name."""
    records, found = [], session.solvers()
    for record in load(name, session.workspace):
        namesakes = [day for day in found.get(Puzzle(record.year, record.day), ()) if day.name == record.solver]
        if not record.origin and len({day.path for day in namesakes}) == 1:
            record = record._replace(origin=namesakes[0].origin)
        records.append(record)
    return records


def summarize(records: Iterable[Record], solver: Day) -> Summary | None:
    """Summarize the solver's newest record of the real input, or else of a file, or else the sum of its examples."""
    wanted = (*solver.puzzle, solver.name, solver.origin)
    own = [record for record in records if (record.year, record.day, record.solver, record.origin) == wanted]
    own.sort(key=lambda record: not record.named_file)  # the real input comes last, and so replaces a named file
    newest = {record.input: record for record in own if record.timings}
    chosen = [newest["input"]] if "input" in newest else list(newest.values())
    if not chosen:
        return None
    steps: Counter[str] = Counter()
    for record in chosen:
        steps.update({step: timing.median for step, timing in record.timings.items()})
    caveats = []
    if "input" not in newest:
        caveats.append("example" if len(chosen) == 1 else count(len(chosen), "example"))
    elif chosen[0].named_file:
        caveats.append("another input")
    timed = [part for part in solver.puzzle.parts if f"part{part}" in steps]
    together = any(record.together for record in chosen)
    if not timed:
        caveats.append("parse only")
    elif len(timed) < len(solver.puzzle.parts) and not together:
        caveats.append(f"part {timed[0]} only")
    machines, pythons = {record.machine for record in chosen}, {record.python for record in chosen}
    return Summary(dict(sorted(steps.items())), caveats, machines, pythons, together)


def markdown_table(rows: Sequence[TableRow]) -> list[str]:
    """Return the lines of a table that has no empty column. The total counts only whole days."""
    summaries = [row.summary for row in rows if row.summary]
    steps = [step for step in STEPS if any(step in summary.by_step for summary in summaries)]
    if len({python for summary in summaries for python in summary.pythons} - {""}) > 1:
        rows = [row._replace(cells={**row.cells, "Python": _pythons_of(row)}) for row in rows]
    headings = [heading for heading in rows[0].cells if any(row.cells[heading] for row in rows)] if rows else []
    time_headings = []
    if any(row.summary or row.failed for row in rows):
        time_headings = [STEPS[step].capitalize() for step in steps] + ["Total"]

    table = [headings + time_headings, ["---"] * len(headings) + ["--:"] * len(time_headings)]
    for row in rows:
        times = _time_cells(row, steps) if time_headings else []
        table.append([row.cells[heading] for heading in headings] + times)
    counted = [row.summary for row in rows if row.in_total]
    whole_days = [summary.total for summary in counted if summary and not summary.caveats]
    if len(whole_days) > 1:
        label = "**Total**" if len(whole_days) == len(counted) else f"**Total of {len(whole_days)}**"
        blanks = [""] * (len(table[0]) - 2)
        table.append([label, *blanks, f"**{markdown_time(sum(whole_days))}**"])
    return [f"| {' | '.join(cells)} |" for cells in table]


def _pythons_of(row: TableRow) -> str:
    return markdown_text(", ".join(sorted(row.summary.pythons))) if row.summary else ""


def _time_cells(row: TableRow, steps: list[str]) -> list[str]:
    if row.summary is None:
        return ["-"] * len(steps) + ["failed" if row.failed else "-"]
    known, caveats = row.summary.by_step, ", ".join(row.summary.caveats)
    whole = markdown_time(row.summary.total) + (f" ({caveats})" if caveats else "")
    return [*(markdown_time(known[step]) if step in known else "-" for step in steps), whole]


def footnote(rows: Sequence[TableRow]) -> list[str]:
    """Return the lines that say how and where the rows were measured, if any was."""
    machines = {machine for row in rows if row.summary for machine in row.summary.machines}
    pythons = {python for row in rows if row.summary for python in row.summary.pythons if python}
    setting = markdown_text("; ".join([*sorted(machines), *sorted(pythons)]))
    return ["", f"Times are medians of first calls on fresh state. {setting}."] if machines else []


def markdown_text(words: str) -> str:
    """Escape the words, so that Markdown sees no markup in them and turns no bare address into a link."""
    return re.sub(r"(?i)[\\`*_\[\]<>|&~$]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(words))


def markdown_link(words: str, address: str) -> str:
    return f"[{markdown_text(words)}]({quote(address, errors='surrogateescape')})"


def markdown_time(ns: int) -> str:
    """Format a time for a file. The unit is µs even if the terminal cannot show that."""
    return duration(ns).replace("us", "µs")
