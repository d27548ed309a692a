"""How messages cross a pipe, in a form that every supported Python reads."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HEADER = 4


def frame(message: object) -> bytes:
    body = marshal.dumps(message, 4)  # type: ignore[arg-type]
    return len(body).to_bytes(HEADER, "big") + body


def send(fd: int, message: object) -> None:
    rest = memoryview(frame(message))
    while rest:
        rest = rest[os.write(fd, rest) :]


def read_exactly(fd: int, size: int) -> bytes:
    """Fewer bytes only at the end of the pipe."""
    pieces = []
    while size and (piece := os.read(fd, min(size, 1 << 20))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def flush(*streams: Any) -> None:
    """The solver may have closed or replaced any of them."""
    for each in streams:
        try:  # noqa: SIM105 (contextlib is slow to import)
            each.flush()
        except (AttributeError, OSError, ValueError):
            pass
