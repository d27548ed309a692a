"""Find the libraries that a solver is sure to import, through its helpers too, before it does anything to them.

Only those may be loaded ahead of it. The source is read, and none of it runs.
"""

from __future__ import annotations

import _ast as ast
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder

from .harmless import ANY, FUNCTIONS, is_harmless, is_listed, walk
from .imports import LastResort, Reserved
from .places import contents, is_installed, is_library, is_own, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .harmless import Scope
    from .protocol import Import, Job, Preamble

NEVER_AHEAD = ("antigravity", "readline", "this")  # importing them is the deed
_trees: dict[str, tuple[object, Any]] = {}  # helpers are shared by many days


class _Unsure(Exception):
    pass


def scan(job: Job) -> Preamble:
    reader = _Reader(job)
    try:
        reader.read_solver()
    except (_Unsure, SyntaxError, ValueError, OSError, ImportError, RecursionError, MemoryError):
        pass  # the solver meets any fault for itself
    finally:
        for folder in [folder for folder in sys.path_importer_cache if not is_library(folder)]:
            del sys.path_importer_cache[folder]
    return {
        "imports": list(reader.imports.items()),
        "loaded": [each for each in reader.imports if ".".join(filter(None, each)) in sys.modules],
        "folders": [*job.get("first", []), *(folder for folder in sys.path if not is_library(folder))],
        "installed": [folder for folder in sys.path if is_installed(folder) and os.path.isdir(folder)],
    }


class _Reader:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.imports: dict[Import, bool] = {}
        self._scopes: dict[str, Scope] = {}  # of the user's modules
        self._places: dict[str, tuple[str, list[str]]] = {}
        self._unjudged: list[tuple[ast.AST, Scope]] = []  # they matter only if another import follows

    def read_solver(self) -> None:
        job = self.job
        if not job.get("last"):  # it is found by its name, or is not Python
            if job.get("module"):
                self._import(job["module"])
            return
        scope: Scope = {}
        package = job.get("module", "").rpartition(".")[0]
        for body in [_parse(text) for _, text in job["cells"]] if "cells" in job else [_opening(job["path"])]:
            self._read(body, scope, package, main=True)

    def _read(self, body: list[Any], scope: Scope, package: str, main: bool = False) -> None:
        for statement in body:
            if isinstance(statement, ast.Import):
                for alias in statement.names:
                    whole, top = self._import(alias.name), alias.name.partition(".")[0]
                    scope[alias.asname or top] = whole if alias.asname else self._import(top)
            elif isinstance(statement, ast.ImportFrom):
                self._import_from(statement, scope, package)
            elif not _is_never_run(statement, main):
                self._unjudged.append((statement, scope))
                named = isinstance(statement, (*FUNCTIONS, ast.ClassDef))
                for name in [statement.name] if named else _assigned(statement):
                    earlier = scope.get(name)
                    code = [statement, earlier[0]] if isinstance(earlier, tuple) else statement
                    scope[name] = (code, scope)  # type: ignore[assignment]

    def _import_from(self, statement: ast.ImportFrom, scope: Scope, package: str) -> None:
        base = package.rsplit(".", statement.level - 1)[0] if statement.level else ""
        name = ".".join(filter(None, [base, statement.module]))
        module = self._import(name)
        for alias in statement.names:
            if alias.name == "*":
                scope.update(module if isinstance(module, dict) else {} if is_listed(name) else {ANY: name})
            elif isinstance(module, str):
                scope[alias.asname or alias.name] = f"{name}.{alias.name}"
                if name.partition(".")[0] != "aocd" and self._place(f"{name}.{alias.name}"):
                    self._add(name, alias.name)
            elif alias.name not in module and self._place(f"{name}.{alias.name}"):
                scope[alias.asname or alias.name] = self._import(f"{name}.{alias.name}")
            else:
                scope[alias.asname or alias.name] = module.get(alias.name, ANY)

    def _import(self, name: str) -> Scope | str:
        """One of the user's modules as its names, or else a library's name."""
        parent, _, last = name.rpartition(".")
        if name in self._scopes or name.partition(".")[0] == "aocd":
            return self._scopes.get(name, name)
        outer = self._import(parent) if parent else None
        if isinstance(outer, str) or name in sys.modules:
            self._add(name, "")
            return name
        if not (place := self._place(name)) or name in NEVER_AHEAD:
            raise _Unsure
        file, folders = place
        if not is_own(file or "".join(folders[:1]), self.job):
            self._add(name, "")
            return name
        scope = self._scopes[name] = {}
        if file:
            self._read(
                _opening(file) if name == self.job.get("module") else _body(file), scope, name if folders else parent
            )
        if outer is not None:
            outer[last] = scope
        return scope

    def _add(self, name: str, member: str) -> None:
        if (name, member) not in self.imports:
            top = name.partition(".")[0]
            if top not in sys.modules:
                if not all(is_harmless(*each) for each in self._unjudged):
                    raise _Unsure
                self._unjudged.clear()
            file, folders = self._place(top) or ("", [])
            self.imports[name, member] = not is_installed(file or "".join(folders[:1]))

    def _place(self, name: str) -> tuple[str, list[str]] | None:
        """A module's file and its folders of submodules, found without importing its package."""
        if name not in self._places:
            parent, _, last = name.rpartition(".")
            found = _child((self._place(parent) or ("", []))[1], last) if parent else self._top(name)
            if found is None:
                return None
            self._places[name] = found
        return self._places[name]

    def _top(self, name: str) -> tuple[str, list[str]] | None:
        for finder in [Reserved(self.job), *sys.meta_path, LastResort(self.job)]:
            path = [*self.job.get("first", []), *sys.path] if finder is PathFinder else None
            if spec := finder.find_spec(name, path):
                return (spec.origin or "") if spec.has_location else "", list(spec.submodule_search_locations or ())
        return None


