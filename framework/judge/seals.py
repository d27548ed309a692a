"""The hashes of answers.toml. docs/repository.md defines them, and says what they give away."""

import hashlib
import hmac
from functools import lru_cache
from typing import NamedTuple

from ..puzzle import Puzzle
from ..worker.answers import trimmed

SHORT = 200  # an input of fewer characters might be guessed, so each guess is made slow


class Key(NamedTuple):
    """What only the holder of an input can work out."""

    secret: bytes

    @property
    def digest(self) -> str:
        """Names the input."""
        return self._hash("input")[:16]

    def seal(self, part: int, answer: str) -> str:
        return self._hash(f"{part}\n{answer}")[:32]

    def _hash(self, text: str) -> str:
        return hmac.digest(self.secret, text.encode(errors="backslashreplace"), "sha256").hex()


class Seal(NamedTuple):
    """A recorded answer. It cannot be read, only asked whether it is a given one."""

    key: Key
    part: int
    value: str

    def fits(self, answer: str) -> bool:
        return self.key.seal(self.part, answer) == self.value


@lru_cache(maxsize=8)
def key_of(puzzle: Puzzle, text: str) -> Key:
    text = trimmed(text)
    data, salt = text.encode(errors="backslashreplace"), f"aoc {puzzle.year} {puzzle.day}".encode()
    if len(text) < SHORT:
        return Key(hashlib.scrypt(data, salt=salt, n=2**12, r=8, p=1, dklen=32))
    return Key(hmac.digest(salt, data, "sha256"))
