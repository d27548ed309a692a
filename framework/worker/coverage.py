"""Tell the runner of each line of the solver's own code that runs.

Each line is sent as it is first reached, so the runner has them even if the solver never ends.
"""

from __future__ import annotations

import linecache
import sys
import threading
from dis import findlinestarts
from typing import TYPE_CHECKING, Any

from .messages import Reached
from .places import is_own

if TYPE_CHECKING:
    from types import CodeType, FrameType

    from .messages import Emit, Location


def start(location: Location, emit: Emit) -> None:
    unreached: dict[CodeType, set[int]] = {}  # the lines of each function; one that has none left runs untraced

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code not in unreached:
            unreached[code] = _lines_of(code) if is_own(code.co_filename, location) else set()
        lines = unreached[code]

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            if event == "line" and frame.f_lineno in lines:
                lines.discard(frame.f_lineno)
                source = linecache.getline(code.co_filename, frame.f_lineno).strip()
                emit(Reached(path=code.co_filename, line=frame.f_lineno, source=source))
                frame.f_trace_lines = bool(lines)
            return on_line

        return on_line if lines else None

    threading.settrace(on_call)
    sys.settrace(on_call)


def _lines_of(code: CodeType) -> set[int]:
    lines = {line for _, line in findlinestarts(code) if line}
    is_def = not code.co_name.startswith("<")
    return lines - {code.co_firstlineno} if is_def and len(lines) > 1 else lines  # no call reaches the `def` itself
