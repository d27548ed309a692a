"""Writing to the user: notices, the status line, colour, questions, and outside text that stays text."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TextIO

from .accounts import redact

STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
# An escape sequence that turns a mode of the terminal on (h) or off (l), or else sets a colour.
MODE_CHANGE = rb"\x1b\[(?:\?(25|7|47|1047|1049|100[0-6]|2004)([hl])|[\d;]+m)"
MODES_ON_BY_DEFAULT = (b"25", b"7")  # the visible cursor, and line wrapping
ASCII = {"✔": "ok", "✘": "x", "µ": "u", "★": "*", "±": "+-", "█": "#", "·": "."}


class Listener(Protocol):
    """Receives what `note`, `status` and `relay` are given. With no listener, all of that is dropped."""

    def note(self, text: str) -> None:
        """Show a remark that stays."""

    def status(self, text: str) -> None:
        """Show what is going on now, in place of the last status. "" clears the status."""

    def output(self, data: bytes) -> None:
        """Show what a solver printed."""


listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def say(text: str = "") -> None:
    """Print a line of the report. The caller must pass any outside text through `safe` first."""
    console.fresh_line()
    print(text, flush=True)


def note(text: str) -> None:
    if current := listener.get():
        current.note(redact(text))


def status(text: str = "") -> None:
    if current := listener.get():
        current.status(text)


def relay(output: bytes) -> None:
    if output and (current := listener.get()):
        current.output(output)


def fresh_line() -> None:
    """Clear the status line, and end any line that a day has left unfinished."""
    console.fresh_line()


@contextmanager
def unheard() -> Iterator[None]:
    """Drop all notes, statuses and solver output within the block."""
    token = listener.set(None)
    try:
        yield
    finally:
        listener.reset(token)


@contextmanager
def fixed_status(line: Callable[[], str]) -> Iterator[None]:
    """Make the status line show `line()` within the block, in place of any other status."""
    console.fixed_status = line
    try:
        yield
    finally:
        console.fixed_status = None


def status_width() -> int:
    """Return how many characters the status line has room for, or 0 if nobody would see it."""
    return width(sys.stderr) - 1 if listener.get() and is_terminal(sys.stderr) else 0


def log_is_public() -> bool:
    """Return whether anyone may read what is printed, as under GitHub Actions."""
    return os.environ.get("GITHUB_ACTIONS") == "true" and not os.environ.get("AOC_SHOW_ANSWERS")


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str) -> bool:
    """Ask a question in the terminal, and return whether the reply is yes."""
    console.fresh_line()
    print(f"{one_line(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


class Console:
    """Shows notices on stderr. The status is one line that is redrawn in place, and cleared before other output."""

    def __init__(self) -> None:
        self.fixed_status: Callable[[], str] | None = None
        self.writes = 0  # of notes and days' output so far
        self._drawn = ""
        self._undo: dict[bytes, bytes] = {}  # what resets each mode of the terminal that a day has changed
        self._mid_line = False  # a day has left the cursor after its own text

    def note(self, text: str) -> None:
        self.fresh_line()
        self.writes += 1
        print(safe(text), file=sys.stderr, flush=True)

    def status(self, text: str) -> None:
        self._draw(self.fixed_status() if self.fixed_status else text)

    def _draw(self, text: str) -> None:
        """Redraw the status line. This takes no escape sequence, so that NO_COLOR output stays plain."""
        if text:
            shown = not self._mid_line and is_terminal(sys.stderr)
            text = one_line(text)[: width(sys.stderr) - 1] if shown else ""
        if text != self._drawn:
            sys.stderr.write(f"\r{text:<{len(self._drawn)}}\r")
            sys.stderr.flush()
            self._drawn = text

    def output(self, data: bytes) -> None:
        self._draw("")
        self.writes += 1
        self._mid_line = not data.endswith(b"\n")
        if b"\x1b" in data and is_terminal(sys.stderr):
            for mode, state in re.findall(MODE_CHANGE, data):
                self._undo[mode] = _undo_sequence(mode, state)
        sys.stderr.buffer.write(data)
        sys.stderr.buffer.flush()

    def fresh_line(self) -> None:
        """Clear the status, end an unfinished line, and undo any mode or colour that a day has left on."""
        self._draw("")
        while self._undo:
            sys.stderr.buffer.write(self._undo.popitem()[1])
            sys.stderr.buffer.flush()
        if self._mid_line:
            print(file=sys.stderr, flush=True)
            self._mid_line = False


console = Console()


def _undo_sequence(mode: bytes, state: bytes) -> bytes:
    """Return the escape sequence that puts a mode back to its default. An empty mode stands for the colour."""
    if not mode:
        return b"\x1b[0m"
    default = b"h" if mode in MODES_ON_BY_DEFAULT else b"l"
    return b"" if state == default else b"\x1b[?" + mode + default


def safe(text: str) -> str:
    """Spell out each character that a terminal would act on. Line ends and tabs stay."""
    if text.isprintable():
        return text
    from unicodedata import category

    def is_control(char: str) -> bool:
        return category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in "\n\t\u200c\u200d"

    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def one_line(text: str) -> str:
    return safe(text).replace("\n", "\\n").replace("\t", " ")


def has_colour() -> bool:
    """Return whether stdout is a terminal that may be sent escape sequences."""
    return not os.environ.get("NO_COLOR") and is_terminal(sys.stdout)


def paint(text: str, style: str) -> str:
    if not (text and has_colour()):
        return text
    return f"\x1b[{STYLES[style]}m{text}\x1b[0m"


def symbol(char: str) -> str:
    """Return the character, or its ASCII stand-in if stdout cannot encode it."""
    return char if char.encode(sys.stdout.encoding or "ascii", "ignore") else ASCII[char]


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def width(stream: TextIO) -> int:
    try:
        return os.get_terminal_size(stream.fileno()).columns or 80
    except (OSError, ValueError):
        return 80


def duration(ns: float) -> str:
    """Return a measured time to three digits, such as `72.5 ms`."""
    for unit, size in ((symbol("µ") + "s", 1e3), ("ms", 1e6), ("s", 1e9)):
        value = ns / size
        if value < 999.5 or unit == "s":
            break
    if value < 9.995:
        return f"{value:.2f} {unit}"
    if value < 99.95:
        return f"{value:.1f} {unit}"
    return f"{value:.0f} {unit}"


def clock(seconds: float) -> str:
    """Return a wait rounded up to whole seconds, such as `1 min 5 s`."""
    minutes, rest = divmod(int(seconds + 0.999), 60)
    hours, minutes = divmod(minutes, 60)
    amounts = [(hours, "h"), (minutes, "min"), (rest, "s")]
    return " ".join(f"{amount} {unit}" for amount, unit in amounts if amount) or "0 s"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def as_argument(name: str) -> str:
    """Return a name as it is typed in sh and in PowerShell."""
    if re.fullmatch(r"[\w./-]+", name):
        return name
    if re.fullmatch(r"[\w./' -]+", name):
        return f'"{name}"'
    import shlex

    return shlex.quote(name)
