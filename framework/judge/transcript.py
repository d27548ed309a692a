"""What a script has printed, held in bounded memory."""

import re

KEPT = 32 * 2**20  # bytes at the start of the output, and as many at its end
COLOUR = r"\x1b\[[\d;?]*[A-Za-z]"


class Transcript:
    def __init__(self) -> None:
        self._start, self._end = bytearray(), bytearray()
        self._dropped = 0  # bytes between the two

    def add(self, data: bytes) -> None:
        if len(self._start) < KEPT:
            self._start += data
            return
        self._end += data
        if (excess := len(self._end) - KEPT) > 0:
            del self._end[:excess]
            self._dropped += excess

    def split(self, offset: int) -> tuple[str, str]:
        """Return the text before this many bytes of output, and the text after them."""
        data = self._start + self._end
        if self._dropped:  # a line that was cut in two must not pass for a whole one
            whole_start = self._start[: self._start.rfind(b"\n") + 1]
            whole_end = self._end.partition(b"\n")[2]
            offset_in_end = offset - (len(self._start) + self._dropped + len(self._end) - len(whole_end))
            offset = min(offset, len(whole_start)) + max(offset_in_end, 0)
            data = whole_start + whole_end
        return data[:offset].decode(errors="replace"), data[offset:].decode(errors="replace")


def visible_lines(text: str) -> list[str]:
    """Return the lines as a terminal would show them, without colours and without the blank ones."""
    if "\x1b" in text:
        text = re.sub(COLOUR, "", text)
    text = text.replace("\r\n", "\n")
    lines = text.split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    return list(filter(str.strip, lines))
