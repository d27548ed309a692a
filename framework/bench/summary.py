"""What a saved baseline says of one solver, for a chart or a table that others read."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..model import Day
from ..notices import count, note
from ..puzzle import Puzzle
from ..solvers.kinds.day import located
from ..solvers.selection import Found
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


def attributed(records: Iterable[Record], found: Found) -> list[Record]:
    """Version 1 does not say whose solver it measured. That is settled where only one has the name."""
    settled, unclear = [], set()
    for record in records:
        puzzle = Puzzle(record.year, record.day)
        namesakes = [located(day) for day in found.get(puzzle, ()) if day.name == record.solver and not record.origin]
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
