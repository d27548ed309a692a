"""Follow a slow part: say where it is, how far its outermost loop has come, and how long that loop still needs."""

import os
from bisect import bisect
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...execute.pool import Worker
from .inquiry import Inquiry
from .loops import Counter, Formula, Loop, loops_in
from .worker import Look, Seen

LOOK_INTERVAL = 0.25  # seconds, at least
TIME_SHARE = 50  # the looks take at most 1/50 of the solver's time
SHOWN_AFTER = 2.0  # seconds
MOST_LOOPS = 4  # nested loops that are followed
MOST_PYPY_TURNS = 10**6
LEAST_MOVES = 3  # times that a counter must be seen to move before it has a rate
SLOWING = 0.65  # a loop is slowing down when its rate is below this share of its average
STUCK = 5  # a loop is stuck when a turn takes this many times as long as the last one
UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60))


class RunningLoop(NamedTuple):
    loop: Loop
    frame: int  # its index in `Seen.places`
    callers: tuple[object, ...]  # the places of the frames around it, which tell one run of the loop from another


class Progress:
    """Looks now and then at the part that one worker is running. Times are in seconds since that part began."""

    def __init__(self, worker: Worker, is_pypy: bool) -> None:
        self._inquiry, self._is_pypy = Inquiry(worker), is_pypy
        self._loops: dict[str, list[Loop]] = {}  # of each file, or cell of a notebook
        self._next_look = 0.0
        self._place = ""
        self._running: list[RunningLoop] = []  # at the last look, the outermost first
        self._histories: dict[RunningLoop, History] = {}

    def advance(self, elapsed: float, now: float) -> None:
        """Take in the reply to the last look, and start the next when it is due. `now` is by the Pool's clock."""
        if self._inquiry.pending or elapsed >= self._next_look:
            asked = [(each.frame, formula) for each in self._running for formula in self._formulas_of(each)]
            if seen := self._inquiry.look(Look(formulas=asked), now):
                self._take_in(seen, dict(zip(asked, seen.values)), elapsed)
                self._next_look = elapsed + max(LOOK_INTERVAL, TIME_SHARE * seen.ns / 1e9)

    def _formulas_of(self, running: RunningLoop) -> list[Formula]:
        """Return what to ask about a loop. In PyPy, a generator that has been read is slower at each turn."""
        counter, history = running.loop.counter, self._histories.get(running)
        if counter is None:
            return []
        is_short = history is not None and history.end is not None and history.end <= MOST_PYPY_TURNS
        return [counter.end] if self._is_pypy and running.loop.is_generator and not is_short else counter.formulas

    def _take_in(self, seen: Seen, values: dict[tuple[int, Formula], int | None], elapsed: float) -> None:
        self._place = f"{os.path.basename(seen.innermost[0])}:{seen.innermost[1]}" if seen.innermost else ""
        asked_about, self._running = self._running, self._running_loops(seen)
        has_outer_moved = False
        for each in self._running:
            if has_outer_moved:  # this loop has started again
                self._histories.pop(each, None)
            if each.loop.counter and each in asked_about:
                history = self._histories.setdefault(each, History(each.loop.counter))
                reading = [values.get((each.frame, formula)) for formula in each.loop.counter.formulas]
                has_outer_moved |= history.add(elapsed, *reading)

    def _running_loops(self, seen: Seen) -> list[RunningLoop]:
        self._loops |= {name: loops_in(code) for name, code in seen.cells}
        running = []
        for index, (path, line, function) in enumerate(seen.places):
            if path not in self._loops:
                self._loops[path] = []
                with suppress(OSError):
                    self._loops[path] = loops_in(Path(path).read_bytes())
            around = [loop for loop in self._loops[path] if loop.function == function and line in loop.lines]
            callers = tuple(seen.places[:index])
            running += [RunningLoop(loop, index, callers) for loop in around]
        return running[:MOST_LOOPS]

    def fields(self, elapsed: float) -> list[str]:
        """Return what to show, the most important first: the place, the counter, the time left and the rate."""
        if elapsed < SHOWN_AFTER or not self._place:
            return []
        known = [(each, self._histories[each]) for each in self._running if each in self._histories]
        known = [(each, history) for each, history in known if history.text]
        if not known:
            return [self._place]
        outermost_loop, outermost = known[0]
        if outermost_loop != self._running[0] and outermost.has_turned:
            return [self._place]  # a counter that keeps restarting within a loop that has none tells nothing
        moving, history = next(((each, history) for each, history in known if history.is_moving), known[0])
        counters = outermost.text if history is outermost else f"{outermost.text}, {history.text}"
        if not history.is_moving:
            return [self._place, counters]

        seconds = history.seconds_left()
        is_inner = moving != self._running[0]
        if history.is_slowing(elapsed):
            outlook = "slowing down"
        elif seconds is None or (is_inner and moving.loop.may_end_early):
            outlook = ""
        elif is_inner:
            outlook = f"at least {rough_time(seconds)} left"
        else:
            outlook = f"{'up to' if moving.loop.may_end_early else 'about'} {rough_time(seconds)} left"
        rate = f"{rough_number(abs(history.rate()))}/s"
        return list(filter(None, [self._place, counters, outlook, rate]))


