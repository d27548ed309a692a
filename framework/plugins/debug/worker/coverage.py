"""Tell the runner of each line of the solver's own code that runs.

Each line is sent as it is first reached, so the runner has them even if the solver never ends.
"""

from __future__ import annotations

import ast
import linecache
import sys
import threading
from dis import findlinestarts
from typing import TYPE_CHECKING, Any

from ....worker.places import is_own
from . import Reached

if TYPE_CHECKING:
    from types import CodeType, FrameType

    from ....worker.messages import Emit, Location

BRANCHES = {ast.If: ("body", "orelse"), ast.For: ("body",), ast.While: ("body",), ast.IfExp: ("body", "orelse")}
_branches: dict[tuple[str, int], tuple[int, int, str]] = {}  # by its file and new line: its line, column and source


def start(location: Location, emit: Emit) -> None:
    unreached: dict[CodeType, set[int]] = {}  # the lines of each function; one that has none left runs untraced

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code not in unreached:
            unreached[code] = _lines_of(code) if is_own(code.co_filename, location) else set()
        lines = unreached[code]
        if not lines:
            return None

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            if event == "line" and frame.f_lineno in lines:
                lines.discard(frame.f_lineno)
                emit(_reached(code.co_filename, frame.f_lineno))
                frame.f_trace_lines = bool(lines)
            return on_line

        return on_line

    threading.settrace(on_call)
    sys.settrace(on_call)


def _reached(path: str, traced_line: int) -> Reached:
    line, column, branch = _branches.get((path, traced_line), (traced_line, 0, ""))
    source = linecache.getline(path, line).strip()
    return Reached(path=path, line=line, column=column, source=f"{branch}   in   {source}" if branch else source)


def separate_branches(tree: ast.AST, path: str, last_line: int) -> None:
    """Give each branch that shares a line with its test, as in `if n < 0: n = 0`, a line beyond the end of the file.

    Python reports only a change of line, so it would not tell such a branch from its test.
    """
    found = []
    for node in ast.walk(tree):
        for field in BRANCHES.get(type(node), ()):
            branch = getattr(node, field)
            parts = branch if isinstance(branch, list) else [branch]
            if parts and parts[0].lineno == parts[-1].end_lineno == getattr(node, "lineno", None):
                found.append((parts, parts[0].lineno, parts[0].col_offset + 1))
    for new_line, (parts, line, column) in enumerate(found, last_line + 1):  # an inner branch comes after its outer one
        _branches[path, new_line] = line, column, "; ".join(map(ast.unparse, parts))
        for node in (node for part in parts for node in ast.walk(part) if hasattr(node, "lineno")):
            node.lineno = node.end_lineno = new_line  # type: ignore[attr-defined]


def _lines_of(code: CodeType) -> set[int]:
    lines = {line for _, line in findlinestarts(code) if line}
    is_def = not code.co_name.startswith("<")
    return lines - {code.co_firstlineno} if is_def and len(lines) > 1 else lines  # no call reaches the `def` itself