def _child(folders: list[str], name: str) -> tuple[str, list[str]] | None:
    bases = [os.path.join(folder, name) for folder in folders]
    for base in bases:
        if os.path.isfile(init := os.path.join(base, "__init__.py")):
            return init, [base]
        for suffix in (*EXTENSION_SUFFIXES, ".py"):
            if os.path.isfile(base + suffix):
                return base + suffix, []
    return ("", found) if (found := list(filter(os.path.isdir, bases))) else None


def _opening(path: str) -> Any:
    """A solver up to its last import, since nothing after that matters."""
    source = contents(path)
    try:
        return _parse(source[: source.index(b"\n", source.rindex(b"import"))]) if b"import" in source else []
    except (SyntaxError, ValueError):  # it ends within a statement
        return _parse(source)


def _body(path: str) -> Any:
    if (now := stamp(path)) != _trees.get(path, (0,))[0]:
        _trees[path] = now, _parse(contents(path))
    return _trees[path][1]


def _parse(source: str | bytes) -> Any:
    return compile(source, "<solver>", "exec", ast.PyCF_ONLY_AST, dont_inherit=True).body  # type: ignore[attr-defined]


def _assigned(statement: ast.AST) -> list[str]:
    nodes = list(walk(statement))
    defined = [node.name for node in nodes if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
    return defined + [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _is_never_run(statement: ast.AST, main: bool) -> bool:
    """`if TYPE_CHECKING:`, and a helper's `if __name__ == "__main__":`."""
    if not isinstance(statement, ast.If) or statement.orelse:
        return False
    test = statement.test
    if isinstance(test, ast.Compare):
        guard = getattr(test.left, "id", ""), type(test.ops[0]), getattr(test.comparators[0], "value", "")
        return guard == ("__name__", ast.Eq, "__main__") and not main
    return getattr(test, "id", getattr(test, "attr", "")) == "TYPE_CHECKING"
