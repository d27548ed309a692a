"""Under `--profile`, let a sample be taken at the end of each line.

From 3.10, CPython runs a signal handler only at a call or at the end of a loop. A sample that falls due during
`if item in long_list:` would be taken some lines later, and blame the wrong line. So a call that does nothing, and
takes under 10 ns, follows each line.
"""

from __future__ import annotations

import ast

SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Assert)
PLAIN_VALUES = (ast.Name, ast.Constant)


def add_checkpoints(tree: ast.Module) -> None:
    last = tree.body[-1:]
    _add_within(tree)
    if tree.body[-1:] != last:
        tree.body.pop()  # a notebook's cell shows its last value, which must not be ours


def _add_within(node: ast.AST) -> None:
    if getattr(node, "decorator_list", None) and not isinstance(node, ast.ClassDef):
        return  # a decorator may compile the function's bytecode, as Numba's does
    for field, children in ast.iter_fields(node):
        if isinstance(children, list) and children:
            if isinstance(children[0], ast.stmt):
                setattr(node, field, [each for child in children for each in _with_checkpoints(child)])
            elif not isinstance(children[0], (ast.expr, str)):  # they may be `except` or `case` clauses
                for child in children:
                    _add_within(child)


def _with_checkpoints(statement: ast.stmt) -> list[ast.stmt]:
    """Return the statements to run in place of this one."""
    last = statement.body[-1] if isinstance(statement, ast.For) else None
    _add_within(statement)
    if isinstance(statement, (ast.If, ast.While)) and not _is_quick(statement.test):
        statement.body.insert(0, _checkpoint(statement))
        statement.orelse.insert(0, _checkpoint(statement))
    elif isinstance(statement, ast.For):
        if isinstance(last, SIMPLE_STATEMENTS) and statement.body[-1] is not last:
            statement.body.pop()  # the end of a loop is a checkpoint already
        if not ast.unparse(statement.iter).startswith("range("):
            statement.body.insert(0, _checkpoint(statement))
    elif isinstance(statement, ast.Return) and statement.value and not _is_quick(statement.value):
        guarded = ast.Try(body=[statement], handlers=[], orelse=[], finalbody=[_checkpoint(statement)])
        return [ast.copy_location(guarded, statement)]
    elif isinstance(statement, SIMPLE_STATEMENTS) and not _is_quick(statement):
        return [statement, _checkpoint(statement)]
    return [statement]


def _is_quick(node: ast.AST) -> bool:
    """Return whether the code only moves, compares or passes names, or applies a constant. It needs no checkpoint."""
    if isinstance(node, ast.Compare):
        is_search = any(isinstance(operator, (ast.In, ast.NotIn)) for operator in node.ops)
        return not is_search and all(isinstance(each, PLAIN_VALUES) for each in (node.left, *node.comparators))
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, (ast.Add, ast.Sub)) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Assign):
        return all(map(_is_quick, [*node.targets, node.value]))
    if isinstance(node, ast.Call):  # which is a checkpoint itself, unless it is of the quickest built-ins
        return all(map(_is_quick, [node.func, *node.args, *(keyword.value for keyword in node.keywords)]))
    if isinstance(node, ast.Attribute):
        return _is_quick(node.value)
    if isinstance(node, ast.BinOp):
        return isinstance(node.left, ast.Name) and isinstance(node.right, ast.Constant) and type(node.op) is not ast.Pow
    if isinstance(node, ast.Expr):
        return _is_quick(node.value)  # which includes a docstring
    return isinstance(node, PLAIN_VALUES)


def _checkpoint(statement: ast.stmt) -> ast.stmt:
    """Return a call of a built-in method, on the statement's first line."""
    call = ast.parse('"".isascii()').body[0]
    return ast.increment_lineno(call, statement.lineno - 1)
