"""Single keys, told apart from a paste and from what was typed for somebody else."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from ...console import fresh_line

ENTER, ESCAPE, SUSPEND = "Enter", "Esc", "Ctrl-Z"
NAMES: dict[str, str] = {Keys.ControlM: ENTER, Keys.ControlJ: ENTER, Keys.Escape: ESCAPE, Keys.ControlZ: SUSPEND}
ALONE = 0.008  # seconds in which no finger presses a second key
HUSH = 0.4  # seconds after stray text, in which a key may be more of it


class Keyboard:
    """Within `with`, keys come one by one and are not echoed."""

    def __init__(self) -> None:
        self._input = create_input(sys.stdin)
        self._modes = ExitStack()
        self._stray = -HUSH

    def __enter__(self) -> Self:
        self._modes.enter_context(self._input.raw_mode())
        _mark_pastes(True)
        self._modes.callback(_mark_pastes, False)
        if self._burst():
            self.hush()
        return self

    def __exit__(self, *_: object) -> None:
        self._modes.close()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """The terminal is as it was, for a day or a pager. What they leave unread is dropped."""
        fresh_line()
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def key(self) -> str | None:
        """The key that has been pressed, if it came alone. It does not wait for one."""
        presses = self._burst()
        if self._input.closed:
            raise SystemExit(1)
        if any(press.key == Keys.ControlC for press in presses):
            raise KeyboardInterrupt
        if len(presses) == 1 and presses[0].key != Keys.BracketedPaste:
            return NAMES.get(presses[0].key, presses[0].key)
        if presses:
            self.hush()
        return None

    def hush(self) -> None:
        self._stray = time.monotonic()

    @property
    def hushed(self) -> bool:
        return time.monotonic() < self._stray + HUSH

    def _burst(self) -> list[KeyPress]:
        """Not every terminal marks a paste, but each sends it faster than anyone types."""
        presses: list[KeyPress] = []
        while more := self._input.read_keys() or self._input.flush_keys():  # the parser holds a lone Esc back
            presses += more
            time.sleep(ALONE)
        return presses


def _mark_pastes(on: bool) -> None:
    with suppress(OSError):  # the terminal may have gone
        print("\x1b[?2004" + ("h" if on else "l"), end="", flush=True)
