"""Give every solver the stand-in for aocd, and give one that prints its answers the input on stdin."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

from ....worker import current, files
from ....worker.extensions import Extension
from . import InputSetup, private_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import TracebackType

STANDIN = os.path.join(os.path.dirname(os.path.abspath(__file__)), "standin")


class Inputs(Extension):
    setup: InputSetup

    def start(self) -> None:
        private_input.own_input, private_input.setup = self.setup.own_input, self.setup
        if "aocd" in sys.modules:
            for name in [name for name in sys.modules if name.partition(".")[0] == "aocd"]:
                del sys.modules[name]
        sys.meta_path.insert(0, self)
        if not current.job.action.prints:
            return
        if current.is_child:
            from .input_file import InputFile, on_open_in_child

            private_input.on_read = private_input.tell_parent_of_read
            files.redirect = InputFile(on_open_in_child, has_read_stdin=lambda: False).redirect
        else:
            input_file = os.open(private_input.input_file(), os.O_RDONLY)
            os.dup2(input_file, 0)
            os.close(input_file)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [STANDIN]) if name == "aocd" else None

    def error_details(self, links: Sequence[TracebackType], error: BaseException, message: str) -> str:
        if isinstance(error, (ImportError, AttributeError)) and ("'aocd'" in str(error) or "'aocd." in str(error)):
            return "That part of aocd is not available under aoc, which offers only aocd's main features."
        return ""


EXTENSION = Inputs
