"""How a feature takes part in a job. The job has a Setup from the feature, whose worker/extension.py does the work."""

from __future__ import annotations

import os
import sys
from importlib import import_module

from .messages import TOP
from .places import FEATURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable, Sequence
    from types import TracebackType
    from typing import Any

    from .messages import Setup


class Extension:
    """A feature's half in the worker. Override what you need."""

    rewrites = False  # whether it has a `rewrite` for this job

    def __init__(self, setup: Any) -> None:
        self.setup = setup

    def start(self) -> None:
        """Prepare the process, before the solver's folders can hide a module. A solver's child Python calls it too."""

    def rewrite(self, tree: ast.Module, path: str, last_line: int, is_solver: bool) -> None:
        """Change the syntax tree of the solver's own file, or else of a helper's."""

    def call(self, function: Callable[[], None]) -> None:
        """Call the function that runs the solver's code."""
        function()

    def frame_details(self, link: TracebackType, error: BaseException) -> str:
        """Return the lines to show beneath a frame of a traceback."""
        return ""

    def error_details(self, links: Sequence[TracebackType], error: BaseException, message: str) -> str:
        """Return the lines to show beneath a traceback. `links` are its entries in the solver's own code."""
        return ""

    def on_error(self, error: BaseException, message: str) -> None:
        """Act on an exception that is about to fail a part with this message."""


def extension_for(setup: Setup) -> Extension:
    extension: Extension = import_module(f"{type(setup).__module__}.extension").EXTENSION(setup)
    return extension


def expose_features() -> list[str]:
    """Let each feature's worker/ be imported without the runner's half, and return the modules of the extensions."""
    _add_bare_package(f"{TOP}.plugins", FEATURES)
    modules = []
    for name in os.listdir(FEATURES):
        folder = os.path.join(FEATURES, name)
        if os.path.isdir(os.path.join(folder, "worker")):
            _add_bare_package(f"{TOP}.plugins.{name}", folder)
            if os.path.isfile(os.path.join(folder, "worker", "extension.py")):
                modules.append(f"{TOP}.plugins.{name}.worker.extension")
    return modules


def _add_bare_package(name: str, folder: str) -> None:
    package = sys.modules[name] = type(sys)(name)
    package.__path__ = [folder]
