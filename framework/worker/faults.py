"""Describe a day's failure in terms of the day's own code."""

from __future__ import annotations

import traceback
from types import TracebackType

from . import current, frames
from .answers import DayError
from .offline import SiteBlocked
from .places import OwnFiles, shorten
from .values import short

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .messages import Job, Location

MOST_CHARACTERS = 10_000
ARGUMENT_WIDTH = 400
OFFLINE = (
    "aoc gives your code its input, and `aoc submit` sends the answers. "
    "Remove this call, or print the answers before it."
)


def describe(error: BaseException, job: Job, is_parsing: bool = False) -> str:
    """Return the message for an exception. A traceback shows only the user's own frames."""
    if isinstance(error, DayError):
        return str(error)
    if type(error).__name__ == "BdbQuit":
        return "stopped in the debugger"
    _shorten_arguments(error, seen=set())
    summary = traceback.TracebackException.from_exception(error, limit=0)
    links = _fill_in_own_frames(summary, error, job)
    places = [shorten(f"  {at.filename}:{at.lineno}: {at.line}", job.location) for at in summary.stack]
    if isinstance(error, SiteBlocked):
        return "\n".join([f"{error}:", *places, OFFLINE])

    if is_parsing and isinstance(error, ValueError):
        lines = [f"cannot parse {job.input_name}: {str(error) or type(error).__name__}"]
        if places and (summary.stack[-1].line or "").startswith("raise "):  # the day has said what is wrong
            return _cut(f"{lines[0]}\n{places[-1]}")
        lines.append(shorten("".join(summary.stack.format()).rstrip(), job.location))
    else:
        lines = [shorten("".join(summary.format()).rstrip(), job.location)]
    if isinstance(error, ModuleNotFoundError):
        lines.append(_missing_module_advice(error.name or "", job))
    lines += [extension.error_details(links, error, str(summary)) for extension in current.extensions]
    return _cut("\n".join(filter(None, lines)))


def _missing_module_advice(name: str, job: Job) -> str:
    """Return what to do about a module that cannot be found."""
    package, _, submodule = name.rpartition(".")
    if package:
        return f"{package} was found, but it has no module {submodule}. Check the spelling of the import."
    return job.how_to_install(name or "PACKAGE")


class _Shown(str):
    def __repr__(self) -> str:
        return str(self)


def _shorten_arguments(error: BaseException | None, seen: set[int]) -> None:
    """Put short texts in place of the values in an exception and its causes, whose message would call their repr."""
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        if type(error).__str__ in (BaseException.__str__, KeyError.__str__):
            error.args = tuple(
                each if type(each) is str else _Shown(short(each, ARGUMENT_WIDTH)) for each in error.args
            )
        _shorten_arguments(error.__cause__, seen)
        error = error.__context__


def _cut(text: str) -> str:
    half = MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


class _OwnFrames(traceback.StackSummary):
    def __init__(self, error: BaseException, links: list[TracebackType], depth: int) -> None:
        """`links` are the entries to show, of a traceback that has `depth` of them."""
        super().__init__(traceback.extract_tb(_joined(links), limit=len(links)))
        self._error, self._links, self._depth = error, links, depth

    def format(self, **options: Any) -> list[str]:
        texts = []
        for place, link in zip(self, self._links):
            details = [extension.frame_details(link, self._error) for extension in current.extensions]
            texts.append("".join([*traceback.format_list([place]), *details]))
        return frames.with_gap(texts, self._depth)


def _fill_in_own_frames(summary: Any, error: BaseException, job: Job) -> list[TracebackType]:
    """Give the summary of an exception its own frames, and likewise those of its causes. Return those frames."""
    links = own_links(error, job.location)
    shown = frames.abridged(links)
    summary.stack = _OwnFrames(error, shown, len(links))
    related = [(summary.__cause__, error.__cause__), (summary.__context__, error.__context__)]
    if getattr(summary, "exceptions", None):  # an ExceptionGroup
        related += zip(summary.exceptions, error.exceptions)  # type: ignore[attr-defined]
    for other_summary, other_error in related:
        if other_summary is not None and other_error is not None:
            _fill_in_own_frames(other_summary, other_error, job)
    return shown


def own_links(error: BaseException, location: Location) -> list[TracebackType]:
    """Return the entries of the traceback that are in the user's own code, the outermost first."""
    links = []
    is_own_file = OwnFiles(location)
    link = error.__traceback__
    while link:
        if is_own_file[link.tb_frame.f_code.co_filename]:
            links.append(link)
        link = link.tb_next
    return links


def _joined(links: list[TracebackType]) -> TracebackType | None:
    """Return a new traceback of just these entries."""
    joined = None
    for link in reversed(links):
        joined = TracebackType(joined, link.tb_frame, link.tb_lasti, link.tb_lineno)
    return joined
