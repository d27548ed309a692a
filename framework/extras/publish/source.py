"""Read a Python file without running it: its docstring, what it imports, and what else it reaches for."""

import ast
import io
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ... import AocError

NEVER_RUN = ("__name__ == '__main__'", "'__main__' == __name__", "TYPE_CHECKING", "typing.TYPE_CHECKING")
READERS = ("read_text", "read_bytes", "loadtxt", "genfromtxt", "read_csv")


class Import(NamedTuple):
    module: str  # absolute
    names: tuple[str, ...]  # each of which may be a module too
    optional: bool  # an ImportError would be caught


class Source(NamedTuple):
    file: str  # as named from the workspace
    data: bytes
    text: str
    fault: str = ""  # why the file could not be parsed
    docstring: str = ""
    imports: tuple[Import, ...] = ()
    strings: tuple[str, ...] = ()
    reads_stdin: bool = False
    reads_files: bool = False
    one_call: bool = False  # its `solve` returns both answers at once


def read(root: Path, file: str) -> Source:
    try:
        data = (root / file).read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except OSError as error:
        raise AocError(f"Cannot read {error.filename}: {error.strerror}.") from None
    except (SyntaxError, UnicodeDecodeError):
        raise AocError(f"{file} is not plain text: save it as UTF-8.") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        nodes = list(_reachable_nodes(tree))
    except (SyntaxError, ValueError) as error:
        return Source(file, data, text, str(error).replace("<unknown>, ", ""))
    except (RecursionError, MemoryError):
        return Source(file, data, text, "an expression is too large")
    calls = [node for node, _ in nodes if isinstance(node, ast.Call)]
    return Source(
        file,
        data,
        text,
        docstring=ast.get_docstring(tree) or "",
        imports=tuple(each for node, optional in nodes for each in _imports(node, file, optional)),
        strings=tuple(n.value for n, _ in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)),
        reads_stdin=any(_is_stdin(node) for node, _ in nodes),
        reads_files=any(map(_reads_a_file, calls)),
        one_call=_solves_in_one_call(tree),
    )


def _reachable_nodes(tree: ast.AST) -> Iterator[tuple[ast.AST, bool]]:
    """Yield each node that can run once the file is imported, and whether an ImportError there is caught."""
    pending = [(tree, False)]
    while pending:
        node, caught = pending.pop()
        yield node, caught
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If) and ast.unparse(node.test) in NEVER_RUN:
            children = [*node.orelse]
        guarded = node.body if isinstance(node, ast.Try) and any(map(_catches_imports, node.handlers)) else []
        pending += [(child, caught or child in guarded) for child in reversed(children)]


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "ImportError"
    return "ImportError" in caught or "ModuleNotFoundError" in caught or caught == "Exception"


def _imports(node: ast.AST, file: str, optional: bool) -> list[Import]:
    match node:
        case ast.Import(names=names):
            return [Import(alias.name, (), optional) for alias in names]
        case ast.ImportFrom(module=module, names=names, level=level):
            package = file.split("/")[:-level] if level else []
            return [Import(".".join(filter(None, [*package, module])), tuple(a.name for a in names), optional)]
        case ast.Call(args=[ast.Constant(value=str(name))]) if _callee(node) in ("import_module", "__import__"):
            return [Import(name, (), optional)]
    return []


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _is_stdin(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr="stdin") | ast.alias(name="stdin" | "fileinput") | ast.Call(func=ast.Name(id="input")):
            return True
        case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(value=0 | "/dev/stdin"), *_]):
            return True
    return False


def _reads_a_file(call: ast.Call) -> bool:
    if isinstance(call.func, ast.Name) and call.func.id == "open" and not _is_stdin(call):
        modes = [*call.args[1:2], *(keyword.value for keyword in call.keywords if keyword.arg == "mode")]
        return not any(isinstance(mode, ast.Constant) and "r" not in str(mode.value) for mode in modes)
    return _callee(call) in READERS


def _solves_in_one_call(tree: ast.Module) -> bool:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    if "solve" not in functions or functions.keys() & {"part1", "part2"}:
        return False
    return not any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(functions["solve"]))
