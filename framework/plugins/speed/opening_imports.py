"""Read which libraries open a solver's file, and the files of the helpers that it imports there. No code is run.

The reading stops at the first statement that runs any other code, since that might change what a later import does.
It goes on past the code of a helper that has no means to do so.
"""

import ast
import os
import re
import sys
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ...worker.messages import Job
from ...worker.places import contents, is_installed, is_own

Libraries = tuple[tuple[str, str], ...]  # each module, and the submodule that `from` takes of it, or ""
# With these a helper can change the environment, the current folder or the import path, for a later import.
SURROUNDINGS = {"os": rb"environ|putenv|unsetenv|chdir", "sys": rb"path\b(?!lib)", "site": rb"add"}


class _Module(NamedTuple):
    file: str  # "" for a folder with no __init__.py
    folders: list[str]  # of its submodules

    @property
    def path(self) -> str:
        return self.file or self.folders[0]


class _OtherCode(Exception):
    """Ends the reading."""


def opening_imports(job: Job, search_path: Sequence[str], safe: Collection[str]) -> Libraries | None:
    """Return the `safe` libraries that the solver starts with, or None if it has no standard import either."""
    reader = _Reader(job, search_path, safe)
    # The solver meets any fault in its files for itself.
    with suppress(_OtherCode, SyntaxError, ValueError, OSError, RecursionError, MemoryError):
        reader.read_solver()
    return tuple(dict.fromkeys(reader.libraries)) if reader.libraries or reader.has_standard else None


def forget_files() -> None:
    """Drop what is known of the files, before a new run."""
    _find.cache_clear()
    _parse_file.cache_clear()


class _Reader:
    def __init__(self, job: Job, search_path: Sequence[str], safe: Collection[str]) -> None:
        self._action, self._location, self._search_path, self._safe = job.action, job.location, search_path, safe
        self.libraries: list[tuple[str, str]] = []
        self.has_standard = False
        self._helpers: dict[str, _Module] = {}

    def read_solver(self) -> None:
        location = self._location
        package = location.module.rpartition(".")[0]
        if self._action.cells is not None:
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
            submodule = f"{name}.{alias.name}"
            if name in self._helpers and alias.name == "*" and self._helpers[name].folders:
                raise _OtherCode  # the package's __all__ may name any submodule
            if name in self._helpers and self._locate(submodule):
                self._import(submodule)
            elif (name, "") in self.libraries and self._locate(submodule):
                self.libraries.append((name, alias.name))

    def _import(self, name: str) -> None:
        top = name.partition(".")[0]
        if name in self._helpers or top == "aocd":  # the worker has a stand-in for aocd
            return
        if self._is_standard(top):
            self.has_standard = True
            return
        package = self._locate(top)
        if package and is_own(package.path, self._location) and (module := self._locate(name)):
            self._import_helper(name, module)
        elif package and is_installed(package.path) and top in self._safe:
            self.libraries.append((name, ""))
        else:
            raise _OtherCode

    def _import_helper(self, name: str, module: _Module) -> None:
        parent = name.rpartition(".")[0]
        if parent:
            self._import(parent)
        self._helpers[name] = module
        package = name if module.folders else parent
        if module.file and name == self._location.module:
            self._read(_parse_to_last_import(module.file), package)
        elif module.file:
            try:
                self._read(_parse_file(module.file), package)
            except _OtherCode:
                if not self._is_self_contained(module.file):
                    raise

    def _is_self_contained(self, file: str) -> bool:
        """Return whether a helper uses only the standard library, and names nothing there that an import depends on."""
        imported: set[str] = set()
        for node in ast.walk(ast.Module(_parse_file(file), [])):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or "").partition(".")[0])
        if not all(name == "aocd" or self._is_standard(name) for name in imported):
            return False
        source = contents(file)
        return not any(module in imported and re.search(names, source) for module, names in SURROUNDINGS.items())

    def _is_standard(self, name: str) -> bool:
        """Return whether this is a module of the standard library that no other file hides."""
        if name not in sys.stdlib_module_names:
            return False
        namesake = _find(name, *self._location.search_first, *self._search_path)
        return not (namesake and namesake.file)

    def _locate(self, name: str) -> _Module | None:
        """Find a module where the worker would, without importing its package."""
        parent, _, last = name.rpartition(".")
        if parent:
            package = self._helpers.get(parent) or self._locate(parent)
            return _find(last, *package.folders) if package else None
        location = self._location
        if name == "days":
            own_days = (_find(name, folder) for folder in (*location.search_first, location.root) if folder)
            return next(filter(None, own_days), None)
        return _find(name, *location.search_first, *self._search_path) or _find(name, *location.search_last)


@cache
def _find(name: str, *folders: str) -> _Module | None:
    """Return the first module or package of this name in these folders. Many days ask for the same ones."""
    bases = [os.path.join(folder, name) for folder in folders]
    for base in bases:
        if os.path.isfile(init := os.path.join(base, "__init__.py")):
            return _Module(init, [base])
        if os.path.isfile(base + ".py"):
            return _Module(base + ".py", [])
    plain_folders = [base for base in bases if os.path.isdir(base)]
    return _Module("", plain_folders) if plain_folders else None


def _is_plain_definition(statement: ast.stmt) -> bool:
    """Return whether this is a docstring, or else defines a function or a constant and calls nothing."""
    match statement:
        case ast.FunctionDef(decorator_list=[], args=part) | ast.Assign(targets=[ast.Name()], value=part):
            return not any(isinstance(node, ast.Call) for node in ast.walk(part))
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _parse_to_last_import(path: str) -> list[ast.stmt]:
    """Parse a solver's file only as far as matters. The rest may be long, or be for a newer Python than ours."""
    source = contents(path)
    if b"import" not in source:
        return []
    try:
        return _parse(source[: source.index(b"\n", source.rindex(b"import"))])
    except (SyntaxError, ValueError):  # that line ends within a statement, or is the last
        return _parse(source)


@cache
def _parse_file(path: str) -> list[ast.stmt]:
    """Parse a helper, which many days may share."""
    return _parse(contents(path))


def _parse(source: str | bytes) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):  # the worker shows them
        return ast.parse(source).body
