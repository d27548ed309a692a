"""Import the user's modules from a copy of their work tree, such as an earlier commit."""

from __future__ import annotations

import os
import sys

from ....worker import imports
from ....worker.extensions import Extension
from ....worker.places import is_library, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

    from . import ImportsFrom


class FromCopy(Extension):
    """Finds in the copy any module that the other finders find in the work tree, as after `pip install -e .`."""

    setup: ImportsFrom

    def start(self) -> None:
        imports.uses_pyc, sys.dont_write_bytecode = False, True  # the copy has none, so the work tree must not gain
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or not (spec.has_location and spec.origin):  # a namespace's modules each come here in turn
            return spec
        file = os.path.realpath(spec.origin)
        if is_library(file) or within(file, self.setup.copy) or not within(file, self.setup.work_tree):
            return spec
        from importlib.util import spec_from_file_location

        copied = os.path.join(self.setup.copy, os.path.relpath(file, self.setup.work_tree))
        if not os.path.isfile(copied):
            raise ModuleNotFoundError(f"No module named {name!r} in that commit", name=name)
        return spec_from_file_location(name, copied)


EXTENSION = FromCopy
