"""Compile the solver's own files with the changes of the job's extensions, which do not reach the disk."""

from __future__ import annotations

import ast
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from . import current
from .places import is_own


def rewrite_imports(note_source: Callable[[str], None]) -> None:
    """Have an import of one of the solver's files compile it with the changes, and neither read nor write a .pyc."""
    get_code, location = SourceFileLoader.get_code, current.job.location

    def get_rewritten_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        is_solver = name == location.module or loader.path == location.path
        if not (is_solver or is_own(loader.path, location)):
            return get_code(loader, name)
        note_source(loader.path)
        return compile_rewritten(loader.get_data(loader.path), loader.path, is_solver=is_solver)

    SourceFileLoader.get_code = get_rewritten_code  # type: ignore[assignment,method-assign]


def rewrite_main_module() -> None:
    """Do the same where a new process of `multiprocessing` runs the script again, which it does through runpy."""
    import runpy

    def compile_file(source: bytes, path: str, mode: str) -> Any:
        return compile_rewritten(source, path, is_solver=path == current.job.location.path)

    runpy.compile = compile_file  # type: ignore[attr-defined]


def compile_rewritten(source: str | bytes, path: str, is_solver: bool = True) -> CodeType:
    """Compile the solver's file, or else a helper's."""
    tree: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    rewrite_tree(tree, path, len(source.splitlines()), is_solver)
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def rewrite_tree(tree: ast.Module, path: str, last_line: int, is_solver: bool = True) -> None:
    for extension in current.extensions:
        extension.rewrite(tree, path, last_line, is_solver)
