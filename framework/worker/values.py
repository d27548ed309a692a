"""Show any value in a few characters.

No code of the value's own class is called, so a `__repr__` that is slow, fails or changes something does no harm.
"""

from __future__ import annotations

import sys
from _collections import deque  # type: ignore[import-not-found]  # `collections` is slow to import
from itertools import islice

from .places import is_installed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

WIDTH = 40  # characters, after which the rest of a value is left out
CUT_WORD = 16  # characters that are shown of a word that is cut. The whole of it might be the session token.
MOST_BITS = 200
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
BRACKETS.update(dict.fromkeys(map(type, (BRACKETS.keys(), BRACKETS.values(), BRACKETS.items())), "[]"))  # dict views
TEXTS = (str, bytes, bytearray)


def short(value: object, width: int = WIDTH) -> str:
    """Return one line that stands for the value, such as `[3, 1, 4, ... 5,000 items]`."""
    try:
        return _short(value, width)
    except Exception:  # it may be half built, or another thread may be changing it
        return f"<{type(value).__name__}>"


def built_in_base(value: object) -> Any:
    """Return the built-in container or string type that the value's class is derived from, or None."""
    return next((base for base in (*BRACKETS, *TEXTS) if issubclass(type(value), base)), None)


def fields(value: object) -> dict[str, Any]:
    """Return an object's attributes, without calling any property."""
    found = {}
    for cls in reversed(type(value).__mro__):
        for name, member in vars(cls).items():
            if "__slots__" in vars(cls) and type(member).__name__ == "member_descriptor":
                try:
                    found[name] = member.__get__(value)
                except AttributeError:
                    continue
    try:
        return {**found, **object.__getattribute__(value, "__dict__")}
    except AttributeError:
        return found


def is_instance(value: object, module: str, name: str) -> bool:
    """Return whether the value is a `module.name`, without importing the module."""
    cls = getattr(sys.modules.get(module), name, None)
    return isinstance(cls, type) and issubclass(type(value), cls)


def _short(value: Any, width: int) -> str:
    cls, base = type(value), built_in_base(value)
    if value is None or cls in (bool, range) or is_instance(value, "re", "Match"):
        return repr(value)
    if is_instance(value, "enum", "Enum"):
        return f"{cls.__name__}.{fields(value)['_name_']}"
    if base in TEXTS:
        return _text(value, base, width)
    if base:
        return _container(value, base, width)
    if (number := _number(value)) is not None:
        return number
    if is_instance(value, "numpy", "ndarray"):
        array = sys.modules["numpy"].asarray(value)
        first = _joined((short(item, 0) for item in array.flat[:width]), width // 2, array.size)
        return f"array([{first}], shape={array.shape})"
    public = {name: field for name, field in fields(value).items() if not name.startswith("_")}
    is_from_library = is_installed(getattr(sys.modules.get(cls.__module__), "__file__", None) or "")
    if not public or is_from_library or callable(value):  # the fields of a library's object say little
        return f"<{cls.__name__}>"
    return _record(cls.__name__, public.items(), len(public), width)


def _number(value: Any) -> str | None:
    """Return the text of a number of Python's, NumPy's or SymPy's, or None for anything else."""
    if is_instance(value, "numpy", "generic"):
        return short(value.item()) if value.dtype.kind in "biufcU" else None
    if issubclass(type(value), int):
        bits = int.bit_length(value)
        return int.__repr__(value) if bits <= MOST_BITS else f"<an int of about {round(bits * 0.30103):,} digits>"
    for base in (float, complex):
        if issubclass(type(value), base):
            return base.__repr__(value)
    if is_instance(value, "fractions", "Fraction"):
        return f"Fraction({short(value.numerator)}, {short(value.denominator)})"
    if is_instance(value, "sympy", "Rational"):
        return short(value.p) if value.q == 1 else f"{short(value.p)}/{short(value.q)}"
    if is_instance(value, "decimal", "Decimal"):
        return f"Decimal({short(sys.modules['decimal'].Decimal.__str__(value))})"
    return None


def _text(value: Any, base: Any, width: int) -> str:
    width = max(width, CUT_WORD)
    start, length = base.__getitem__(value, slice(width)), base.__len__(value)
    if length <= width:
        return repr(start)
    word = width  # where the last word begins
    while word and start[word - 1 : word].isalnum():
        word -= 1
    return f"{start[: word + CUT_WORD]!r}... ({length:,} long)"


def _container(value: Any, base: Any, width: int) -> str:
    cls, length = type(value), base.__len__(value)
    items: Iterator[Any] = islice(dict.items(value) if base is dict else base.__iter__(value), width)
    if base is tuple and hasattr(cls, "_fields"):  # a named tuple
        return _record(cls.__name__, zip(cls._fields, items), length, width)
    if base is dict:
        texts = (f"{short(key, width // 2)}: {short(item, width // 2)}" for key, item in items)
    else:
        texts = (short(item, width // 2) for item in items)
    text = BRACKETS[base][0] + _joined(texts, width, length) + BRACKETS[base][1]
    if cls is tuple and length == 1:
        return f"{text[:-1]},)"
    if cls in (list, tuple, dict) or (cls is set and length):
        return text
    return f"{cls.__name__}({text if length else ''})"


def _record(name: str, named: Iterable[tuple[str, Any]], length: int, width: int) -> str:
    texts = (f"{key}={short(field, width // 2)}" for key, field in named)
    return f"{name}({_joined(texts, width, length)})"


def _joined(texts: Iterator[str], width: int, length: int) -> str:
    """Join texts until they fill the width, and count the rest. Each level of nesting has half the width."""
    taken: list[str] = []
    while len(taken) < length and len(", ".join(taken)) + 2 < width:
        taken.append(next(texts))
    if len(taken) < length:
        taken.append(f"... {length:,} items" if width >= WIDTH else "...")
    return ", ".join(taken)