class Reading(NamedTuple):
    time: float  # when the counter was first seen at this value
    value: int


class History:
    """The values of one loop's counter."""

    def __init__(self, counter: Counter) -> None:
        self._counter = counter
        self._readings: list[Reading] = []
        self._first: int | None = None
        self.end: int | None = None
        self.has_turned = False  # it has gone both up and down, so it counts nothing
        self._has_end_moved = False

    def add(self, time: float, now: int | None, first: int | None, end: int | None) -> bool:
        """Take in the values of the counter's formulas, and return whether the loop has moved on."""
        if end is not None:
            self._has_end_moved |= self.end not in (None, end)
            self.end = None if self._has_end_moved else end
        if now is None:
            return False
        self._first = first
        if self._readings and now == self._readings[-1].value:
            return False
        self._readings.append(Reading(time, now))
        if len(self._readings) > 2:
            before, last = self._readings[-3].value, self._readings[-2].value
            self.has_turned |= (last > before) != (now > last)
        return len(self._readings) > 1

    @property
    def text(self) -> str:
        """The counter as it is shown, such as `step = 210,000,000 of 10^12`."""
        if not self._readings:
            return ""
        value = self._readings[-1].value
        text = f"{self._counter.name} = {'item ' if self._counter.is_position else ''}{number(value)}"
        if self.end is None:
            return text
        return f"{text} {'of' if value <= self.end else 'down to'} {number(self.end)}"

    @property
    def is_moving(self) -> bool:
        return len(self._readings) > LEAST_MOVES and not self.has_turned

    def _midway(self) -> Reading:
        """Return the reading from which the rate is measured, which is halfway between the first and the last."""
        middle = (self._readings[0].time + self._readings[-1].time) / 2
        return self._readings[bisect(self._readings, middle, key=lambda reading: reading.time) - 1]

    def rate(self) -> float:
        """Return the change of the counter in a second, lately."""
        midway, last = self._midway(), self._readings[-1]
        return (last.value - midway.value) / (last.time - midway.time)

    def is_slowing(self, now: float) -> bool:
        """Return whether the turns take longer and longer, as where the data doubles. Then no estimate would hold."""
        oldest, midway, before, last = self._readings[0], self._midway(), self._readings[-2], self._readings[-1]
        if now - last.time > STUCK * (last.time - before.time):
            return True
        average = abs(last.value - oldest.value) / (last.time - oldest.time)
        if self._first is not None:  # the loop cannot have begun before the part did
            average = max(average, abs(last.value - self._first) / last.time)
        one_more = abs(last.value - before.value) if now - last.time > 2 * LOOK_INTERVAL else 1
        best_rate = (abs(last.value - midway.value) + one_more) / (max(now - LOOK_INTERVAL, last.time) - midway.time)
        return best_rate < SLOWING * average

    def seconds_left(self) -> float | None:
        if self.end is None:
            return None
        seconds = (self.end - self._readings[-1].value) / self.rate()
        return seconds if seconds >= 0 else None


def number(value: int) -> str:
    """Return a whole number in a form that is read at a glance: 210,000,000 or 10^12."""
    digits = str(value)
    if len(digits) > 7 and digits.rstrip("0") == "1":
        return f"10^{len(digits) - 1}"
    return f"{value:,}" if len(digits) < 20 else f"{value:.2e}"


def rough_number(value: float) -> str:
    """Return a number to two digits."""
    rounded = float(f"{value:.2g}")
    if rounded < 10:
        return f"{rounded:g}"
    return f"{rounded:,.0f}" if rounded < 1e12 else f"{rounded:.1e}"


def rough_time(seconds: float) -> str:
    for unit, size in UNITS:
        if seconds >= 2 * size:
            return f"{rough_number(round(seconds / size))} {unit}"
    return f"{rough_number(max(round(seconds), 1))} s"
