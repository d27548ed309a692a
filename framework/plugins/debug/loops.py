"""Find the loops in a solver's source, and the formulas that say how far each has come.

A formula is a nested tuple, such as ("len", ("name", "rows")), which worker/formulas.py works out in the running frame.
"""

import ast
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .worker.formulas import ARITHMETIC, DICT_METHODS, TEXT_METHODS

Formula = tuple[Any, ...]
ZERO, ONE, UNKNOWN = ("constant", 0), ("constant", 1), ("constant", None)
COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
ADDITIONS = (ast.Add, ast.Sub)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


class Counter(NamedTuple):
    """What tells how far a loop has come. Each formula may turn out to have no value."""

    name: str
    now: Formula
    first: Formula = UNKNOWN
    end: Formula = UNKNOWN
    is_position: bool = False  # `now` is the number of an item, and not the value of `name`

    @property
    def formulas(self) -> list[Formula]:
        return [self.now, self.first, self.end]


class Loop(NamedTuple):
    function: str  # as its frame is named
    lines: range
    counter: Counter | None
    may_end_early: bool = False
    is_generator: bool = False


def loops_in(source: str | bytes) -> list[Loop]:
    """Return every loop, each before those within it. Source that this Python cannot parse has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_loops_below(ast.parse(source), "<module>"))
    except (SyntaxError, ValueError, RecursionError):
        return []


def _loops_below(parent: ast.AST, function: str) -> Iterator[Loop]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.For | ast.While):
            yield _statement_loop(node, function)
        elif isinstance(node, COMPREHENSIONS):
            lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
            is_generator = isinstance(node, ast.GeneratorExp)
            for clause in node.generators:
                counter = _for_counter(clause.target, clause.iter, body=[])
                yield Loop(function, lines, counter, may_end_early=is_generator, is_generator=is_generator)
        inner = getattr(node, "name", "<lambda>") if isinstance(node, SCOPES) else function
        yield from _loops_below(node, inner)


def _statement_loop(loop: ast.For | ast.While, function: str) -> Loop:
    lines = range(loop.lineno, (loop.body[-1].end_lineno or loop.lineno) + 1)
    if any(isinstance(node, ast.Yield) for node in ast.walk(loop)):  # its caller decides how far it goes
        return Loop(function, lines, None)
    has_exit = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))
    if isinstance(loop, ast.For):
        return Loop(function, lines, _for_counter(loop.target, loop.iter, loop.body), has_exit)
    return Loop(function, lines, _while_counter(loop), has_exit or isinstance(loop.test, ast.BoolOp))


def _for_counter(target: ast.expr, iterable: ast.expr, body: list[ast.stmt]) -> Counter | None:
    assigned = _assigned_in(body)
    match target, iterable:
        case ast.Name(id=name), ast.Call(func=ast.Name(id="range"), args=[*bounds]) if bounds:
            first = _formula(bounds[0], assigned) if len(bounds) > 1 else ZERO
            end = _formula(bounds[1] if len(bounds) > 1 else bounds[0], assigned)
            return None if name in assigned else Counter(name, ("name", name), first, end)
        case ast.Tuple(elts=[ast.Name(id=name), _]), ast.Call(func=ast.Name(id="enumerate"), args=[items, *_]) as call:
            starts = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
            first = _formula(starts[0], assigned) if starts else ZERO
            end = ("Add", first, ("len", _formula(items, assigned)))
            return None if name in assigned else Counter(name, ("name", name), first, end)

    variables = target.elts if isinstance(target, ast.Tuple) else [target]
    values = [_formula(variable) for variable in variables]
    name, items_formula = ast.unparse(target), _formula(iterable, assigned)
    if UNKNOWN in values:
        return None
    if items_formula == UNKNOWN:  # as of itertools.count(), whose variable is a number
        return Counter(name, values[0]) if len(values) == 1 and name not in assigned else None
    return Counter(name, ("position", items_formula, *values), ONE, ("len", items_formula), is_position=True)


def _while_counter(loop: ast.While) -> Counter | None:
    """Return the variable that the loop adds to, and changes in no other way. One that its test names comes first."""
    assigned = _assigned_in(loop.body)
    steps = {ast.unparse(node.target): node for node in loop.body if isinstance(node, ast.AugAssign)}
    steps = {name: step for name, step in steps.items() if assigned.count(name) == 1 and type(step.op) in ADDITIONS}
    tests = loop.test.values if isinstance(loop.test, ast.BoolOp) and isinstance(loop.test.op, ast.And) else [loop.test]
    for test in tests:
        sides = [test.left, test.comparators[0]] if isinstance(test, ast.Compare) else [test, ast.Constant(0)]
        for side, other in (sides, sides[::-1]):
            if ast.unparse(side) in steps:
                return Counter(ast.unparse(side), _formula(side), end=_formula(other, assigned))
    for name, step in steps.items():
        if isinstance(step.value, ast.Constant):
            return Counter(name, _formula(step.target))
    if isinstance(loop.test, ast.Name):  # as in `while queue:`
        return Counter(f"len({loop.test.id})", ("len", _formula(loop.test)))
    return None


def _assigned_in(body: list[ast.stmt]) -> list[str]:
    """Return the variable of each assignment in these statements, and of each loop."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    return [ast.unparse(node) for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]


def _formula(node: ast.expr, changing: Sequence[str] = ()) -> Formula:
    """Return the formula for an expression, or UNKNOWN if it needs a `changing` variable or more than we compute."""
    operands: Sequence[ast.expr]
    if ast.unparse(node) in changing:
        return UNKNOWN
    match node:
        case ast.Constant(value=int() | float() | str() as value):
            return ("constant", value)
        case ast.Name(id=name):
            return ("name", name)
        case ast.Attribute(value=owner, attr=name):
            operation, operands = "field", [owner, ast.Constant(name)]
        case ast.Subscript(value=sequence, slice=index):
            operation, operands = "item", [sequence, index]
        case ast.BinOp(left=left, op=op, right=right) if type(op).__name__ in ARITHMETIC:
            operation, operands = type(op).__name__, [left, right]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            operation, operands = "USub", [operand]
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if name in (*ARITHMETIC, "len"):
            operation = name
        case ast.Call(func=ast.Attribute(value=owner, attr=name), keywords=[]) if name in TEXT_METHODS + DICT_METHODS:
            operation, operands = name, [owner, *node.args]
        case _:
            return UNKNOWN
    formulas = [_formula(operand, changing) for operand in operands]
    return UNKNOWN if UNKNOWN in formulas else (operation, *formulas)
