"""Add checkpoints for the samples, or run the solver under one of the slow profilers."""

from __future__ import annotations

import sys

from ....worker.extensions import Extension

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable

    from . import ProfileSetup


class Profiling(Extension):
    setup: ProfileSetup

    def start(self) -> None:
        if self.setup.profiler == "samples" and sys.implementation.name == "cpython":
            from .checkpoints import add_checkpoints

            self.rewrites, self._add_checkpoints = True, add_checkpoints

    def rewrite(self, tree: ast.Module, path: str, last_line: int, is_solver: bool) -> None:
        if self.rewrites:
            self._add_checkpoints(tree)

    def call(self, function: Callable[[], None]) -> None:
        if self.setup.profiler == "samples":
            function()
        else:
            from . import profilers

            if self.setup.profiler == "calls":
                profilers.count_calls(function)
            elif sys.implementation.name == "cpython":
                profilers.trace_memory(function)


EXTENSION = Profiling
