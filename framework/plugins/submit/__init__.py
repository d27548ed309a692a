"""`aoc submit`: the refusals and doubts before an answer is sent, and the one place that posts."""

from collections.abc import Sequence

from ...execute.runner import Follower, TaskRun
from ...hookspecs import hookimpl
from ...model import Command
from .worker import CrashSetup

REQUIRES = ("aocd", "layout", "page_examples", "record")
OVERFLOW = b"RuntimeWarning: overflow"  # as NumPy and SciPy warn of one


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("submit", "check an answer and send it to the site", f"{__name__}.command")]


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {
        "submit": f"{__name__}.submission:submit",
        "propose": f"{__name__}.submission:propose",
        "attempt": f"{__name__}.submission:attempt",
    }


@hookimpl
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    for run in runs:
        run.setups.append(CrashSetup())
        run.followers.append(OverflowWarnings(run))


class OverflowWarnings(Follower):
    _end_of_stderr = b""

    def on_output(self, data: bytes, is_stdout: bool) -> None:
        if not is_stdout:
            if OVERFLOW in self._end_of_stderr + data:
                self.run.doubts.append("its run warned of an overflow")
            self._end_of_stderr = data[-len(OVERFLOW) :]
