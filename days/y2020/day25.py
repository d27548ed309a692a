"""Combo Breaker

This is a Diffie-Hellman exchange, so one secret loop size is a discrete logarithm. Baby-step giant-step finds it in
about 9,000 steps where counting up takes millions: table the first powers of 7, then stride down from the public key
until it lands in the table. A year's last day has no part 2.
"""

import re
from math import isqrt

BASE, MODULUS = 7, 20201227


def parse(text: str) -> tuple[int, int]:
    keys = []
    for at, line in enumerate(text.split("\n"), 1):
        if re.fullmatch(r"\d{1,8}", line.strip()) and 0 < int(line) < MODULUS:
            keys.append(int(line))
        elif line.strip():
            raise ValueError(f"line {at} is not a public key, from 1 to {MODULUS - 1}")
        if len(keys) > 2:
            raise ValueError(f"line {at} is a third key")
    if len(keys) < 2:
        raise ValueError("expected two public keys, one on each line")
    return keys[0], keys[1]


def loop_size(key: int) -> int:
    stride = isqrt(MODULUS) + 1
    exponent_of = {pow(BASE, exponent, MODULUS): exponent for exponent in range(stride)}
    step_down = pow(BASE, -stride, MODULUS)
    strides = 0
    while key not in exponent_of:  # ends, since every key is a power of 7
        key = key * step_down % MODULUS
        strides += 1
    return strides * stride + exponent_of[key]


def part1(keys: tuple[int, int]) -> int:
    card, door = keys
    return pow(door, loop_size(card), MODULUS)
