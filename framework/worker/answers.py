"""The text that a day receives, and the text of what it returns."""

from __future__ import annotations

import sys

# Above these, a float of so many bytes no longer holds every integer.
EXACT_BITS = {2: 11, 4: 24}


class DayError(Exception):
    """A day broke the contract; the message says how, and needs no traceback."""


def clean(text: str) -> str:
    """Unix line ends, no BOM and no final newlines."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")


def answer_text(value: object) -> str | None:
    """The answer as the site would take it, or None for a part that is not solved yet."""
    if value is None:
        return None
    if isinstance(value, str):
        text = clean(value).lstrip("\n")
        return text if "\n" in text.strip() else text.strip()
    numpy = sys.modules.get("numpy")
    if isinstance(value, float) or (numpy and isinstance(value, numpy.floating)):
        return _whole(float(value), EXACT_BITS.get(getattr(value, "itemsize", 8), 53))
    if isinstance(value, bool) or (numpy and isinstance(value, (numpy.bool_, numpy.ndarray))):
        raise _wrong_type(value)
    if not hasattr(value, "__index__"):
        raise _wrong_type(value)
    try:
        return str(int(value))
    except ValueError:  # Python refuses to print a very long integer
        raise DayError(f"the answer has {int(value).bit_length()} bits, too many for any puzzle") from None


def _whole(value: float, bits: int) -> str:
    if not value.is_integer():
        raise DayError(f"the answer is the float {value!r}, which is not a whole number")
    if abs(value) >= 2**bits:
        raise DayError(f"the answer is the float {value!r}, which may have been rounded: use integers (// for /)")
    return str(int(value))


def _wrong_type(value: object) -> DayError:
    return DayError(f"the answer has the type {type(value).__name__}: return an integer or a string")
