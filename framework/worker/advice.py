"""What to tell a beginner whose day gives no answer. Each message states what happened, and how aoc calls a day."""

from __future__ import annotations

import sys

from .answers import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

HOW_TO_WRITE = """\
aoc reads the input for you, calls part1 with it, and shows what part1 returns:
  def part1(text):
      lines = text.splitlines()
      return len(lines)
To run a script as it is, move that file out of days/, and run `aoc init`."""
ARGUMENT = "aoc passes the input to parse, or to each part if there is no parse, as the function's one argument."
LIKENESS = 0.7  # by difflib, from which another function's name is worth a mention
_has_mentioned_keyboard = False


class PrintWatch:
    """Notices the next write to stdout. It then takes itself away, so that a day's printing is not slowed."""

    def __init__(self) -> None:
        self.has_printed = False
        self._real_write: Callable[[str], int] = getattr(sys.stdout, "write", len)
        self._attributes = getattr(sys.stdout, "__dict__", {})
        self._attributes.setdefault("write", self._write)

    def _write(self, text: str) -> int:
        self.has_printed = True
        self.stop()
        return self._real_write(text)

    def stop(self) -> None:
        if self._attributes.get("write") == self._write:
            del self._attributes["write"]


def note_on_none(name: str, function: Callable[..., object], has_printed: bool) -> str | None:
    """Return the note on a function that has returned None, unless it is only a placeholder."""
    if has_printed:
        return f"The day printed something, but {name} returned None.\nTo give an answer, `return` it from {name}."
    code = getattr(function, "__code__", None)
    if code and (code.co_names or code.co_nlocals > code.co_argcount):
        return f"{name} returned None. To give an answer, end it with a line such as `return total`."
    return None


def error_for_no_parts(module: ModuleType, has_printed: bool) -> str | None:
    """Return the error of a day that has no part, unless it has nothing else either."""
    others = _other_functions(module)
    if not (others or has_printed):
        return None
    instead = f" It defines {', '.join(others)}." if others else ""
    return f"The day has no function part1, part2 or solve.{instead}\n{HOW_TO_WRITE}"


def note_on_absent(name: str, module: ModuleType) -> str | None:
    """Return the note on a part that the day lacks, if one of its functions has a similar name."""
    others = [other for other in _other_functions(module) if abs(len(other) - len(name)) <= 1]
    if not others:
        return None
    try:
        from difflib import get_close_matches
    except ImportError:  # a helper of the user's may hide a module that it needs
        return None
    similar = get_close_matches(name, others, cutoff=LIKENESS)
    return f"The day has no function {name}. It defines {', '.join(similar)}." if similar else None


def _other_functions(module: ModuleType) -> list[str]:
    """Return the names of the public functions and classes that the module defines, apart from those that we call."""
    defined = [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    return [name for name in defined if not name.startswith("_") and name not in NAMES]


def after_error(error: BaseException, has_parsed_nothing: bool) -> str:
    """Return what to add to the traceback of a day."""
    if has_parsed_nothing:
        return "parse returned None, so that is what the part got."
    if isinstance(error, (FileNotFoundError, EOFError)):
        return HOW_TO_WRITE
    link = error.__traceback__
    while link and link.tb_next:
        link = link.tb_next
    is_from_our_call = link is not None and link.tb_frame.f_globals.get("__name__") == f"{__package__}.day"
    return ARGUMENT if isinstance(error, TypeError) and is_from_our_call else ""


def mention_keyboard() -> None:
    """Say once why a day that reads stdin may wait for ever."""
    global _has_mentioned_keyboard
    if not _has_mentioned_keyboard:
        _has_mentioned_keyboard = True
        print(f"The day is reading stdin, which does not hold the puzzle's input.\n{ARGUMENT}", file=sys.stderr)
