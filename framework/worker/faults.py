"""Describe a day's failure in terms of the day's own code."""

from __future__ import annotations

import os
import traceback

from .answers import DayError
from .imports import HERE, is_library, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .protocol import Job

MOST_FRAMES = 25
MOST_CHARACTERS = 10_000


def is_own(filename: str, job: Job) -> bool:
    """Is this file the solver's, or a helper of it?"""
    if not os.path.isabs(filename) or within(filename, HERE):
        return False
    top = job["module"].partition(":")[0].partition(".")[0]
    home = os.path.join(job["root"], top)
    return not is_library(filename) or (bool(job["root"]) and (within(filename, home) or filename == home + ".py"))


def shorten(text: str, job: Job) -> str:
    """Paths as seen from the workspace, so that a message is the same on every machine."""
    return text.replace(job["root"] + os.sep, "") if len(job["root"]) > 1 else text


def describe(error: BaseException, job: Job, parsing: bool = False) -> str:
    if isinstance(error, DayError):
        return str(error)
    if type(error).__name__ == "BdbQuit":
        return "stopped in the debugger"
    summary = traceback.TracebackException.from_exception(error)
    _keep_own_frames(summary, job)
    if parsing and isinstance(error, ValueError):
        lines = [f"cannot parse {job['input_name']}: {str(error) or type(error).__name__}"]
        lines += [shorten(f"  {at.filename}:{at.lineno}: {at.line}", job) for at in summary.stack[-1:]]
    else:
        lines = [shorten("".join(summary.format()).rstrip(), job)]
    if isinstance(error, ModuleNotFoundError):
        lines.append(job["missing"])
    text, half = "\n".join(lines), MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


def _keep_own_frames(summary: traceback.TracebackException, job: Job) -> None:
    frames = [frame for frame in summary.stack if is_own(frame.filename, job)]
    summary.stack[:] = frames[:1] + frames[1:][-MOST_FRAMES:]
    for other in (summary.__cause__, summary.__context__, *(getattr(summary, "exceptions", None) or ())):
        if other is not None:
            _keep_own_frames(other, job)
