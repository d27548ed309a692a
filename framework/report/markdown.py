"""The table of days and their times, for `aoc readme` and `aoc bench --markdown`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ..bench.summary import STEPS, Summary
from .terminal import duration, one_line


class Line(NamedTuple):
    cells: Mapping[str, str]  # Markdown, by the heading of its column
    summary: Summary | None
    counts: bool = True  # toward the total
    failed: bool = False


def text(words: str) -> str:
    """Markdown that shows just these words: no markup, and no bare address that becomes a link."""
    return re.sub(r"(?i)[\\`*_\[\]<>|&~$]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(words))


def link(words: str, address: str) -> str:
    return f"[{text(words)}]({quote(address, errors='surrogateescape')})"


def time(ns: int) -> str:
    """The same whatever the terminal can show, since it goes into files."""
    return duration(ns).replace("us", "µs")


def table(lines: Sequence[Line], *, total: bool = True, compact: bool = False) -> list[str]:
    """A `compact` one has no empty column. The total leaves out any time that is not a whole day's."""
    heads, steps = list(lines[0].cells if lines else ()), list(STEPS)
    summaries = [line.summary for line in lines if line.summary]
    if compact:
        heads = [head for head in heads if any(line.cells[head] for line in lines)]
        steps = [step for step in steps if any(step in summary.by_step for summary in summaries)]
    times = [*(STEPS[step].capitalize() for step in steps), "Total"] if summaries or not compact else []
    rows = [[*heads, *times], ["---"] * len(heads) + ["--:"] * len(times)]
    rows += [[*(line.cells[head] for head in heads), *(_times(line, steps) if times else ())] for line in lines]
    whole = [line.summary.total for line in lines if line.counts and line.summary and not line.summary.caveats]
    if total and len(whole) > 1:
        label = "**Total**" if len(whole) == sum(line.counts for line in lines) else f"**Total of {len(whole)}**"
        rows.append([label, *[""] * (len(rows[0]) - 2), f"**{time(sum(whole))}**"])
    return [f"| {' | '.join(row)} |" for row in rows]


def _times(line: Line, steps: list[str]) -> list[str]:
    if line.summary is None:
        return ["-"] * len(steps) + ["failed" if line.failed else "-"]
    known, caveats = line.summary.by_step, ", ".join(line.summary.caveats)
    whole = time(line.summary.total) + (f" ({caveats})" if caveats else "")
    return [*(time(known[step]) if step in known else "-" for step in steps), whole]


def footnote(machines: Iterable[str], pythons: Iterable[str]) -> str:
    setting = "; ".join([*sorted(set(machines)), *sorted(set(pythons) - {""})])
    return f"Times are medians of first calls on fresh state. {text(setting)}."
