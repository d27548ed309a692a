"""Could this statement change what a later import does, or be changed by one?

Code reaches only what it names. So a statement is harmless if it calls and alters nothing, or if all that it names is
harmless, followed through the functions and variables of the user's own modules.
"""

from __future__ import annotations

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Union

    # What a name stands for: a library's dotted name, one of the user's modules, or the code that defined it there.
    Scope = dict[str, Union[str, "Scope", tuple[ast.AST, "Scope"]]]

HARMLESS = frozenset(
    """__future__ abc aocd array ast bisect cmath collections contextlib copy dataclasses datetime enum fileinput
    fractions functools graphlib hashlib heapq io itertools json logging.getLogger math numbers operator os.path pathlib
    pprint queue re statistics string sys.argv sys.exit sys.maxsize sys.path.append sys.setrecursionlimit sys.stderr
    sys.stdin sys.version_info textwrap time types typing""".split()  # noqa: SIM905
)
OPEN_ENDED = frozenset(("__builtins__", "__import__", "breakpoint", "delattr", "eval", "exec", "globals", "setattr"))
ANY = "*"  # bound by `from library import *`
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def walk(node: Any) -> Iterator[Any]:
    left = [node]
    while left:
        if isinstance(node := left.pop(), list):
            left += node
        elif isinstance(node, ast.AST):
            yield node
            left += [getattr(node, field, None) for field in node._fields]


def is_harmless(statement: ast.AST, scope: Scope) -> bool:
    if isinstance(statement, ast.ClassDef):
        called = [*statement.decorator_list, *statement.keywords]
        body = all(is_harmless(each, scope) for each in [*statement.bases, *statement.body])
        return body and _names_harmless(called, scope, set())
    if isinstance(statement, FUNCTIONS):
        return is_harmless(statement.args, scope) and _names_harmless(statement.decorator_list, scope, set())
    if any(isinstance(node, (ast.Call, ast.AugAssign)) or _alters(node) or _imports(node) for node in walk(statement)):
        return _names_harmless(statement, scope, set())
    return True


def is_listed(dotted: str) -> bool:
    parts = dotted.split(".")
    return any(".".join(parts[:length]) in HARMLESS for length in range(1, len(parts) + 1))


def _alters(node: ast.AST) -> bool:
    return isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load)


def _imports(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return ["." * node.level + (node.module or "")]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _names_harmless(code: Any, scope: Scope, seen: set[int]) -> bool:
    nodes = list(walk(code))
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if not all(map(is_listed, _imports(node))):
            return False
        if isinstance(node, (ast.Name, ast.Attribute)) and id(node) not in inner:
            altered, path = _alters(node), list[str]()
            while isinstance(node, ast.Attribute):
                path.insert(0, node.attr)
                node = node.value
            if isinstance(node, ast.Name) and not _reaches_harmless([node.id, *path], scope, altered, seen):
                return False
    return True


def _reaches_harmless(path: list[str], scope: Scope, altered: bool, seen: set[int]) -> bool:
    name, *rest = path
    bound = scope.get(name)
    if bound is None:  # a built-in, or a local
        return name not in OPEN_ENDED and ANY not in scope
    if isinstance(bound, str):
        return not altered and is_listed(".".join([bound, *rest]))
    if isinstance(bound, dict):
        return bool(rest) and not altered and _reaches_harmless(rest, bound, altered, seen)
    if id(bound[0]) in seen:
        return True
    seen.add(id(bound[0]))
    return _names_harmless(*bound, seen)
