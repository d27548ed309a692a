"""Describe a day's failure in terms of the day's own code."""

from __future__ import annotations

import traceback

from .answers import DayError
from .offline import SiteBlocked
from .places import is_own, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .protocol import Job

MOST_FRAMES = 25
MOST_CHARACTERS = 10_000
OFFLINE = "aoc gives it the input, and `aoc submit` sends answers. Take the call out, or print the answers before it."


def describe(error: BaseException, job: Job, parsing: bool = False) -> str:
    if isinstance(error, DayError):
        return str(error)
    if type(error).__name__ == "BdbQuit":
        return "stopped in the debugger"
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    _keep_own_frames(summary, job)
    places = [shorten(f"  {at.filename}:{at.lineno}: {at.line}", job) for at in summary.stack[-MOST_FRAMES:]]
    if isinstance(error, SiteBlocked):
        lines = [f"{error}:", *places, OFFLINE]
    elif parsing and isinstance(error, ValueError):
        lines = [f"cannot parse {job['input_name']}: {str(error) or type(error).__name__}", *places[-1:]]
    else:
        lines = [shorten("".join(summary.format()).rstrip(), job)]
    if isinstance(error, ModuleNotFoundError):
        lines.append(job["missing"])
    text, half = "\n".join(lines), MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


class _Shortened(traceback.StackSummary):
    def format(self, **options: Any) -> list[str]:
        """Cut only after Python has counted the repeats."""
        shown = super().format(**options)
        if len(shown) <= MOST_FRAMES + 2:
            return shown
        return [shown[0], f"  [{len(self)} calls deep, of which these are the last]\n", *shown[-MOST_FRAMES:]]


def _keep_own_frames(summary: traceback.TracebackException, job: Job) -> None:
    own = {filename: is_own(filename, job) for filename in {frame.filename for frame in summary.stack}}
    summary.stack = _Shortened(frame for frame in summary.stack if own[frame.filename])
    for other in (summary.__cause__, summary.__context__, *(getattr(summary, "exceptions", None) or ())):
        if other is not None:
            _keep_own_frames(other, job)
