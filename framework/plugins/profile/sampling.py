"""`--profile`: ask a worker again and again where its solver is, and add up the time between the answers."""

import math
import time
from collections import defaultdict
from typing import Any

from ...accounts import redact
from ...execute.runner import Follower, Start, TaskRun
from ...model import Result
from ...worker.messages import Message, Started
from ..debug.inquiry import Inquiry
from ..debug.worker import Look, Seen
from ..debug.worker.variables import source_line
from .worker import Profiled, ProfileSetup

SHORTEST_PAUSE, LONGEST_PAUSE = 0.001, 0.01  # seconds between samples
SAMPLES_WANTED = 500  # the pause grows with the time that the worker has run, so as to take about this many
TIME_SHARE = 20  # the samples take at most 1/20 of the solver's time
MOST_DELAY = 0.1  # seconds that the runner may spend between two waits; any more was a suspension


class Profile:
    """Where the samples of a run found the solver's own code. Times are in seconds."""

    def __init__(self) -> None:
        self.reports: list[dict[str, Any]] = []  # of cProfile or tracemalloc in place of samples, one for each worker
        self.samples = 0
        self.lines: dict[tuple[str, int], float] = defaultdict(float)  # by file and line
        self.source: dict[tuple[str, int], str] = {}
        self.own_time: dict[tuple[str, str], float] = defaultdict(float)  # by file and function
        self.time_with_calls: dict[tuple[str, str], float] = defaultdict(float)

    @property
    def seconds(self) -> float:
        return sum(self.lines.values())


class ProfileFollower(Follower):
    """Samples each of a task's workers, or else collects the reports of a slow profiler."""

    def __init__(self, run: TaskRun) -> None:
        super().__init__(run)
        self._profiler = run.options.request.profile
        self._profile = Profile()
        self._inquiry: Inquiry | None = None  # of the current worker, once its samples begin
        self._start = self._last_time = self._next_time = 0.0
        self._last_now = 0.0  # by the Pool's clock

    def prepare(self, start: Start) -> Start:
        self._inquiry = None
        return start.with_setup(ProfileSetup(profiler=self._profiler))

    def on_event(self, event: Message) -> None:
        if isinstance(event, Started) and self._profiler == "samples" and self.run.worker:
            self._inquiry, self._last_now = Inquiry(self.run.worker), self.run.pool.now
            self._start = self._last_time = self._next_time = time.monotonic()
        elif isinstance(event, Profiled):
            self._profile.reports.append(event.report)

    def amend(self, result: Result) -> Result:
        return result._replace(profile=self._profile) if result.python else result

    def tick(self) -> float:
        """Take in the reply to the last look, and start the next when it is due. A wait for the user is not counted."""
        if self._inquiry is None:
            return math.inf
        now = self.run.pool.now
        if self.run.activity.is_prompting:
            self._add(Seen(), now)
            self._next_time = self._last_time + LONGEST_PAUSE
        elif self._inquiry.pending or time.monotonic() >= self._next_time:
            seen = self._inquiry.look(Look(as_sample=True), now)
            if seen:
                self._add(seen, now)
                pause = min(max((self._last_time - self._start) / SAMPLES_WANTED, SHORTEST_PAUSE), LONGEST_PAUSE)
                self._next_time = self._last_time + max(pause, TIME_SHARE * seen.ns / 1e9)
        if self._inquiry.pending:
            return LONGEST_PAUSE  # a reply wakes the runner sooner
        return max(self._next_time - time.monotonic(), 0)

    def _add(self, seen: Seen, now: float) -> None:
        """Give the time since the last sample to the place that was seen, so that a long call counts in full."""
        moment = time.monotonic()
        seconds = min(moment - self._last_time, now - self._last_now + MOST_DELAY)
        self._last_time, self._last_now = moment, now
        if seen.innermost is None:
            return
        profile, (path, line, function) = self._profile, seen.innermost
        profile.samples += 1
        profile.lines[path, line] += seconds
        profile.own_time[path, function] += seconds
        for caller in {(path, function), *((place[0], place[2]) for place in seen.functions)}:
            profile.time_with_calls[caller] += seconds
        if (path, line) not in profile.source:
            profile.source[path, line] = redact(self._source(path, line).strip())

    def _source(self, path: str, line: int) -> str:
        cells = dict(self.run.worker.job.action.cells or ()) if self.run.worker else {}
        if path in cells:
            return "".join(cells[path].split("\n")[line - 1 : line])
        return source_line(path, line)
