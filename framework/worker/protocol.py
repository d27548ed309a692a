"""What the runner asks of a worker, and what it hears back. Workers import this for type checking only.

Events are tuples:

    ("started", python)               the interpreter is fit to run days
    ("source", path, stamp)           a file of the user's is about to be imported
    ("title", text)
    ("parsed", ns)
    ("begin", parts)                  this worker answers for these parts and no others
    ("answer", part, text, ns)        text is None when unsolved; ns is None when an earlier part carries the time
    ("fault", parts, message)
    ("profile", report)
    ("prompt",)                       the day is reading the keyboard
    ("scratch", folder)               for the runner to delete
    ("opened", path)                  a script read this file
    ("script", ns, message or None)   a script has ended
    ("closed",)                       nothing is left to flush
"""

from __future__ import annotations

from typing import Any, Callable, Optional, TypedDict

Event = tuple[Any, ...]
Emit = Callable[[Event], None]
Meter = Callable[[Callable[[], Any]], tuple[Any, int]]
Debugger = Optional[Callable[[BaseException, str], None]]


class Job(TypedDict):
    year: int
    day: int
    style: str  # "day", "script" or "aocd"
    module: str
    path: str  # the solver's file, where known
    root: str  # the folder that the solver's top package lies in, where known
    editable: bool  # the user's own code, which must run as it is on disk
    text: str
    input_name: str
    params: dict[str, Any]
    parts: list[int]
    missing: str  # the advice that follows a failed import
    pdb: bool
    profile: str  # "", "time" or "memory"
