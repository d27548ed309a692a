"""What `import` means while a solver runs."""

from __future__ import annotations

import os
import sys
from importlib._bootstrap_external import MAGIC_NUMBER
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from . import current, files
from .places import HERE, is_library, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .protocol import Emit, Job

STANDIN = os.path.join(HERE, "standin")
CHECKED_HASH = MAGIC_NUMBER + b"\3\0\0\0"  # how a .pyc of PEP 552 begins
sources: list[str] = []  # the user's, as they are imported


def prepare(job: Job, emit: Emit) -> None:
    """Give this process the solver's view of `days`, of `aocd` and of the user's own folders."""
    current.job, current.emit = job, emit
    if "days" in sys.modules or "aocd" in sys.modules:
        for name in [name for name in sys.modules if name.partition(".")[0] in ("days", "aocd")]:
            del sys.modules[name]
    sys.meta_path[:] = [Reserved(job), *sys.meta_path, LastResort(job)]
    sys.path[:0] = job.get("first", [])


class Reserved:
    """`aocd` is our stand-in. `days` is the solver's own folder, where Python would merge every one on the path."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "aocd":
            return PathFinder.find_spec(name, [STANDIN])
        for folder in [*self._job.get("first", []), self._job.get("root")] if name == "days" else ():
            if folder and (spec := PathFinder.find_spec(name, [folder])):
                if spec.submodule_search_locations is not None:
                    spec.submodule_search_locations = [os.path.join(folder, name)]
                return spec
        return None


class LastResort:
    """Stands for the editor or installation that puts the top folder on the owner's path."""

    def __init__(self, job: Job) -> None:
        self._folders = job.get("last", [])

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self._folders) if path is None else None
        if spec and spec.submodule_search_locations is not None:
            spec.submodule_search_locations = list(spec.submodule_search_locations)  # or it would follow sys.path
        return spec


def note_source(path: str) -> None:
    """Tell the runner of a file of the user's code, unless this process has generated it."""
    sources.append(path)
    if path not in files.written:
        current.emit(("source", path, stamp(path)))


def check_sources() -> None:
    """Python trusts a .pyc whose source has the same size and second, unless it is of the kind that holds a hash.

    For the user's files, any other is passed off as one with the wrong hash, so Python writes that kind in its place.
    """
    get_data = SourceFileLoader.get_data

    def checked(loader: SourceFileLoader, path: str) -> bytes:
        if not path.endswith(".pyc") or is_library(loader.path):
            return get_data(loader, path)
        note_source(os.path.abspath(loader.path))
        try:
            kept = get_data(loader, path)
        except OSError:
            kept = b""
        return kept if kept.startswith(CHECKED_HASH) else CHECKED_HASH + bytes(8)

    SourceFileLoader.get_data = checked  # type: ignore[assignment,method-assign]
