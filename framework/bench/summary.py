"""What a saved baseline says of one solver, for a chart or a table that others read."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..notices import count
from ..puzzle import Puzzle
from .baseline import Record


class Summary(NamedTuple):
    steps: dict[str, int]  # medians in ns: parse, part1, part2
    caveats: list[str]  # how it falls short of the whole day on a real input
    machines: set[str]

    @property
    def total(self) -> int:
        return sum(self.steps.values())


def summarize(records: Iterable[Record], puzzle: Puzzle, solver: str, *, one_call: bool = False) -> Summary | None:
    """The newest record of the real input, or else the sum of all the examples.

    A solver that gives both answers in `one_call` has a single time, which is the whole day's.
    """
    newest = {r.input: r for r in records if (r.year, r.day, r.solver) == (*puzzle, solver) and r.timings}
    chosen = [newest["input"]] if "input" in newest else list(newest.values())
    if not chosen:
        return None
    steps: Counter[str] = Counter()
    for record in chosen:
        steps.update({step: timing.median for step, timing in record.timings.items()})
    caveats = [] if "input" in newest else ["example" if len(chosen) == 1 else count(len(chosen), "example")]
    timed = [part for part in puzzle.parts if f"part{part}" in steps]
    if not timed:
        caveats.append("parse only")
    elif len(timed) < len(puzzle.parts) and not one_call:
        caveats.append(f"part {timed[0]} only")
    return Summary(dict(sorted(steps.items())), caveats, {record.machine for record in chosen})
