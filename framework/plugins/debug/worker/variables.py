"""Show the solver's own frames, each with its line and its variables, and find the input's line among those.

This may run while the solver is halfway through an import, so it imports nothing that is written in Python.
"""

from __future__ import annotations

import sys
from itertools import groupby

from ....worker.places import OwnFiles, contents
from ....worker.values import short

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from types import CodeType, FrameType, TracebackType
    from typing import Any

    from ....worker.messages import Location

MOST_VARIABLES = 60  # that are looked at in one frame
VARIABLE_LINES, LINE_WIDTH = 4, 84
SHOWN_CHARACTERS = 200  # of a line of the input
COPIES_VARIABLES = sys.version_info < (3, 13)  # `f_locals` copies a function's variables to a dict that the frame keeps
CO_OPTIMIZED = 1  # the flag of a function's code
MOST_RAISES = 10_000  # that are watched, so that a solver which raises all the time loses only a few milliseconds
MONITORING_TOOL = 4  # a number that Python has not set aside for any kind of tool
SAVED = "_aoc_variables"  # the attribute of an exception that holds a _Saved


class _Saved(dict["TracebackType | None", "dict[str, Any]"]):
    """The variables of the comprehensions that an exception has ended, for each entry of its traceback."""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ()  # a process pool must still be able to pickle the exception


def save_comprehension_variables(location: Location) -> None:
    """Have each exception carry the variables of the comprehensions that it ends.

    From 3.12, a comprehension has no frame of its own, and Python clears its variables before any handler runs.
    """
    if sys.version_info >= (3, 12):
        monitoring, is_own_file, raises = sys.monitoring, OwnFiles(location), 0
        sample = (lambda a, b, c, items: [item for item in items]).__code__  # noqa: C416
        # This is LOAD_FAST_AND_CLEAR, which sets such a variable up. `opcode` may be the name of the user's own module.
        set_up = sample.co_code[::2][sample.co_code[1::2].index(sample.co_varnames.index("item"))]

        def on_raise(code: CodeType, offset: int, error: BaseException) -> None:
            nonlocal raises
            raises += 1
            if raises > MOST_RAISES:
                monitoring.set_events(MONITORING_TOOL, 0)
            elif is_own_file[code.co_filename] and set_up in code.co_code[::2]:
                names = [name for at, name in enumerate(code.co_varnames[:256]) if bytes([set_up, at]) in code.co_code]
                if variables := variables_in(sys._getframe(1), names):
                    vars(error).setdefault(SAVED, _Saved())[error.__traceback__] = variables

        if monitoring.get_tool(MONITORING_TOOL) is None:
            monitoring.use_tool_id(MONITORING_TOOL, "aoc")
            monitoring.register_callback(MONITORING_TOOL, monitoring.events.RAISE, on_raise)
            monitoring.set_events(MONITORING_TOOL, monitoring.events.RAISE)


def variables_at(link: TracebackType, error: BaseException) -> dict[str, Any]:
    """Return the local variables of one entry of an exception's traceback."""
    return {**link.tb_frame.f_locals, **vars(error).get(SAVED, {}).get(link, {})}


def place_text(path: str, line: int, function: str) -> str:
    """Return a frame's file, function and source, as a traceback shows them."""
    return f'  File "{path}", line {line}, in {function}\n    {source_line(path, line).strip()}\n'


def variables_text(frame: FrameType, line: int, local: Mapping[str, Any]) -> str:
    """Return the lines that show a frame's variables. Those that its current line uses come first."""
    variables = _variables(frame, local)
    used = _words(source_line(frame.f_code.co_filename, line))
    texts = {name: f"{name} = {short(variables[name])}" for name in used if name in variables}
    is_module = frame.f_code.co_name == "<module>"
    own = [name for name in (frame.f_code.co_names if is_module else local) if name in variables]
    others = [f"{name} = {short(variables[name])}" for name in own[-MOST_VARIABLES:] if name not in texts]

    rows: list[list[str]] = []
    for text in [*texts.values(), *sorted(others, key=len)]:
        if rows and len(", ".join([*rows[-1], text])) <= LINE_WIDTH:
            rows[-1].append(text)
        else:
            rows.append([text])
    if left_out := sum(map(len, rows[VARIABLE_LINES:])):
        rows[VARIABLE_LINES - 1].append(f"and {left_out} more")
    shown = ",\n          ".join(", ".join(row) for row in rows[:VARIABLE_LINES])
    return f"    where {shown}\n" if shown else ""


