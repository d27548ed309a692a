"""Work out a formula, such as a loop's length, from the variables of a running frame.

../loops.py makes the formulas from the solver's source. Only built-in values are computed with, so none of the
solver's code runs, and nothing of the solver's changes.
"""

from __future__ import annotations

import _operator

from ....worker.values import built_in_base, fields
from .variables import variables_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import FrameType
    from typing import Any

    from . import Formula

MOST_ITEMS = 200_000  # of a collection or a text that is copied or searched
MOST_BITS = 900  # a float could not hold a longer number
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "Add": _operator.add,
    "Sub": _operator.sub,
    "Mult": _operator.mul,
    "FloorDiv": _operator.floordiv,
    "Pow": lambda base, exponent: base**exponent if exponent <= MOST_BITS else None,
    "LShift": lambda number, bits: number << bits if bits <= MOST_BITS else None,
    "USub": _operator.neg,
    "int": int,
    "range": range,
}
TEXT_METHODS = ("split", "splitlines", "strip", "rstrip")
DICT_METHODS = ("items", "keys", "values")


def value_in(scope: Sequence[FrameType], formula: Formula) -> int | None:
    """Return the formula's value in these frames, the innermost last, if that is a whole number."""
    try:
        value = _evaluate(formula, scope)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None
    if type(value) is float and value.is_integer():  # as in `while step < 1e12`
        value = int(value)
    return value if type(value) is int and value.bit_length() <= MOST_BITS else None


def _evaluate(formula: Formula, scope: Sequence[FrameType]) -> Any:
    operation, *operands = formula
    if operation == "constant":
        return operands[0]
    if operation == "name":
        return _variable(operands[0], scope)
    values = [_evaluate(operand, scope) for operand in operands]
    if operation in ARITHMETIC:
        return ARITHMETIC[operation](*(_exactly(value, int, float) for value in values))
    if operation in TEXT_METHODS:
        return getattr(str, operation)(*(_small(_exactly(value, str)) for value in values))
    if operation in DICT_METHODS:
        return list(getattr(dict, operation)(_small(values[0])))
    return OTHERS[operation](*values)


def _variable(name: str, scope: Sequence[FrameType]) -> Any:
    """Return a variable's value. Only a frame that has it is read, as reading makes a frame slower in PyPy."""
    for frame in reversed(scope):
        code = frame.f_code
        if name in code.co_varnames + code.co_cellvars + code.co_freevars:
            variables = variables_in(frame, [name])
            if name in variables or code.co_name != "<module>":  # there, it is a comprehension's only while that runs
                return variables[name]
    return scope[0].f_globals[name]


def _exactly(value: Any, *types: type) -> Any:
    if type(value) not in types:
        raise TypeError("it might run the solver's code")
    return value


def _collection_type(collection: Any) -> Any:
    """Return the built-in type whose methods give the collection's length and items."""
    base = range if type(collection) is range else built_in_base(collection)
    if base is None:
        raise TypeError("it is no built-in collection")
    return base


def _length(collection: Any) -> int:
    return int(_collection_type(collection).__len__(collection))


def _small(collection: Any) -> Any:
    if _length(collection) > MOST_ITEMS:
        raise ValueError("it would take too long")
    return collection


def _position(collection: Any, *variables: Any) -> int | None:
    """Return the number, from 1, of the one item that a loop's variable is, or that its variables are the parts of."""
    base = _collection_type(_small(collection))
    items: list[tuple[int, Any]] = list(enumerate(base.__iter__(collection), 1))
    if len(variables) == 1:
        found = [number for number, item in items if _is_same(item, variables[0])]
    else:
        rows = ((number, item) for number, item in items if type(item) in (tuple, list))
        found = [number for number, row in rows if all(map(_is_same, row, variables))]
    return found[0] if len(found) == 1 else None


def _is_same(one: Any, other: Any) -> bool:
    return one is other or (type(one) is type(other) and type(one) in (int, str) and one == other)


OTHERS: dict[str, Callable[..., Any]] = {
    "len": _length,
    "field": lambda owner, name: fields(owner)[name],
    "item": lambda sequence, index: _exactly(sequence, list, tuple, str)[_exactly(index, int)],
    "position": _position,
}
