"""IPython's own shell, set up to run a notebook as a solver. It comes from the solver's Python.

Unlike in Jupyter, code is compiled under its cell's name, an error is raised and not printed, stdout holds only what
the notebook itself shows, and the user's IPython profile is neither read nor written.
"""

from __future__ import annotations

import ast
import atexit
import linecache
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import nullcontext
from types import CodeType, FrameType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magics import execution
from traitlets.config import Config

from ....worker import current, imports
from ....worker.messages import BLOCKED
from ....worker.offline import SITE, SiteBlocked
from . import private_input

Parse = Callable[[str, str], ast.Module]  # gets the code and its cell's name
INLINE_BACKEND = "module://matplotlib_inline.backend_inline"


def start_shell(parse: Parse, on_compiled: Callable[[CodeType], None], text_of: Callable[[str], str]) -> NotebookShell:
    """Start the shell in `__main__`. `text_of` says how to show a string that is a cell's value."""
    os.environ["IPYTHONDIR"] = private_input.ipython_folder()
    os.makedirs(private_input.ipython_folder(), exist_ok=True)
    config = Config()
    config.HistoryManager.enabled = False
    config.DisplayFormatter.active_types = ["text/plain"]
    config.InteractiveShell.display_page = True  # `name?` must not start a pager
    shell: NotebookShell = NotebookShell.instance(
        config=config, user_module=sys.modules["__main__"], displayhook_class=_ValueWithoutPrompt
    )
    atexit.unregister(shell.atexit_operations)  # which would take its time to delete every variable
    shell.compile = _CellCompiler(parse, on_compiled)
    assert shell.extension_manager and shell.display_formatter
    shell.extension_manager.load_extension("storemagic")  # as Jupyter's kernel does
    shell.user_ns.pop("open", None)  # IPython's own refuses open(0), where the input is
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)

    def show_string(text: str, printer: Any, is_cycle: bool) -> None:
        is_whole_value = len(printer.stack) == 1
        printer.text(text_of(text) if is_whole_value else repr(text))

    shell.display_formatter.formatters["text/plain"].for_type(str, show_string)
    # The figures of %time and %timeit must not pass for answers.
    execution.print = _print_to_stderr  # type: ignore[attr-defined]  # it hides the built-in in that module
    _draw_inline()
    return shell


def _print_to_stderr(*values: object, **options: Any) -> None:
    options.setdefault("file", sys.stderr)
    print(*values, **options)


def _draw_inline() -> None:
    """Choose Jupyter's backend for matplotlib, so that `plt.show()` opens no window and waits for nobody."""
    if not os.environ.get("MPLBACKEND"):
        os.environ["MPLBACKEND"] = INLINE_BACKEND
        if "matplotlib" in sys.modules:  # it was preloaded, and has read the variable already
            sys.modules["matplotlib"].rcParams["backend"] = INLINE_BACKEND


class NotebookShell(InteractiveShell):
    compile: _CellCompiler
    _error: BaseException | None = None  # the first that IPython has caught

    def run_named_cell(self, name: str, source: str) -> None:
        """Run a cell, and raise any error that Jupyter would show."""
        self.compile.start_cell(name)
        self.run_cell(source, store_history=True)  # `_`, `Out` and a closing `;` need the history, which is in memory
        if self._error:
            raise self._error

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        """Keep the error and raise it again, which ends the cell. After `%run`, IPython would otherwise go on."""
        self._error = self._error or (exc_tuple or sys.exc_info())[1]
        if self._error:
            raise self._error

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    def safe_execfile(self, fname: Any, *args: Any, **kwargs: Any) -> None:
        """Run a file for `%run`, and count it as the solver's code."""
        imports.note_source(os.path.abspath(fname))
        super().safe_execfile(fname, *args, **kwargs)

    def system(self, cmd: str) -> None:
        """Run a `!` line. IPython's way starts a new session, which a timeout and offline.py would not reach."""
        command = self.var_expand(cmd, depth=1)
        done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        print(done.stdout.decode(errors="replace"), end="")
        self.user_ns["_exit_code"] = done.returncode

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        """Refuse a script that names the site. `%%bash` and its like send it to stdin, where offline.py cannot look."""
        if SITE in cell.lower() and magic_name in ("script", *_script_magics(self)):
            raise SiteBlocked(BLOCKED)
        return super().run_cell_magic(magic_name, line, cell)

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")

    def enable_gui(self, gui: str | None = None) -> None:
        """Do nothing, as there is no window."""

    def _tee(self, channel: str) -> Any:
        """Keep no copy of the output. IPython 9 would hold all of it in memory, and take twice as long to print."""
        return nullcontext()

    def init_virtualenv(self) -> None:
        """Do nothing. IPython would add the packages of any other environment that is activated."""


def _script_magics(shell: InteractiveShell) -> list[str]:
    from IPython.core.magics.script import ScriptMagics

    return list(ScriptMagics(shell).script_magics)


class _ValueWithoutPrompt(DisplayHook):
    def write_output_prompt(self) -> None:
        """Leave out `Out[3]:`, whose number could pass for an answer."""


class _CellCompiler(CachingCompiler):
    """Gives code the name and the line numbers of its cell, even where a magic such as `%%time` compiles it.

    Tracebacks, the progress line and `aoc why` know the solver's code by those.
    """

    def __init__(self, parse: Parse, on_compiled: Callable[[CodeType], None]) -> None:
        super().__init__()
        self._parse, self._on_compiled = parse, on_compiled
        self._names: list[str] = []  # of the cells so far

    def start_cell(self, name: str) -> None:
        self._names.append(name)

    def cache(self, *args: Any, **kwargs: Any) -> str:
        """Return the name for IPython to compile under. linecache holds the cell already, as the user wrote it."""
        return self._running_line()[0]

    def ast_parse(self, source: str, filename: str = "", symbol: str = "exec") -> ast.Module:
        """Parse a cell, the body of a cell magic, or the statement of a line magic."""
        name, line = self._running_line()
        lines = linecache.getlines(name)
        is_line_magic = line > 0 and not linecache.getline(name, line).lstrip().startswith("%%")
        if is_line_magic:
            return self._parse("\n" * (line - 1) + source, name)
        while line < len(lines) and lines[line].isspace():  # IPython has dropped the blank lines at the start
            line += 1
        current.cell_code[name] = "\n" * line + source
        return self._parse(current.cell_code[name], name)

    def __call__(self, source: Any, filename: str, symbol: str, *args: Any, **kwargs: Any) -> Any:
        if filename.startswith("<"):  # such as <timed exec>
            filename = self._running_line()[0]
        code = super().__call__(source, filename, symbol, *args, **kwargs)
        self._on_compiled(code)
        return code

    def _running_line(self) -> tuple[str, int]:
        """Return the cell and the line that has called a magic, or else the cell that is about to run, and 0."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename in self._names:
                return frame.f_code.co_filename, frame.f_lineno
            frame = frame.f_back
        return self._names[-1], 0
