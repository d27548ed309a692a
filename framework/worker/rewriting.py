"""Compile the solver's own files with changes, and leave them as they are on disk.

An example's params replace constants (constants.py), and `aoc why` gives each branch a line of its own (coverage.py).
`--profile` lets a sample be taken at the end of each line (checkpoints.py).
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from . import constants, current
from .checkpoints import add_checkpoints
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
    if is_solver:
        constants.replace_in(tree)
    if current.job.profile == "lines":
        from .coverage import separate_branches

        separate_branches(tree, path, last_line)
    if current.job.profile == "samples" and sys.implementation.name == "cpython":
        add_checkpoints(tree)
