"""Let a day recurse as deep as its recursion limit says, by giving it a larger stack."""

import sys
from collections.abc import Sequence

from ...execute.pool import Ending, Supplier
from ...execute.process import Process
from ...execute.runner import Follower, Start, TaskRun
from ...hookspecs import hookimpl
from ...worker.messages import Job, Message
from .worker import LARGE_BYTES, Overflowed, StackIsFixed, StackSetup, grow

OVERFLOW_STATUSES = (-11, -10, -4, 0xC00000FD)  # SIGSEGV, macOS's SIGBUS and SIGILL, and Windows' own


@hookimpl(tryfirst=True)  # so that a profiler runs within any thread that has the large stack
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    for run in runs:
        run.followers.append(LargeStack(run))


class LargeStack(Follower):
    """After an overflow, gives a solver that has raised its recursion limit one more run, with a large stack."""

    def __init__(self, run: TaskRun) -> None:
        super().__init__(run)
        self._is_stack_fixed = False
        self._overflowed: set[int] = set()  # the parts that need a large stack
        self._is_large = False  # the current worker's stack

    def prepare(self, start: Start) -> Start:
        self._is_large = start.job.parts[0] in self._overflowed
        if self._is_large:
            start = start._replace(supplier=LargeStackSupplier(self.run.pool))
        return start.with_setup(StackSetup(is_large=self._is_large))

    def on_event(self, event: Message) -> None:
        if isinstance(event, StackIsFixed):
            self._is_stack_fixed = True
        elif isinstance(event, Overflowed):
            self._after_overflow()

    def on_ending(self, ending: Ending) -> None:
        if ending.status in OVERFLOW_STATUSES:
            self._after_overflow()

    def _after_overflow(self) -> None:
        if self._is_stack_fixed and self.run.owed and not self._is_large:
            self._overflowed.add(self.run.owed[0])
            self.run.try_again()


class LargeStackSupplier(Supplier):
    def process_for(self, job: Job, python: str, interactive: bool) -> Process | None:
        """Start a new interpreter whose main thread has a large stack, where the system allows it."""
        if sys.platform != "linux":
            return super().process_for(job, python, interactive)
        import resource

        usual = resource.getrlimit(resource.RLIMIT_STACK)
        grow(LARGE_BYTES)
        try:
            return super().process_for(job, python, interactive)
        finally:
            resource.setrlimit(resource.RLIMIT_STACK, usual)
