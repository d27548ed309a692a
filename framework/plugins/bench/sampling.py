"""Measure a task many times. Each sample is an ordinary run, in new workers, so nothing warms up."""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from ...console import relay, status
from ...judge.verdicts import cross_check
from ...model import FAILED, Request, Result, Task
from ...session import Session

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
    totals: Sequence[int]  # of each sample

    @property
    def whole(self) -> Timing | None:
        """The timing of all the steps together, unless the day has failed or gives no answer."""
        return _timing(self.totals) if self.timings and self.answered_parts else None

    @property
    def answered_parts(self) -> list[int]:
        return [part.part for part in self.result.parts if part.answer is not None]

    @property
    def total(self) -> int:
        return sum(timing.median for timing in self.timings.values())

    @property
    def together(self) -> bool:
        """Return whether one call or process gave both answers. Then the time of part 1 is that of both."""
        times = [part.ns for part in self.result.parts if part.answer is not None]
        return len(times) == 2 and times[0] is not None and times[1] is None

    def judged(self, result: Result) -> "Measurement":
        """Return the measurement with new verdicts. A failure has no timings."""
        return self._replace(result=result, timings={} if result.failed else self.timings)


def measure_in_turn(session: Session, contenders: Sequence[tuple[Task, Request]], budget: float) -> list[Measurement]:
    """Take a sample of each in turn, so that a change in the machine's load falls on all alike.

    Each has `budget` seconds. One that fails is not run again, and gets no timings.
    """
    samples: list[list[Result]] = [[] for _ in contenders]
    solver, start = contenders[-1][0].solver, time.monotonic()
    for taken in range(1, MAX_SAMPLES + 1):
        status(f"measuring {solver.puzzle} ({solver.name}): sample {taken}")
        for (task, request), results in zip(contenders, samples):
            if not (results and results[-1].failed):
                results.append(_sample(session, task, request, results))
        working = sum(not results[-1].failed for results in samples)
        elapsed_after_next = (time.monotonic() - start) * (taken + 1) / taken
        if not working or (taken >= MIN_SAMPLES and elapsed_after_next > budget * working):
            break
    status()
    return [_measurement(results) for results in samples]


def _sample(session: Session, task: Task, request: Request, earlier: Sequence[Result]) -> Result:
    """Run the task once. Show what it prints only if it fails."""
    printed = bytearray()
    [result] = session.rehearse([task], request, printed.extend)
    if earlier:
        result = _check_against_first(result, earlier[0])
    if result.failed:
        relay(bytes(printed))
    return result


def _measurement(results: Sequence[Result]) -> Measurement:
    if results[-1].failed:
        return Measurement(results[-1], {}, [])
    times: dict[str, list[int]] = {}
    for result in results:
        steps = {"parse": result.parse_ns} | {f"part{p.part}": p.ns for p in result.parts if p.answer is not None}
        for step, ns in steps.items():
            if ns is not None:
                times.setdefault(step, []).append(ns)
    totals = [sum(steps) for steps in zip(*times.values())]
    return Measurement(results[-1], {step: _timing(ns) for step, ns in times.items()}, totals)


def _check_against_first(result: Result, first: Result) -> Result:
    """Return the result, with any answer that differs from the first sample's marked as wrong."""
    parts = []
    for part, before in zip(result.parts, first.parts):
        if part.answer != before.answer and not part.error and part.status != "wrong":
            part = part._replace(status="wrong", note=f"an earlier sample gave {before.answer}")
        parts.append(part)
    return result._replace(parts=tuple(parts))


def checked_against(result: Result, other: Result, name: str, *, may_lack: bool = False) -> Result:
    """Return the result, with each part marked wrong that changes the answer of `other`, or lacks it."""
    parts = []
    for part, theirs in zip(result.parts, other.parts):
        if part.answer is None:
            differs = not may_lack
        else:
            unverified = part._replace(status="unverified")  # `cross_check` compares no other parts
            differs = cross_check(result._replace(parts=(unverified,)), [other]).failed
        if differs and theirs.answer is not None and theirs.status not in FAILED and part.status not in FAILED:
            part = part._replace(status="wrong", note=f"the answer differs: {name} gave {theirs.answer}")
        parts.append(part)
    return result._replace(parts=tuple(parts))


def _timing(ns: Sequence[int]) -> Timing:
    low, median, high = map(round, statistics.quantiles(ns, method="inclusive"))
    return Timing(median, min(ns), low, high, len(ns))
