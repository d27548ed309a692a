"""Read which libraries open a solver's file, and the files of the helpers that it imports there. No code is run.

The reading stops at the first statement that runs any other code, since that might change what a later import does.
It goes on past the code of a helper that imports only the standard library. The worker then checks what that code does.
"""

import ast
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..worker.messages import Job, RunScript
from ..worker.places import contents, is_own, stamp

Library = tuple[str, str]  # a module, and the submodule that `from` takes of it, or ""
STANDARD = sys.stdlib_module_names | {"aocd"}  # the worker has a stand-in for aocd


class OpeningImports(NamedTuple):
    libraries: tuple[Library, ...]  # those that are installed, in the solver's order
    has_standard: bool  # it imports from the standard library too
    early_sources: frozenset[str]  # the modules whose names are read before the last library is imported
    early_helpers: dict[str, list[str]]  # the helpers whose code runs before then, each with what it imports

    @property
    def is_worth_preloading(self) -> bool:
        return bool(self.libraries) or self.has_standard


class _Module(NamedTuple):
    file: str  # "" for a folder with no __init__.py
    folders: list[str]  # of its submodules


class _OtherCode(Exception):
    """Ends the reading."""


def opening_imports(job: Job, search_path: Sequence[str]) -> OpeningImports:
    """Return the imports that the job's solver starts with. `search_path` is that of the Python that will run it."""
    reader = _Reader(job, search_path)
    # The solver meets any fault in its files for itself.
    with suppress(_OtherCode, SyntaxError, ValueError, OSError, RecursionError, MemoryError):
        reader.read_solver()
    return OpeningImports(tuple(reader.libraries), reader.has_standard, reader.early_sources, reader.early_helpers)


class _Reader:
    def __init__(self, job: Job, search_path: Sequence[str]) -> None:
        self._action, self._location, self._search_path = job.action, job.location, search_path
        self.libraries: list[Library] = []
        self.has_standard = False
        self.early_sources: frozenset[str] = frozenset()
        self.early_helpers: dict[str, list[str]] = {}
        self._helpers_with_code: dict[str, list[str]] = {}
        self._sources: set[str] = set()  # every module whose names have been read so far
        self._helpers: dict[str, _Module] = {}

    def read_solver(self) -> None:
        location = self._location
        package = location.module.rpartition(".")[0]
        if isinstance(self._action, RunScript) and self._action.cells is not None:
            if self._locate("IPython"):  # the worker imports it before the first cell
                self._import("IPython")
            for _, cell in self._action.cells:
                self._read(_parse(cell), package)
        elif location.search_last:  # it is run from its file
            self._read(_parse_to_last_import(location.path), package)
        elif location.module:
            self._import(location.module)

    def _read(self, statements: list[ast.stmt], package: str) -> None:
        for statement in statements:
            if isinstance(statement, ast.Import):
                for alias in statement.names:
                    self._import(alias.name)
            elif isinstance(statement, ast.ImportFrom):
                self._import_from(statement, package)
            elif not _is_plain_definition(statement):
                raise _OtherCode

    def _import_from(self, statement: ast.ImportFrom, package: str) -> None:
        base = package.rsplit(".", statement.level - 1)[0] if statement.level else ""
        name = ".".join(filter(None, [base, statement.module]))
        self._import(name)
        for alias in statement.names:
            if name in self._helpers:
                self._import_from_helper(name, alias.name)
            elif (name, "") in self.libraries and self._locate(f"{name}.{alias.name}"):
                self._add_library(name, alias.name)
        self._sources.add(name)

    def _import_from_helper(self, name: str, member: str) -> None:
        """Follow `from name import member` if that imports a submodule. Stop where only a run can tell."""
        package = self._helpers[name]
        if member == "*" and package.folders:  # its __all__ may name any submodule
            raise _OtherCode
        if f"{name}.{member}" not in self._helpers and _find(member, package.folders):
            if package.file and member.encode() in contents(package.file):  # the package may bind that name itself
                raise _OtherCode
            self._import(f"{name}.{member}")

    def _import(self, name: str) -> None:
        top = name.partition(".")[0]
        if name in self._helpers or top == "aocd":
            return
        if top in STANDARD:
            if self._is_shadowed(name):
                raise _OtherCode
            self.has_standard = True
        elif (module := self._locate(name)) and is_own(module.file or module.folders[0], self._location):
            self._import_helper(name, module)
        else:
            self._add_library(name, "")

    def _import_helper(self, name: str, module: _Module) -> None:
        parent = name.rpartition(".")[0]
        if parent:
            self._import(parent)
        self._helpers[name] = module
        if not module.file:
            return
        package = name if module.folders else parent
        if name == self._location.module:
            self._read(_parse_to_last_import(module.file), package)
            return
        statements = _parse_file(module.file, stamp(module.file))
        try:
            self._read(statements, package)
        except _OtherCode:
            imported = _all_imports(statements)
            if any(each.partition(".")[0] not in STANDARD or self._is_shadowed(each) for each in imported):
                raise  # its code could change a library, which the worker would not see
            self._sources.update(imported)
            self._helpers_with_code[name] = imported

    def _is_shadowed(self, name: str) -> bool:
        """Return whether a file of the user's, or an installed one, has the name of this standard module."""
        top = name.partition(".")[0]
        namesake = _find(top, [*self._location.search_first, *self._search_path])
        return top != "aocd" and namesake is not None and namesake.file != ""

    def _add_library(self, name: str, submodule: str) -> None:
        if (name, submodule) not in self.libraries:
            self.libraries.append((name, submodule))
            self.early_sources = frozenset(self._sources)
            self.early_helpers = dict(self._helpers_with_code)

    def _locate(self, name: str) -> _Module | None:
        """Find a module where the worker would, without importing its package."""
        parent, _, last = name.rpartition(".")
        if parent:
            package = self._helpers.get(parent) or self._locate(parent)
            return _find(last, package.folders) if package else None
        location = self._location
        if name == "days":
            own_days = (_find(name, [folder]) for folder in (*location.search_first, location.root) if folder)
            return next(filter(None, own_days), None)
        return _find(name, [*location.search_first, *self._search_path]) or _find(name, location.search_last)


