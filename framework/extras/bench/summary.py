"""What a baseline says of each solver, and the Markdown table that shows it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from ... import Day, Puzzle
from ...console import count, duration, note, one_line
from .baseline import Record

STEPS = {"parse": "parse", "part1": "part 1", "part2": "part 2"}


class Summary(NamedTuple):
    steps: dict[str, int]  # medians in ns: parse, part1, part2
    caveats: list[str]  # how it falls short of the whole day on a real input
    machines: set[str]
    pythons: set[str]
    together: bool  # the time of part 1 is that of both parts

    @property
    def total(self) -> int:
        return sum(self.steps.values())

    @property
    def by_step(self) -> dict[str, int]:
        """The times that are one step's alone."""
        return {step: ns for step, ns in self.steps.items() if step == "parse" or not self.together}


def attributed(records: Iterable[Record], found: Mapping[Puzzle, list[Day]]) -> list[Record]:
    """Version 1 does not say whose solver it measured. That is settled where only one has the name."""
    settled, unclear = [], set()
    for record in records:
        puzzle = Puzzle(record.year, record.day)
        namesakes = [day for day in found.get(puzzle, ()) if day.name == record.solver and not record.origin]
        if len({day.origin for day in namesakes}) > 1 and len({day.path for day in namesakes}) > 1:
            unclear.add(puzzle)
        else:
            settled.append(record._replace(origin=namesakes[0].origin) if namesakes else record)
    measured_again = {Puzzle(record.year, record.day) for record in settled}
    if days := ", ".join(map(str, sorted(unclear - measured_again))):
        note(f"Left out, as the baseline does not say whose solver it measured: {days}. Save those again.")
    return settled


def summarize(records: Iterable[Record], solver: Day, *, one_call: bool = False) -> Summary | None:
    """The newest record of the real input, or else of a file, or else the sum of all the examples.

    Version 1 does not say that one time is both parts', so `one_call` tells that of the solver.
    """
    own = [r for r in records if (r.year, r.day, r.solver, r.origin) == (*solver.puzzle, solver.name, solver.origin)]
    newest = {r.input: r for r in sorted(own, key=lambda r: not r.named_file) if r.timings}
    chosen = [newest["input"]] if "input" in newest else list(newest.values())
    if not chosen:
        return None
    steps: Counter[str] = Counter()
    for record in chosen:
        steps.update({step: timing.median for step, timing in record.timings.items()})
    if "input" in newest:
        caveats = ["another input"] * chosen[0].named_file
    else:
        caveats = ["example" if len(chosen) == 1 else count(len(chosen), "example")]
    timed = [part for part in solver.puzzle.parts if f"part{part}" in steps]
    together = any(one_call if record.together is None else record.together for record in chosen)
    if not timed:
        caveats.append("parse only")
    elif len(timed) < len(solver.puzzle.parts) and not together:
        caveats.append(f"part {timed[0]} only")
    machines, pythons = {record.machine for record in chosen}, {record.python for record in chosen}
    return Summary(dict(sorted(steps.items())), caveats, machines, pythons, together)


class Line(NamedTuple):
    cells: Mapping[str, str]  # Markdown, by the heading of its column
    summary: Summary | None
    counts: bool = True  # toward the total
    failed: bool = False


def markdown_text(words: str) -> str:
    """Markdown that shows just these words: no markup, and no bare address that becomes a link."""
    return re.sub(r"(?i)[\\`*_\[\]<>|&~$]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(words))


def markdown_link(words: str, address: str) -> str:
    return f"[{markdown_text(words)}]({quote(address, errors='surrogateescape')})"


def markdown_time(ns: int) -> str:
    """The same whatever the terminal can show, since it goes into files."""
    return duration(ns).replace("us", "µs")


def markdown_table(lines: Sequence[Line], *, total: bool = True, compact: bool = False) -> list[str]:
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
        rows.append([label, *[""] * (len(rows[0]) - 2), f"**{markdown_time(sum(whole))}**"])
    return [f"| {' | '.join(row)} |" for row in rows]


def _times(line: Line, steps: list[str]) -> list[str]:
    if line.summary is None:
        return ["-"] * len(steps) + ["failed" if line.failed else "-"]
    known, caveats = line.summary.by_step, ", ".join(line.summary.caveats)
    whole = markdown_time(line.summary.total) + (f" ({caveats})" if caveats else "")
    return [*(markdown_time(known[step]) if step in known else "-" for step in steps), whole]


def footnote(machines: Iterable[str], pythons: Iterable[str]) -> str:
    setting = "; ".join([*sorted(set(machines)), *sorted(set(pythons) - {""})])
    return f"Times are medians of first calls on fresh state. {markdown_text(setting)}."
