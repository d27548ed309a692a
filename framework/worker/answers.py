"""The text that a day receives, and the text of what it returns."""

from __future__ import annotations

import sys

from .values import is_instance, short

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAMES = ("parse", "part1", "part2", "solve")  # of a day's functions, which we call
# The bits of integer that a float holds exactly, by its size in bytes. A double holds 53.
EXACT_BITS = {2: 11, 4: 24}
ADVICE = "return an integer or a string"


class DayError(Exception):
    """A day broke the contract; the message says how, and needs no traceback."""


def clean(text: str) -> str:
    """Return the text with Unix line ends, no BOM and no final newlines."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")


def trimmed(text: str) -> str:
    """Return the text without white space at its end, or at the end of any line."""
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


def answer_text(value: object) -> str | None:
    """Return the answer as the site would take it, or None for a part that is not solved yet."""
    if value is None:
        return None
    if isinstance(value, str):
        text = clean(value).lstrip("\n")
        return text if "\n" in text.strip() else text.strip()
    numpy = sys.modules.get("numpy")
    if isinstance(value, float) or (numpy and isinstance(value, numpy.floating)):
        return _float_text(float(value), EXACT_BITS.get(getattr(value, "itemsize", 8), 53))
    if isinstance(value, bool) or (numpy and isinstance(value, (numpy.bool_, numpy.ndarray))):
        raise _wrong_type(value)
    number = _exact_integer(value)
    try:
        return str(number)
    except ValueError:  # Python refuses to print a very long integer
        raise DayError(f"the answer has {number.bit_length()} bits, too many for any puzzle") from None


def _exact_integer(value: Any) -> int:
    """Convert an integer, or a whole Fraction, Decimal, SymPy or z3 number, to an int."""
    if is_instance(value, "z3", "IntNumRef") or is_instance(value, "z3", "BitVecNumRef"):
        return int(value.as_long())
    if is_instance(value, "z3", "RatNumRef"):
        value = value.as_fraction()
    if is_instance(value, "decimal", "Decimal"):
        whole = value.is_finite() and value == value.to_integral_value()
        rounded = whole and value.adjusted() >= sys.modules["decimal"].getcontext().prec
    elif is_instance(value, "sympy", "Float"):
        whole = (value % 1).is_zero
        rounded = whole and abs(value) >= 2**value._prec
    elif is_instance(value, "fractions", "Fraction") or is_instance(value, "sympy", "Rational"):
        whole, rounded = value.denominator == 1, False
    elif hasattr(value, "__index__"):
        return int(value)
    else:
        raise _wrong_type(value)
    if rounded or not whole:
        why = "may have been rounded" if rounded else "is not a whole number"
        raise DayError(f"the answer is the {type(value).__name__} {value}, which {why}")
    return int(value)


def _float_text(value: float, bits: int) -> str:
    if not value.is_integer():
        raise DayError(f"the answer is the float {value!r}, which is not a whole number")
    if abs(value) >= 2**bits:
        raise DayError(f"the answer is the float {value!r}, which may have been rounded. Divide with //, not /")
    return str(int(value))


def _wrong_type(value: object) -> DayError:
    return DayError(f"the answer is {short(value)}, which has the type {type(value).__name__}: {ADVICE}")
