"""Follow a task's run: show where a slow part is, say where a stopped one was, and collect the lines that ran."""

from typing import TYPE_CHECKING

from ...accounts import redact
from ...console import log_is_public
from ...execute.pool import Pool, Witness, Worker
from ...execute.runner import Follower, TaskRun
from ...model import Result
from ...worker.messages import Answered, Failed, Message, Started
from .worker import DebugSetup, Look, Reached, Seen

if TYPE_CHECKING:
    from .inquiry import Inquiry
    from .progress import Progress


class DebugFollower(Follower):
    def __init__(self, run: TaskRun) -> None:
        super().__init__(run)
        request = run.options.request
        run.setups.append(
            DebugSetup(
                shows_variables=not log_is_public(), opens_debugger=request.pdb, traces_lines=request.profile == "lines"
            )
        )
        self._python = ""  # the current worker's, once that has started
        self._progress: Progress | None = None  # of the current part, once that is slow
        self._reached: dict[tuple[str, int, int], str] = {}

    def on_event(self, event: Message) -> None:
        if isinstance(event, Started):
            self._python = event.python
        if isinstance(event, Started | Answered | Failed) and self.run.worker:  # the next part begins
            self._progress = None
            self.run.worker.witness = FrameWitness(self.run.worker, self.run.pool)
        elif isinstance(event, Reached):
            self._reached[event.path, event.line, event.column] = redact(event.source)

    def progress_fields(self, elapsed: float) -> list[str]:
        worker = self.run.worker
        if worker is None or not isinstance(worker.witness, FrameWitness):  # the solver has not started
            return []
        if self._progress is None:
            from .progress import Progress

            self._progress = Progress(worker, is_pypy=self._python.startswith("pypy"))
        self._progress.advance(elapsed, self.run.pool.now)
        return self._progress.fields(elapsed)

    def amend(self, result: Result) -> Result:
        return result._replace(reached=self._reached) if self._reached else result


class FrameWitness(Witness):
    def __init__(self, worker: Worker, pool: Pool) -> None:
        self._worker, self._pool = worker, pool
        self._inquiry: Inquiry | None = None
        self._seen: Seen | None = None

    def running_frames(self) -> str | None:
        from .inquiry import Inquiry

        self._inquiry = self._inquiry or Inquiry(self._worker)
        self._seen = self._seen or self._inquiry.look(Look(in_full=True), self._pool.now)
        return self._seen.description if self._seen else None

    def last_frames(self) -> str:
        from .inquiry import seen_in_dump

        process = self._worker.process
        return seen_in_dump(process, self._worker.job.location).description if process else ""
