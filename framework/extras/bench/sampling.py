"""Measure a task many times. Each sample is an ordinary run, in new workers, so nothing warms up."""

import statistics
import time
from typing import NamedTuple

from ... import Request, Result, Session, Task
from ...console import relay, status

FEWEST, MOST = 3, 200


class Timing(NamedTuple):
    """In nanoseconds. Half the samples lie between the quartiles `low` and `high`."""

    median: int
    min: int
    low: int
    high: int
    samples: int

    @property
    def spread(self) -> float:
        return (self.high - self.low) / 2 / max(self.median, 1)


class Measurement(NamedTuple):
    result: Result
    timings: dict[str, Timing]  # by step: parse, part1, part2
    python: str

    @property
    def total(self) -> int:
        return sum(timing.median for timing in self.timings.values())

    @property
    def together(self) -> bool:
        """One call or process gave both answers, so the time of part 1 is that of both."""
        return [part.ns is None for part in self.result.parts if part.answer is not None] == [False, True]

    def failing(self, result: Result) -> "Measurement":
        return self._replace(result=result, timings={}) if result.failed else self


def measure(session: Session, task: Task, request: Request, budget: float) -> Measurement:
    samples: dict[str, list[int]] = {}
    first: Result | None = None
    start = time.monotonic()
    for taken in range(1, MOST + 1):
        status(f"measuring {task.solver.puzzle} ({task.solver.name}): sample {taken}")
        printed = bytearray()
        [result] = session.rehearse([task], request, printed.extend)
        result = _agreeing(result, first := first or result)
        if result.failed:
            relay(bytes(printed))
            samples.clear()
            break
        times = {"parse": result.parse_ns} | {f"part{p.part}": p.ns for p in result.parts if p.answer is not None}
        for step, ns in times.items():
            if ns is not None:
                samples.setdefault(step, []).append(ns)
        if not samples or (taken >= FEWEST and (time.monotonic() - start) * (taken + 1) / taken > budget):
            break
    status()
    return Measurement(result, {step: _timing(ns) for step, ns in samples.items()}, result.python)


def _agreeing(result: Result, first: Result) -> Result:
    """An answer that changes between samples cannot be right each time."""
    parts = (
        part._replace(status="wrong", note=f"an earlier sample gave {before.answer}")
        if part.answer != before.answer and not (part.error or part.status == "wrong")
        else part
        for part, before in zip(result.parts, first.parts)
    )
    return result._replace(parts=tuple(parts))


def _timing(ns: list[int]) -> Timing:
    low, median, high = map(round, statistics.quantiles(ns, method="inclusive"))
    return Timing(median, min(ns), low, high, len(ns))
