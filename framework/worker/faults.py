"""Describe a day's failure in terms of the day's own code."""

from __future__ import annotations

import traceback
from types import TracebackType

from .answers import DayError
from .offline import SiteBlocked
from .places import is_own, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pdb import Pdb
    from typing import Any

    from .messages import Job, Location

MOST_FRAMES = 2000  # of a deeper traceback we keep only the two ends, as formatting a million frames takes seconds
SHOWN_FRAMES = 25
MOST_CHARACTERS = 10_000
OFFLINE = "aoc gives it the input, and `aoc submit` sends answers. Take the call out, or print the answers before it."


def describe(error: BaseException, job: Job, is_parsing: bool = False) -> str:
    """Return the message for an exception. A traceback shows only the user's own frames."""
    if isinstance(error, DayError):
        return str(error)
    if type(error).__name__ == "BdbQuit":
        return "stopped in the debugger"
    summary = traceback.TracebackException.from_exception(error, limit=0)
    _fill_in_own_frames(summary, error, job.location)
    places = [shorten(f"  {at.filename}:{at.lineno}: {at.line}", job.location) for at in summary.stack[-SHOWN_FRAMES:]]
    if isinstance(error, SiteBlocked):
        lines = [f"{error}:", *places, OFFLINE]
    elif is_parsing and isinstance(error, ValueError):
        lines = [f"cannot parse {job.input_name}: {str(error) or type(error).__name__}", *places[-1:]]
    else:
        lines = [shorten("".join(summary.format()).rstrip(), job.location)]
    if isinstance(error, ModuleNotFoundError):
        lines.append(job.install_advice)
    text, half = "\n".join(lines), MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


class _OwnFrames(traceback.StackSummary):
    depth = 0  # of the whole traceback, of which this may hold only the two ends

    def format(self, **options: Any) -> list[str]:
        shown = super().format(**options)  # in which Python has counted the repeats
        if self.depth > len(self):  # those counts are only of the frames that were kept
            shown = [text for text in shown if not text.startswith("  [Previous line")]
        elif len(shown) <= SHOWN_FRAMES + 2:
            return shown
        return [shown[0], f"  [{self.depth} calls deep, of which these are the last]\n", *shown[1:][-SHOWN_FRAMES:]]


def _fill_in_own_frames(summary: Any, error: BaseException, location: Location) -> None:
    """Give the summary of an exception its own frames, and likewise those of its causes."""
    links = _own_links(error, location)
    kept = links if len(links) <= MOST_FRAMES else [links[0], *links[-SHOWN_FRAMES:]]
    summary.stack = _OwnFrames(traceback.extract_tb(_joined(kept), limit=len(kept)))
    summary.stack.depth = len(links)
    related = [(summary.__cause__, error.__cause__), (summary.__context__, error.__context__)]
    if getattr(summary, "exceptions", None):  # an ExceptionGroup
        related += zip(summary.exceptions, error.exceptions)  # type: ignore[attr-defined]
    for other_summary, other_error in related:
        if other_summary is not None and other_error is not None:
            _fill_in_own_frames(other_summary, other_error, location)


def _own_links(error: BaseException, location: Location) -> list[TracebackType]:
    """Return the entries of the traceback that are in the user's own code, the outermost first."""
    links = []
    is_own_file: dict[str, bool] = {}
    link = error.__traceback__
    while link:
        file = link.tb_frame.f_code.co_filename
        if file not in is_own_file:
            is_own_file[file] = is_own(file, location)
        if is_own_file[file]:
            links.append(link)
        link = link.tb_next
    return links


def _joined(links: list[TracebackType]) -> TracebackType | None:
    """Return a new traceback of just these entries."""
    joined = None
    for link in reversed(links):
        joined = TracebackType(joined, link.tb_frame, link.tb_lasti, link.tb_lineno)
    return joined


def post_mortem(debugger: Pdb, error: BaseException, job: Job) -> None:
    """Open the debugger on the day's own frames, at the last of them."""
    links = _own_links(error, job.location)
    if links:
        links[-1].tb_next = None
        debugger.reset()
        debugger.interaction(None, links[0])
