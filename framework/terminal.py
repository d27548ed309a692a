"""Writing to the user: colour, symbols, the progress line, and text that stays text."""

import os
import re
import sys
import time
from typing import TextIO

STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
ASCII = {"✔": "ok", "✘": "x", "µ": "u", "★": "*", "±": "+-", "█": "#", "·": "."}


def safe(text: str) -> str:
    """Spell out each character that a terminal would act on. Line ends and tabs stay."""
    if text.isprintable():
        return text
    from unicodedata import category

    def acts(char: str) -> bool:
        return category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in "\n\t\u200c\u200d"

    return "".join(ascii(char)[1:-1] if acts(char) else char for char in text)


def one_line(text: str) -> str:
    return safe(text).replace("\n", "\\n").replace("\t", " ")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def width(stream: TextIO) -> int:
    try:
        return os.get_terminal_size(stream.fileno()).columns or 80
    except (OSError, ValueError):
        return 80


def paint(text: str, style: str) -> str:
    if not text or os.environ.get("NO_COLOR") or not is_terminal(sys.stdout):
        return text
    return f"\x1b[{STYLES[style]}m{text}\x1b[0m"


def symbol(char: str) -> str:
    return char if char.encode(sys.stdout.encoding or "ascii", "ignore") else ASCII[char]


def duration(ns: float) -> str:
    for unit, size in ((symbol("µ") + "s", 1e3), ("ms", 1e6), ("s", 1e9)):
        value = ns / size
        if value < 999.5 or unit == "s":
            break
    return f"{value:.{2 if value < 9.995 else 1 if value < 99.95 else 0}f} {unit}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 0.999), 60)
    hours, minutes = divmod(minutes, 60)
    amounts = [(hours, "h"), (minutes, "min"), (rest, "s")]
    return " ".join(f"{amount} {unit}" for amount, unit in amounts if amount) or "0 s"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def redact(text: str) -> str:
    """A token typed in the wrong place must not come back in an error message."""
    return re.sub("[0-9a-fA-F]{90,}", "<token>", text)


class _Progress:
    """One line on stderr that is redrawn in place, and gets out of the way of all other output."""

    def __init__(self) -> None:
        self.drawn = ""
        self.mid_line = False  # a day has left the cursor after its own text

    def show(self, text: str) -> None:
        if not self.mid_line and is_terminal(sys.stderr):
            self._draw(one_line(text)[: width(sys.stderr) - 1])

    def clear(self) -> None:
        self._draw("")

    def _draw(self, text: str) -> None:
        """With no escape sequence, so that NO_COLOR output stays plain."""
        if text != self.drawn:
            sys.stderr.write(f"\r{text:<{len(self.drawn)}}\r")
            sys.stderr.flush()
            self.drawn = text

    def fresh_line(self) -> None:
        self.clear()
        if self.mid_line:
            print(file=sys.stderr, flush=True)
            self.mid_line = False


progress = _Progress()


def say(text: str = "") -> None:
    """A line of the report. Any outside text in it has been through `safe`."""
    progress.fresh_line()
    print(text, flush=True)


def note(text: str) -> None:
    progress.fresh_line()
    print(redact(safe(text)), file=sys.stderr, flush=True)


def relay(output: bytes) -> None:
    """Pass on what a day printed."""
    if output:
        progress.clear()
        sys.stderr.buffer.write(output)
        sys.stderr.buffer.flush()
        progress.mid_line = not output.endswith(b"\n")


def count_down(until: float, what: str) -> None:
    if until > time.time():
        note(f"Waiting {clock(until - time.time())} for {what}.")
    while (left := until - time.time()) > 0:
        progress.show(f"{clock(left)} to go")
        time.sleep(min(left, 0.25))
    progress.clear()
