"""Measure a task many times. Each sample is an ordinary run, in new workers, so nothing warms up."""

import statistics
import time
from typing import NamedTuple

from ... import Request, Result, Session, Task
from ...console import relay, status

MIN_SAMPLES, MAX_SAMPLES = 3, 200


class Timing(NamedTuple):
    """One step's times, in nanoseconds. Half the samples lie between the quartiles `low` and `high`."""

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
        """Return whether one call or process gave both answers. Then the time of part 1 is that of both."""
        times = [part.ns for part in self.result.parts if part.answer is not None]
        return len(times) == 2 and times[0] is not None and times[1] is None


def measure(session: Session, task: Task, request: Request, budget: float) -> Measurement:
    """Take samples until `budget` seconds are used up. A task that fails gets no timings."""
    samples: dict[str, list[int]] = {}
    first: Result | None = None
    start = time.monotonic()
    for taken in range(1, MAX_SAMPLES + 1):
        status(f"measuring {task.solver.puzzle} ({task.solver.name}): sample {taken}")
        printed = bytearray()
        [result] = session.rehearse([task], request, printed.extend)
        first = first or result
        result = _check_against_first(result, first)
        if result.failed:
            relay(bytes(printed))
            samples.clear()
            break
        times = {"parse": result.parse_ns} | {f"part{p.part}": p.ns for p in result.parts if p.answer is not None}
        for step, ns in times.items():
            if ns is not None:
                samples.setdefault(step, []).append(ns)
        elapsed_after_next = (time.monotonic() - start) * (taken + 1) / taken
        if not samples or (taken >= MIN_SAMPLES and elapsed_after_next > budget):
            break
    status()
    return Measurement(result, {step: _timing(ns) for step, ns in samples.items()}, result.python)


def _check_against_first(result: Result, first: Result) -> Result:
    """Return the result, with any answer that differs from the first sample's marked as wrong."""
    parts = []
    for part, before in zip(result.parts, first.parts):
        if part.answer != before.answer and not part.error and part.status != "wrong":
            part = part._replace(status="wrong", note=f"an earlier sample gave {before.answer}")
        parts.append(part)
    return result._replace(parts=tuple(parts))


def _timing(ns: list[int]) -> Timing:
    low, median, high = map(round, statistics.quantiles(ns, method="inclusive"))
    return Timing(median, min(ns), low, high, len(ns))
