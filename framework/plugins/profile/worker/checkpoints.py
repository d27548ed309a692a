"""Under `--profile`, let a sample be taken at the end of each line.

From 3.10, CPython runs a signal handler only at a call or at the end of a loop. A sample that falls due during
`if item in long_list:` would be taken some lines later, and blame the wrong line. So a checkpoint follows each line: a
call that does nothing, and takes under 10 ns. The smallest lines take little longer than that, so they get fewer.
"""

from __future__ import annotations

import ast
import re

COMPILERS = r"jit|vectorize|numba"  # decorators that compile bytecode, which a checkpoint would slow or break
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Assert)


def add_checkpoints(tree: ast.Module) -> None:
    tree.body = _block(tree.body, ends_unchecked=True)  # a notebook's cell shows its last value, which must not be ours


def _block(statements: list[ast.stmt], ends_unchecked: bool = False) -> list[ast.stmt]:
    """Return the statements with their checkpoints. If it `ends_unchecked`, the last simple statement gets none."""
    block: list[ast.stmt] = []
    has_skipped = False
    for statement, following in zip(statements, [*statements[1:], None]):
        block.append(_with_inner_checkpoints(statement))
        if hasattr(statement, "cases") and (following or not ends_unchecked):  # for when no case matches
            block.append(_checkpoint(statement))
        if not isinstance(statement, SIMPLE_STATEMENTS) or _is_quick(statement):
            continue
        # In a row of lines such as `a = b ^ c`, each second one is enough.
        has_skipped = not has_skipped and _is_one_operation(statement) and _is_one_operation(following)
        if not has_skipped and (following or not ends_unchecked):
            block.append(_checkpoint(statement))
    return block


def _with_inner_checkpoints(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.Return) and statement.value and not _is_quick(statement.value):
        guarded = ast.Try(body=[statement], handlers=[], orelse=[], finalbody=[_checkpoint(statement)])
        return ast.copy_location(guarded, statement)
    if any(re.search(COMPILERS, ast.unparse(decorator)) for decorator in getattr(statement, "decorator_list", ())):
        return statement

    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    for node in (statement, *clauses):
        for field in ("body", "orelse", "finalbody"):
            if hasattr(node, field):
                is_loop_body = isinstance(node, ast.For) and field == "body"  # whose end is a checkpoint already
                setattr(node, field, _block(getattr(node, field), ends_unchecked=is_loop_body))
    for case in getattr(statement, "cases", ()):
        case.body.insert(0, _checkpoint(statement))
    if isinstance(statement, (ast.If, ast.While)) and not _is_quick(statement.test):
        statement.body.insert(0, _checkpoint(statement))
        statement.orelse.insert(0, _checkpoint(statement))
    elif isinstance(statement, ast.For) and not ast.unparse(statement.iter).startswith("range("):
        statement.body.insert(0, _checkpoint(statement))
    return statement


def _is_quick(node: ast.AST) -> bool:
    """Return whether the code only moves, compares or passes names, or applies a constant. It needs no checkpoint."""
    if isinstance(node, (ast.Expr, ast.Attribute)):
        return _is_quick(node.value)
    if isinstance(node, ast.Assign):
        return all(map(_is_quick, [*node.targets, node.value]))
    if isinstance(node, ast.Call):  # which is a checkpoint itself, unless it is of the quickest built-ins
        return all(map(_is_quick, [node.func, *node.args, *(keyword.value for keyword in node.keywords)]))
    if isinstance(node, ast.Compare):
        is_search = any(isinstance(operator, (ast.In, ast.NotIn)) for operator in node.ops)
        return not is_search and all(map(_is_quick, [node.left, *node.comparators]))
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        return isinstance(left, ast.Name) and isinstance(right, ast.Constant) and not isinstance(node.op, ast.Pow)
    return isinstance(node, (ast.Name, ast.Constant))


def _is_one_operation(statement: ast.stmt | None) -> bool:
    """Return whether the statement is like `a += b` or `a = b * c`."""
    if isinstance(statement, ast.AugAssign):
        return isinstance(statement.value, ast.Name)
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.BinOp):
        return isinstance(statement.value.left, ast.Name) and isinstance(statement.value.right, ast.Name)
    return False


def _checkpoint(statement: ast.stmt) -> ast.stmt:
    """Return a call of a built-in method, on the statement's first line."""
    call = ast.parse('"".isascii()').body[0]
    return ast.increment_lineno(call, statement.lineno - 1)
