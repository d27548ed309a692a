"""Let an example's `params` replace the top-level assignments of those names in the solver's file.

The file is compiled with a statement after each such assignment, which gives the name the example's value.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

from ....worker import current


def value_for(name: str, own_value: object) -> object:
    """Return the example's value for a name. TOML has no tuples, so a list that replaces a tuple becomes one."""
    value = copy.deepcopy(current.job.params[name])
    return tuple(value) if isinstance(value, list) and type(own_value) is tuple else value


def replace_in(node: ast.AST) -> None:
    """Add the statements to this module or block, and to the blocks within it that run once, such as an `if`."""
    for field, children in ast.iter_fields(node):
        if field not in ("body", "orelse", "finalbody", "handlers", "cases"):
            continue
        statements = []
        for child in children:
            statements += [child, *(_replacement(name, child) for name in _constants_set_by(child))]
            if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.For, ast.While)):
                replace_in(child)
        setattr(node, field, statements)


def _constants_set_by(statement: ast.AST) -> Iterator[str]:
    """Yield the params that a statement assigns to, unless it builds on them, as `N = N + 1` and `extra["N"]` do."""
    if isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value:
        nodes = list(ast.walk(statement))
        used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        keys = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
        keys += [node.args[0] for node in nodes if isinstance(node, ast.Call) and node.args]
        used |= {key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)}
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        for node in (node for target in targets for node in ast.walk(target)):
            if isinstance(node, ast.Name) and node.id in current.job.params and node.id not in used:
                yield node.id


def _replacement(name: str, assignment: ast.stmt) -> ast.stmt:
    current.replaced_params.add(name)
    [statement] = ast.parse(f"{name} = __import__('sys').modules[{__name__!r}].value_for({name!r}, {name})").body
    for node in ast.walk(statement):
        ast.copy_location(node, assignment)
    return statement