def _variables(frame: FrameType, local: Mapping[str, Any]) -> dict[str, Any]:
    """Return the data that the frame can name, without modules, classes and functions."""
    visible = {**frame.f_globals, **local}
    return {
        name: value
        for name, value in visible.items()
        if type(name) is str and name.isidentifier() and not name.startswith("__") and not _is_code(value)
    }


def _is_code(value: object) -> bool:
    return issubclass(type(value), type(sys)) or callable(value)


def _source_lines(path: str) -> list[str]:
    if (linecache := sys.modules.get("linecache")) and len(cached := linecache.cache.get(path, ())) == 4:
        return list(cached[2])  # a notebook's cell is nowhere else
    try:
        return [line.decode("utf-8-sig", "replace") for line in contents(path).splitlines()]
    except OSError:
        return []


def source_line(path: str, line: int) -> str:
    lines = _source_lines(path)
    return lines[line - 1] if 1 <= line <= len(lines) else ""


def _words(text: str) -> list[str]:
    runs = groupby(text, lambda char: char.isalnum() or char == "_")
    return ["".join(run) for is_word, run in runs if is_word]


def input_line_in_hand(links: Sequence[TracebackType], error: BaseException, message: str, text: str) -> str:
    """Return the line of the input that a crash was working on, with its number, or "" if nothing shows one.

    That is a line which a variable holds, or else the only line that has what the error's `message` quotes.
    """
    lines = [line.strip() for line in text.split("\n")]
    if len(lines) == 1:
        return ""
    after_first_quote = message.partition("'")[2]
    quoted = after_first_quote.partition("'")[0].strip()
    strings = [value.strip() for link in reversed(links) for value in _values_in_use(link, error) if type(value) is str]
    if held := [string for string in strings if string in lines]:
        line = next((line for line in held if quoted in line), held[0])
        return _line_text(lines.index(line), text, lines.count(line))
    quoting = [index for index, line in enumerate(lines) if quoted in line]
    return _line_text(quoting[0], text, copies=1) if len(quoting) == 1 else ""


def _values_in_use(link: TracebackType, error: BaseException) -> list[Any]:
    """Return the variables that the current line names, and those of the lines that open the blocks around it.

    Any other variable may be left over from a loop that has ended.
    """
    names, indent = [], sys.maxsize
    for text in reversed(_source_lines(link.tb_frame.f_code.co_filename)[: link.tb_lineno or 0]):
        if text.strip() and len(text) - len(text.lstrip()) < indent:
            indent = len(text) - len(text.lstrip())
            names += _words(text)
    variables = variables_at(link, error)
    return [variables[name] for name in names if name in variables]


def _line_text(index: int, text: str, copies: int) -> str:
    line = text.split("\n", index + 1)[index]
    shown = line[:SHOWN_CHARACTERS] + ("..." if len(line) > SHOWN_CHARACTERS else "")
    others = f" (the first of {copies:,} that are alike)" if copies > 1 else ""
    return f"line {index + 1} of the input{others}: {shown if line.strip() else '(blank)'}"


def variables_in(frame: FrameType, names: Iterable[str]) -> dict[str, Any]:
    """Return those of these variables that a running frame has. Leave no copy behind that would keep a value alive."""
    code = frame.f_code
    if COPIES_VARIABLES and ("locals" in code.co_names or "vars" in code.co_names):
        return {}  # reading would change the dict that the solver holds
    variables = frame.f_locals
    found = {name: variables[name] for name in names if name in variables}
    if COPIES_VARIABLES and code.co_flags & CO_OPTIMIZED and sys.implementation.name == "cpython":
        is_shared = sys.getrefcount(variables) > 3  # beyond the frame, our variable and this call; as with `eval`
        is_traced = frame.f_trace or sys.gettrace() or sys.getprofile()  # then Python copies the dict back
        if not (is_shared or is_traced):
            for name in code.co_varnames + code.co_cellvars + code.co_freevars:
                variables.pop(name, None)
    return found
