"""Reply to the runner's looks, add variables to tracebacks, open the debugger, and trace lines for `aoc why`."""

from __future__ import annotations

import os
import sys

from ....worker import current, files
from ....worker.extensions import Extension
from ....worker.messages import Prompted
from . import observer, variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Sequence
    from pdb import Pdb
    from types import TracebackType

    from . import DebugSetup


class Debugging(Extension):
    setup: DebugSetup

    def start(self) -> None:
        if current.pipes:
            observer.start(current.job, self.setup.shows_variables, *current.pipes)
            if not os.environ.get("PYTHONBREAKPOINT"):
                sys.breakpointhook = lambda *args, **kwargs: _open_debugger().set_trace(sys._getframe(1))
        if self.setup.traces_lines:
            from . import coverage

            self.rewrites = True
            coverage.start(current.job.location, current.emit)

    def rewrite(self, tree: ast.Module, path: str, last_line: int, is_solver: bool) -> None:
        if self.rewrites:
            from .coverage import separate_branches

            separate_branches(tree, path, last_line)

    def frame_details(self, link: TracebackType, error: BaseException) -> str:
        if not self.setup.shows_variables:
            return ""
        return variables.variables_text(link.tb_frame, link.tb_lineno or 0, variables.variables_at(link, error))

    def error_details(self, links: Sequence[TracebackType], error: BaseException, message: str) -> str:
        if not self.setup.shows_variables or isinstance(error, ImportError):
            return ""
        return variables.input_line_in_hand(links, error, message, current.job.text)

    def on_error(self, error: BaseException, message: str) -> None:
        """Under --pdb, open the debugger on the solver's own frames, at the last of them."""
        if not self.setup.opens_debugger:
            return
        from ....worker.faults import own_links

        print(message, file=sys.stderr)
        if links := own_links(error, current.job.location):
            links[-1].tb_next = None
            debugger = _open_debugger()
            debugger.reset()
            debugger.interaction(None, links[0])


def _open_debugger() -> Pdb:
    from pdb import Pdb

    current.emit(Prompted())
    if current.keyboard is None:
        return Pdb(nosigint=True)
    # A script's own streams carry its input and its answers.
    return Pdb(stdin=files.text_stream(current.keyboard, "r"), stdout=files.text_stream(2, "w"), nosigint=True)


EXTENSION = Debugging
