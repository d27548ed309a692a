"""Pass the results and the output of tasks on in order, and draw the status line meanwhile."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..console import log_is_public, note, status, status_width
from ..judge.verdicts import cross_check
from ..model import Part, Report, Result, Task

INTERRUPTED = "interrupted"
REDRAW_INTERVAL = 0.05
HELD_BYTES = 2**20  # of the output of a day that waits its turn in the report


class Run(Protocol):
    """What the queue needs of runner.py's TaskRun."""

    task: Task
    outcomes: dict[int, Part]
    parse_ns: int | None

    @property
    def is_done(self) -> bool: ...
    def result(self) -> Result: ...
    def take_output(self) -> bytes: ...
    def progress_fields(self) -> list[str]: ...
    def abandon_if_unfinished(self) -> None: ...


class ReportQueue:
    """Hands results and output on in the order of the tasks, whichever finishes first."""

    def __init__(
        self, runs: Sequence[Run], report: Report, on_output: Callable[[bytes], None], interactive: bool
    ) -> None:
        self.results: list[Result] = []
        self._runs, self._report, self._on_output, self._interactive = list(runs), report, on_output, interactive
        # A public log drops what days print, so it needs no headings.
        self._names_printers = len({run.task.solver.puzzle for run in runs}) > 1 and not log_is_public()
        self._last_printer: Run | None = None
        self._last_progress: object = None
        self._last_redraw: float | None = None
        self._rivals: dict[object, list[Run]] = {}  # the runs that must give the same answers
        for run in runs:
            self._rivals.setdefault(run.task.question, []).append(run)

    def report_what_is_ready(self) -> None:
        while len(self.results) < len(self._runs):
            run = self._runs[len(self.results)]
            self._relay_output(run)
            rivals = self._needed_rivals(run)
            if not all(rival.is_done for rival in rivals):
                if self._interactive:  # one of them may be asking the user something
                    for rival in rivals:
                        self._relay_output(rival)
                return
            if not run.is_done:
                self._report_progress(run)
                return
            self.results.append(cross_check(run.result(), [rival.result() for rival in rivals]))
            self._report.result(self.results[-1])

    def _relay_output(self, run: Run) -> None:
        """Pass on what the solver has printed. Among many days, a heading says whose output it is."""
        output = run.take_output()
        if output and self._names_printers and run is not self._last_printer:
            self._last_printer = run
            note(f"{run.task.solver.puzzle} prints:")
        self._on_output(output)

    def report_early(self, finished: Sequence[Run]) -> None:
        """Report those of these runs that must wait for their turn, and whose verdicts are settled."""
        for run in finished:
            if self._runs.index(run) > len(self.results) and not self._needed_rivals(run):
                self._report.early(run.result())

    def _needed_rivals(self, run: Run) -> list[Run]:
        """Return the runs whose answers the verdict needs. With no known answer, solvers are checked by each other."""
        rivals = self._rivals[run.task.question]
        if len(rivals) == 1 or all(part in run.task.input.expected for part in run.task.parts):
            return []
        return rivals

    def _report_progress(self, run: Run) -> None:
        progress = (run, run.parse_ns, len(run.outcomes))
        if (run.parse_ns or run.outcomes) and progress != self._last_progress:
            self._last_progress = progress
            self._report.progress(run.result())

    def report_what_is_known(self) -> None:
        """After Ctrl-C, report each run that had got anywhere."""
        unreported = self._runs[len(self.results) :]
        for run in unreported:
            run.abandon_if_unfinished()
        if unreported:
            self._relay_output(unreported[0])
        for run in unreported:
            if all(part.error == INTERRUPTED for part in run.outcomes.values()):
                self._runs.remove(run)
        self.report_what_is_ready()

    def show_progress(self, active: Sequence[Run], now: float) -> None:
        """Redraw the status line, with the progress of each slow part."""
        if self._last_redraw is None:
            self._last_redraw = now
        if not self._interactive and now - self._last_redraw < REDRAW_INTERVAL:
            return
        self._last_redraw = now
        if not (width := status_width()):
            return
        slow = {run: fields for run in active if (fields := run.progress_fields())}
        if self._interactive:
            status("".join(f"  {_fitted(fields, width - 2)}" for fields in slow.values()))
        elif len(self._runs) > 1:
            done = f"{sum(run.is_done for run in self._runs)}/{len(self._runs)} done"
            share = (width - len(done)) // max(len(slow), 1) - 3
            texts = [_fitted([f"{run.task.solver.puzzle} {part}", *rest], share) for run, (part, *rest) in slow.items()]
            status("   ".join([done, *texts]))


def _fitted(fields: list[str], width: int) -> str:
    """Join as many of the fields as have room, and at least two."""
    while len(fields) > 2 and len("  ".join(fields)) > width:
        fields = fields[:-1]
    spacious = "   ".join(fields)
    return spacious if len(spacious) <= width else "  ".join(fields)


class HeldOutput:
    """What a solver has printed, until its turn in the report. Beyond the limit, only the newest is held."""

    def __init__(self, is_limited: bool) -> None:
        self._is_limited, self._held, self._dropped = is_limited, bytearray(), 0

    def add(self, data: bytes) -> None:
        self._held += data
        if self._is_limited and (excess := len(self._held) - HELD_BYTES) > 0:
            del self._held[:excess]
            self._dropped += excess

    def take(self) -> bytes:
        output = bytes(self._held)
        if self._dropped:
            output = f"[{self._dropped} bytes of earlier output were dropped]\n".encode() + output
        self._held, self._dropped = bytearray(), 0
        return output