def _find(name: str, folders: Sequence[str]) -> _Module | None:
    """Return the first module or package of this name in these folders."""
    bases = [os.path.join(folder, name) for folder in folders]
    for base in bases:
        if os.path.isfile(init := os.path.join(base, "__init__.py")):
            return _Module(init, [base])
        if os.path.isfile(base + ".py"):
            return _Module(base + ".py", [])
    plain_folders = [base for base in bases if os.path.isdir(base)]
    return _Module("", plain_folders) if plain_folders else None


def _all_imports(statements: list[ast.stmt]) -> list[str]:
    """Return every module that this code imports, within functions too. A dot stands for a relative import."""
    names = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append("." if node.level else node.module or "")
    return names


def _is_plain_definition(statement: ast.stmt) -> bool:
    """Return whether this is a docstring, a function with no decorator, or a constant. None of those runs code."""
    match statement:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.FunctionDef(decorator_list=[], args=arguments):
            has_call = any(isinstance(node, ast.Call) for node in ast.walk(arguments))  # as an annotation may
            return not has_call and all(map(_is_literal, filter(None, [*arguments.defaults, *arguments.kw_defaults])))
        case ast.Assign(targets=[ast.Name()], value=value):
            return _is_literal(value)
    return False


def _is_literal(value: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(value))


def _parse_to_last_import(path: str) -> list[ast.stmt]:
    """Parse a solver's file only as far as matters. The rest may be long, or be for a newer Python than ours."""
    source = contents(path)
    if b"import" not in source:
        return []
    try:
        return _parse(source[: source.index(b"\n", source.rindex(b"import"))])
    except (SyntaxError, ValueError):  # that line ends within a statement, or is the last
        return _parse(source)


@lru_cache(maxsize=256)
def _parse_file(path: str, _stamp: object) -> list[ast.stmt]:
    """Parse a helper, which many days may share, once for each save."""
    return _parse(contents(path))


def _parse(source: str | bytes) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):  # the worker shows them
        return ast.parse(source).body
