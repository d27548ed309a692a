"""What a solver has printed, held until its turn in the report."""

KEPT = 2**20


class Backlog:
    def __init__(self, limited: bool) -> None:
        """Beyond a limit, only the newest is held."""
        self._limited, self._held, self._dropped = limited, bytearray(), 0

    def add(self, data: bytes) -> None:
        self._held += data
        if (excess := len(self._held) - KEPT) > 0 and self._limited:
            del self._held[:excess]
            self._dropped += excess

    def take(self) -> bytes:
        notice = f"[{self._dropped} bytes of earlier output were dropped]\n".encode() if self._dropped else b""
        output, self._held, self._dropped = notice + self._held, bytearray(), 0
        return output
