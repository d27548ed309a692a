"""Read single key presses. Ignore pastes, and text that was typed for another program."""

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
BURST_GAP = 0.008  # seconds; nobody types two keys so close together
HUSH = 0.4  # seconds after stray text, in which a key may be more of that text


class Keyboard:
    """Within `with`, keys come one by one and are not echoed."""

    def __init__(self) -> None:
        self._input = create_input(sys.stdin)
        self._modes = ExitStack()
        self._last_stray_text = -HUSH

    def __enter__(self) -> Self:
        self._modes.enter_context(self._input.raw_mode())
        _set_bracketed_paste(True)
        self._modes.callback(_set_bracketed_paste, False)
        if self._read_burst():
            self.hush()
        return self

    def __exit__(self, *_: object) -> None:
        self._modes.close()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Restore the terminal's normal mode, for a day or a pager. Input that they leave unread is dropped."""
        fresh_line()
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def key(self) -> str | None:
        """Return the key that has been pressed, if it came alone. Do not wait for a key."""
        presses = self._read_burst()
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
        """Note that stray text has arrived, so that `hushed` is true for the next moment."""
        self._last_stray_text = time.monotonic()

    @property
    def hushed(self) -> bool:
        return time.monotonic() < self._last_stray_text + HUSH

    def _read_burst(self) -> list[KeyPress]:
        """Read keys until there is a pause. Not every terminal marks a paste, but a paste is faster than typing."""
        presses: list[KeyPress] = []
        while more := self._input.read_keys() or self._input.flush_keys():  # the parser holds a lone Esc back
            presses += more
            time.sleep(BURST_GAP)
        return presses


def _set_bracketed_paste(on: bool) -> None:
    with suppress(OSError):  # the terminal may have gone
        print("\x1b[?2004" + ("h" if on else "l"), end="", flush=True)
