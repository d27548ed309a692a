"""What `import` means while a solver runs."""

from __future__ import annotations

import os
import sys
from importlib._bootstrap_external import MAGIC_NUMBER
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from . import current, files
from .messages import OpenedFile
from .places import HERE, is_library, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .messages import Emit, Job, Location

OUR_PACKAGES = ("days", "framework")  # a solver's own packages may have these names too
OUR_FOLDER = os.path.dirname(os.path.dirname(HERE))  # which holds them
CHECKED_HASH = MAGIC_NUMBER + b"\3\0\0\0"  # how a .pyc of PEP 552 begins
sources: list[str] = []  # the user's files of code, as they are imported
uses_pyc = True  # for those files


def prepare(job: Job, emit: Emit) -> None:
    """Make this the current job, start its extensions, and give this process the solver's view of the modules."""
    current.begin(job, emit)
    for name in OUR_PACKAGES:
        if name in sys.modules:
            for each in [each for each in sys.modules if each.partition(".")[0] == name]:
                del sys.modules[each]
    sys.meta_path[:] = [_ReservedNames(job.location), *sys.meta_path, _LastResort(job.location)]
    for extension in current.extensions:
        extension.start()
    if current.needs_rewriting():
        from . import rewriting

        rewriting.rewrite_imports(note_source)
    sys.path[:0] = job.location.search_first  # last, so that the solver's folder hides nothing that we import


class _ReservedNames:
    """Finds the solver's own `days` or `framework`, which ours would hide or join."""

    def __init__(self, location: Location) -> None:
        self._folders = [folder for folder in (*location.search_first, location.root, *location.search_last) if folder]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in OUR_PACKAGES:
            for folder in self._folders + [folder for folder in sys.path if folder != OUR_FOLDER]:
                if spec := PathFinder.find_spec(name, [folder]):
                    if spec.submodule_search_locations is not None:
                        spec.submodule_search_locations = [os.path.join(folder, name)]
                    return spec
        return None


class _LastResort:
    """Finds modules in the top folders, which the owner's editor or installation would put on the path."""

    def __init__(self, location: Location) -> None:
        self._folders = [folder for folder in (*location.search_last, location.root) if folder]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self._folders) if path is None else None
        if spec and spec.submodule_search_locations is not None:
            spec.submodule_search_locations = list(spec.submodule_search_locations)  # or it would follow sys.path
        return spec


def note_source(path: str) -> None:
    """Tell the runner of a file of the user's code, unless this process has generated it."""
    sources.append(path)
    if path not in files.written and not current.is_child:
        current.emit(OpenedFile(path=path, stamp=stamp(path), is_code=True))


def distrust_pyc_times() -> None:
    """Have Python check each .pyc of the user's by a hash of its source.

    Python trusts an ordinary .pyc whose source has the same size and second. We pass such a file off as one with the
    wrong hash, so that Python writes the kind with a hash in its place.
    """
    get_data = SourceFileLoader.get_data

    def checked(loader: SourceFileLoader, path: str) -> bytes:
        if not path.endswith(".pyc") or is_library(loader.path):
            return get_data(loader, path)
        note_source(os.path.abspath(loader.path))
        if not uses_pyc:
            return CHECKED_HASH + bytes(8)
        try:
            kept = get_data(loader, path)
        except OSError:
            kept = b""
        return kept if kept.startswith(CHECKED_HASH) else CHECKED_HASH + bytes(8)

    SourceFileLoader.get_data = checked  # type: ignore[assignment,method-assign]
