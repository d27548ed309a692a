"""The text of a README's section, and its charts."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..bench.baseline import Record
from ..bench.summary import summarize
from ..model import Day
from ..puzzle import days_in
from ..workspace.layout import shown
from . import markdown
from .calendar import Entry, Learnt
from .chart import chart
from .markdown import Line

CHART = "benchmarks/chart-{}.svg"


class Section(NamedTuple):
    lines: list[str]
    charts: dict[str, str]  # by their path in the workspace


def timings_in(lines: Iterable[str]) -> str | None:
    """The baseline that a section was made from."""
    return next((found[1] for line in lines if (found := re.fullmatch(r"<!-- timings: (\S+) -->\s*", line))), None)


def charts_in(lines: Iterable[str]) -> set[str]:
    return set(re.findall(rf"(?m)^!\[.*\]\(({CHART.format('[0-9]{4}')})\)", "\n".join(lines)))


def section(years: Mapping[int, list[Entry]], learnt: Learnt, timings: str | None, records: list[Record]) -> Section:
    lines = ["<!-- `aoc readme` writes this section, and reads its comments. -->"]
    lines += [f"<!-- timings: {timings} -->"] * bool(timings)
    lines += [comment for year in sorted(years) for comment in learnt.comments(year)]
    charts, summaries = {}, []
    for year, entries in sorted(years.items(), reverse=True):
        rows = {entry.puzzle.day: _rows(entry, records) for entry in entries}
        lines += ["", f"## {year}: {sum(entry.stars for entry in entries)} of {2 * days_in(year)} stars", ""]
        if bars := {day: own[0].summary for day, own in rows.items() if own[0].summary}:
            charts[CHART.format(year)] = chart(year, bars)
            lines += [f"![The time of each day of {year}]({CHART.format(year)})", ""]
        lines += markdown.table(every := [row for own in rows.values() for row in own], compact=True)
        summaries += [row.summary for row in every if row.summary]
    if summaries:
        machines, pythons = (m for s in summaries for m in s.machines), (p for s in summaries for p in s.pythons)
        lines += ["", markdown.footnote(machines, pythons)]
    return Section([*lines, ""], charts)


def _rows(entry: Entry, records: list[Record]) -> list[Line]:
    """One for each solver. The first is the day's."""
    year, day = entry.puzzle
    cells = {
        "Day": f"[{day}](https://adventofcode.com/{year}/day/{day})",
        "Title": markdown.text(entry.title),
        "Stars": "★" * entry.stars,
    }
    return [
        Line(
            (dict.fromkeys(cells, "") if index else cells)
            | {"Solver": _links(solver, named=index > 0 and solver.name not in Path(solver.path).stem)},
            summarize(records, solver),
            counts=index == 0,
        )
        for index, solver in enumerate(entry.solvers)
    ] or [Line(cells | {"Solver": ""}, None)]


def _links(solver: Day, named: bool) -> str:
    """A file beyond the workspace has no address in the repository, and its path is private."""
    root = Path(solver.root)
    links = ", ".join(
        markdown.link(path.name, shown(path, root)) if path.is_relative_to(root) else markdown.text(path.name)
        for path in map(Path, solver.paths)
    )
    return f"{markdown.text(solver.name)}: {links}" if named else links
