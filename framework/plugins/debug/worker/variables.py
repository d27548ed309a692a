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
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from types import CodeType, FrameType, TracebackType
    from typing import Any

    from ....worker.messages import Location

MOST_VARIABLES = 60  # that are looked at in one frame
VARIABLE_LINES, LINE_WIDTH = 4, 84
MOST_INPUT_LINES = 2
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


def input_lines_in_hand(links: Sequence[TracebackType], error: BaseException, message: str, text: str) -> str:
    """Return the lines of the input that a crash was working on, with their numbers, or "" if nothing shows any.

    The best evidence is a variable that holds a whole line. Next comes a piece of text that the error's `message`
    quotes, and then a variable that holds a line's words. Those two count only if they fit a single line.
    """
    lines = [line.strip() for line in text.split("\n")]
    if len(lines) == 1:
        return ""
    after_first_quote = message.partition("'")[2]
    quoted = after_first_quote.partition("'")[0].strip()
    groups = [values for link in reversed(links) for values in _values_in_hand(link, error)]
    for values in groups:
        strings = dict.fromkeys(value.strip() for value in values if type(value) is str and len(value) < len(text))
        held = [string for string in strings if string in lines]
        if held or list(strings) == [""]:  # a lone empty string may be what follows the last newline
            held = [string for string in held if quoted in string] or held
            return "\n".join(_line_text(lines.index(each), text, lines.count(each)) for each in held[:MOST_INPUT_LINES])

    matches = [[index for index, line in enumerate(lines) if quoted in line]] if quoted else []
    matches += [_lines_of_words(value, lines) for values in groups for value in values if type(value) in (list, tuple)]
    return next((_line_text(found[0], text, copies=1) for found in matches if len(found) == 1), "")


def _values_in_hand(link: TracebackType, error: BaseException) -> Iterator[list[Any]]:
    """Yield the variables of the current line and of the `for` and `def` around it, and then those of the whole loop.

    Any other variable may be left over from a loop that has ended.
    """
    source_lines = _source_lines(link.tb_frame.f_code.co_filename)
    above = [text for text in reversed(source_lines[: link.tb_lineno or 0]) if text.strip()]
    nearest, loop, indent = above[:1], [], None
    for distance, text in enumerate(above):
        if indent is None or len(text) - len(text.lstrip()) < indent:  # this line opens a block that we are in
            indent, keyword = len(text) - len(text.lstrip()), text.split()[0]
            if keyword in ("for", "def"):
                nearest.append(text)
            if keyword in ("for", "while"):
                loop = above[:distance]
            if keyword == "def":
                break
    variables = variables_at(link, error)
    for source in (nearest, loop):
        yield [variables[name] for name in dict.fromkeys(_words(" ".join(source))) if name in variables]


def _lines_of_words(items: Sequence[Any], lines: list[str]) -> list[int]:
    """Return the index of each line that is made of these few words and numbers, as `-77,5` is of (-77, 5)."""
    if not 2 <= len(items) <= MOST_VARIABLES or any(type(item) not in (int, str) for item in items):
        return []
    texts = [item if type(item) is str else short(item) for item in items]
    words = _words(" ".join(texts))
    return [at for at, line in enumerate(lines) if all(text in line for text in texts) and _words(line) == words]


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
