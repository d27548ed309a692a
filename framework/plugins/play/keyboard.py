"""Read single key presses and typed lines. Ignore pastes, and text that was typed for another program."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from ...console import fresh_line

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios
    import tty

ENTER, ESCAPE, SUSPEND = "Enter", "Esc", "Ctrl-Z"
NAMES: dict[str, str] = {
    Keys.ControlM: ENTER,
    Keys.ControlJ: ENTER,
    Keys.Escape: ESCAPE,
    Keys.ControlZ: SUSPEND,
}
UNREAD_TIME = 0.1  # seconds
BURST_GAP = 0.008  # seconds; nobody types two keys so close together
ESCAPE_TIME = 0.05  # seconds after Esc in which the rest of an arrow key's code may arrive
HUSH = 0.4  # seconds after stray text, in which a key may be more of that text


class Keyboard:
    """Within `with`, keys come one by one and are not echoed."""

    def __init__(self) -> None:
        self._input = create_input(sys.stdin)
        self._modes = ExitStack()
        self._last_stray_text = -HUSH
        self._unread_since: float | None = None
        if sys.platform != "win32":
            self._line_mode = termios.tcgetattr(sys.stdin)
            self._key_mode = termios.tcgetattr(sys.stdin)  # passes each key on at once, and still obeys Ctrl-C
            self._key_mode[tty.LFLAG] &= ~termios.ICANON
            self._key_mode[tty.CC][termios.VMIN], self._key_mode[tty.CC][termios.VTIME] = 1, 0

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
            self.stop_listening()
            self.__enter__()

    def unread_key(self) -> str | None:
        """While the terminal is lent, return a key that has lain unread for a moment, which the day does not want."""
        if not self._is_key_waiting():
            self._unread_since = None
            return None
        self._unread_since = self._unread_since or time.monotonic()
        return self.key() if time.monotonic() > self._unread_since + UNREAD_TIME else None

    def _is_key_waiting(self) -> bool:
        if sys.platform == "win32":
            is_waiting = msvcrt.kbhit()
        else:
            mode = termios.tcgetattr(sys.stdin)
            if mode == self._line_mode:  # in which a key shows only after Enter
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._key_mode)
            # In any other mode, the day has taken the terminal over, as a debugger or a game does.
            is_waiting = mode == self._key_mode and bool(select.select([sys.stdin], [], [], 0)[0])
        return is_waiting

    def stop_listening(self) -> None:
        """Undo what `unread_key` has done to the terminal's mode."""
        if sys.platform != "win32":
            with suppress(termios.error):  # the terminal may have gone
                if termios.tcgetattr(sys.stdin) == self._key_mode:
                    termios.tcsetattr(sys.stdin, termios.TCSANOW, self._line_mode)

    def key(self) -> str | None:
        """Return the key that has been pressed, if it came alone. Do not wait for a key."""
        presses = self._presses()
        if len(presses) == 1 and presses[0].key != Keys.BracketedPaste:
            return NAMES.get(presses[0].key, presses[0].key)
        if presses:
            self.hush()
        return None

    def read_line(self, prompt: str) -> str:
        """Let the player edit a line. Return it after Enter, or "" after Esc."""
        fresh_line()
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # the terminal's reply would arrive among the keys
        editor: PromptSession[str] = PromptSession(
            key_bindings=self._line_keys(), enable_suspend=True, erase_when_done=True, input=self._input, output=output
        )
        editor.app.ttimeoutlen = ESCAPE_TIME
        try:
            return editor.prompt(prompt).strip()
        except EOFError:
            return ""
        finally:
            clear_typeahead(self._input)  # or those keys would start the next line
            _set_bracketed_paste(True)  # which the editor has turned off

    def _line_keys(self) -> KeyBindings:
        """Return the keys that differ from the editor's own: Esc leaves, and a paste presses no Enter."""
        keys = KeyBindings()

        @keys.add(Keys.Escape, eager=True)
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(result="")

        @keys.add(Keys.ControlO)
        def ignore(event: KeyPressEvent) -> None:
            """Do nothing. The editor would accept the line, and only Enter may send an answer."""

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text(" ".join(event.data.split()))

        @keys.add(Keys.ControlM)
        @keys.add(Keys.ControlJ)
        def enter(event: KeyPressEvent) -> None:
            if event.key_processor.input_queue:  # several lines, in a terminal that does not mark a paste
                self.hush()
            if self.hushed:
                event.current_buffer.insert_text(" ")
            else:
                event.current_buffer.validate_and_handle()

        return keys

    def _presses(self) -> list[KeyPress]:
        presses = self._read_burst()
        if self._input.closed:
            raise SystemExit(1)
        if any(press.key == Keys.ControlC for press in presses):
            raise KeyboardInterrupt
        return presses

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
