"""Run a notebook's cells: through IPython where the solver's Python has it, and otherwise as plain Python."""

from __future__ import annotations

import ast
import linecache
import sys
from contextlib import suppress
from importlib.util import find_spec

from ....worker import current
from ....worker.answers import DayError
from ....worker.places import shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType

    from .ipython_shell import NotebookShell

ANNOTATIONS = 0x1000000  # the flag of `from __future__ import annotations`, which holds for later cells too


class Notebook:
    def __init__(self, cells: Sequence[tuple[str, str]], on_compiled: Callable[[CodeType], None]) -> None:
        """Start IPython. `cells` has each cell's name and source, and `on_compiled` gets all code before it runs."""
        self._cells, self._on_compiled = cells, on_compiled
        self._last_lines: dict[str, int] = {}  # the highest line number that each cell has used
        for name, source in cells:
            lines = [f"{line}\n" for line in source.split("\n")]
            linecache.cache[name] = (len(source), None, lines, name)
            self._last_lines[name] = len(lines)
        self._flags = 0
        self._shell = self._start_ipython()

    def docstring(self) -> str | None:
        if self._cells:
            with suppress(SyntaxError, ValueError):
                return ast.get_docstring(ast.parse(self._cells[0][1]))
        return None

    def run(self) -> None:
        """Run the cells in order, until one raises."""
        for name, source in self._cells:
            if self._shell:
                self._shell.run_named_cell(name, source)
            else:
                self._run_plain_cell(name, source)

    def _start_ipython(self) -> NotebookShell | None:
        # As in Jupyter, a code.py or a token.py beside the notebook must not hide the module that IPython needs.
        search_path = sys.path.copy()
        sys.path[:] = [folder for folder in search_path if folder not in current.job.location.search_first]
        try:
            if find_spec("IPython") is None:
                vars(sys.modules["__main__"])["display"] = _display
                return None
            from .ipython_shell import start_shell

            return start_shell(self._parse, self._on_compiled, _text_of)
        finally:
            sys.path[:] = search_path

    def _parse(self, code: str, name: str) -> ast.Module:
        """Parse Python that belongs to this cell, and change it for an example's params and for `aoc why`."""
        tree = compile(code, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        assert isinstance(tree, ast.Module)
        if current.needs_rewriting():
            from ....worker.rewriting import rewrite_tree

            rewrite_tree(tree, name, self._last_lines[name])
            self._last_lines[name] = max(self._last_lines[name], *(getattr(at, "lineno", 0) for at in ast.walk(tree)))
        return tree

    def _run_plain_cell(self, name: str, source: str) -> None:
        """Run a cell without IPython. Its last value is shown as IPython would show it, unless a `;` follows."""
        try:
            tree = self._parse(source, name)
            last = tree.body[-1] if tree.body else None
            last_value = None
            if isinstance(last, ast.Expr) and not source.rstrip().endswith(";"):
                del tree.body[-1]
                last_value = compile(ast.Expression(last.value), name, "eval", self._flags, dont_inherit=True)
            statements = compile(tree, name, "exec", self._flags, dont_inherit=True)
        except SyntaxError as error:
            raise DayError(_needs_ipython(name, error)) from None
        self._flags |= statements.co_flags & ANNOTATIONS
        current.cell_code[name] = source

        main = vars(sys.modules["__main__"])
        self._on_compiled(statements)
        exec(statements, main)
        if last_value:
            self._on_compiled(last_value)
            if (value := eval(last_value, main)) is not None:
                _display(value)


def _needs_ipython(name: str, error: SyntaxError) -> str:
    job = current.job
    lines = [
        f"{shorten(name, job.location)}, line {error.lineno} is not plain Python: {error.msg}",
        f"    {linecache.getline(name, error.lineno or 0).strip()}",
        f"Magics, `!` and top-level `await` need the package ipython. {job.how_to_install('ipython')}",
    ]
    return "\n".join(lines)


def _display(*values: object) -> None:
    for value in values:
        print(_text_of(value))


def _text_of(value: object) -> str:
    """Return a value as a cell shows it. One line of text has no quotes, so that `f"Part 1: {n}"` names an answer."""
    return value if isinstance(value, str) and "\n" not in value else repr(value)
