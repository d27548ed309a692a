"""Measure a task many times. Each sample is an ordinary run, in new workers, so nothing warms up."""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from ...console import relay, status
from ...model import Request, Result, Task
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
    python: str
    totals: Sequence[int] = ()  # of each sample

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


class Contender(NamedTuple):
    task: Task
    request: Request


def measure_in_turn(session: Session, contenders: Sequence[Contender], budget: float) -> list[Measurement]:
    """Take a sample of each in turn, so that a change in the machine's load falls on all alike.

    Each has `budget` seconds. One that fails gets no timings.
    """
    samplers = [_Sampler(session, contender) for contender in contenders]
    start = time.monotonic()
    for taken in range(1, MAX_SAMPLES + 1):
        solver = contenders[-1].task.solver
        status(f"measuring {solver.puzzle} ({solver.name}): sample {taken}")
        for sampler in samplers:
            if taken == 1 or sampler.times:
                sampler.take_sample()
        working = sum(bool(sampler.times) for sampler in samplers)
        elapsed_after_next = (time.monotonic() - start) * (taken + 1) / taken
        if not working or (taken >= MIN_SAMPLES and elapsed_after_next > budget * working):
            break
    status()
    return [sampler.measurement() for sampler in samplers]


class _Sampler:
    def __init__(self, session: Session, contender: Contender) -> None:
        self._session, self._contender = session, contender
        self._results: list[Result] = []
        self.times: dict[str, list[int]] = {}  # of each step; empty after a failure

    def take_sample(self) -> None:
        task, request = self._contender
        printed = bytearray()
        [result] = self._session.rehearse([task], request, printed.extend)
        if self._results:
            result = _check_against_first(result, self._results[0])
        self._results.append(result)
        if result.failed:
            relay(bytes(printed))
            self.times.clear()
            return
        times = {"parse": result.parse_ns} | {f"part{p.part}": p.ns for p in result.parts if p.answer is not None}
        for step, ns in times.items():
            if ns is not None:
                self.times.setdefault(step, []).append(ns)

    def measurement(self) -> Measurement:
        last = self._results[-1]
        totals = [sum(steps) for steps in zip(*self.times.values())]
        return Measurement(last, {step: _timing(ns) for step, ns in self.times.items()}, last.python, totals)


def _check_against_first(result: Result, first: Result) -> Result:
    """Return the result, with any answer that differs from the first sample's marked as wrong."""
    parts = []
    for part, before in zip(result.parts, first.parts):
        if part.answer != before.answer and not part.error and part.status != "wrong":
            part = part._replace(status="wrong", note=f"an earlier sample gave {before.answer}")
        parts.append(part)
    return result._replace(parts=tuple(parts))


def _timing(ns: Sequence[int]) -> Timing:
    low, median, high = map(round, statistics.quantiles(ns, method="inclusive"))
    return Timing(median, min(ns), low, high, len(ns))
