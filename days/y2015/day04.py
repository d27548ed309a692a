"""The Ideal Stocking Stuffer

A hash cannot be run backwards, so try each number in turn. Comparing the raw digest with a bound spares the cost of
writing it in hex: five leading zeros means that it is below 00001000...
"""

from hashlib import md5
from itertools import count


def parse(text: str) -> bytes:
    if len(text.split()) != 1:
        raise ValueError("expected one word, the secret key")
    return text.strip().encode()


def mine(key: bytes, zeros: int) -> int:
    bound = (16 ** (32 - zeros)).to_bytes(16)
    return next(n for n in count(1) if md5(b"%s%d" % (key, n), usedforsecurity=False).digest() < bound)


def part1(key: bytes) -> int:
    return mine(key, zeros=5)


def part2(key: bytes) -> int:
    return mine(key, zeros=6)
