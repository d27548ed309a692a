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
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from .messages import Emit, Job, Location

STANDIN = os.path.join(HERE, "standin")
CHECKED_HASH = MAGIC_NUMBER + b"\3\0\0\0"  # how a .pyc of PEP 552 begins
sources: list[str] = []  # the user's files of code, as they are imported


def prepare(job: Job, emit: Emit) -> None:
    """Make this the current job, and give this process the solver's view of `days`, `aocd` and the user's folders."""
    current.begin(job, emit)
    if job.needs_rewriting:
        from . import rewriting  # before the solver's folder can hide what this imports

        rewriting.rewrite_imports(note_source)
    if "days" in sys.modules or "aocd" in sys.modules:
        for name in [name for name in sys.modules if name.partition(".")[0] in ("days", "aocd")]:
            del sys.modules[name]
    sys.meta_path[:] = [_ReservedNames(job.location), *sys.meta_path, _LastResort(job.location)]
    sys.path[:0] = job.location.search_first


class _ReservedNames:
    """Finds our stand-in as `aocd`, and the solver's own `days`, which Python would merge with any other."""

    def __init__(self, location: Location) -> None:
        self._folders = [folder for folder in (*location.search_first, location.root) if folder]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "aocd":
            return PathFinder.find_spec(name, [STANDIN])
        if name == "days":
            for folder in self._folders:
                if spec := PathFinder.find_spec(name, [folder]):
                    if spec.submodule_search_locations is not None:
                        spec.submodule_search_locations = [os.path.join(folder, name)]
                    return spec
        return None


class _LastResort:
    """Finds modules in the top folders, which the owner's editor or installation would put on the path."""

    def __init__(self, location: Location) -> None:
        self._folders = location.search_last

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self._folders) if path is None else None
        if spec and spec.submodule_search_locations is not None:
            spec.submodule_search_locations = list(spec.submodule_search_locations)  # or it would follow sys.path
        return spec


def around_execution(spec: ModuleSpec, wrapper: Callable[[Callable[[ModuleType], None], ModuleType], None]) -> None:
    """Have `wrapper(execute, module)` called in place of `execute(module)`, when this module comes to be executed."""
    spec.loader = _WrappedLoader(spec, wrapper)  # type: ignore[assignment]


class _WrappedLoader:
    def __init__(self, spec: ModuleSpec, wrapper: Callable[..., None]) -> None:
        self._spec, self._wrapper = spec, wrapper
        self._loader: Any = spec.loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader
        self._wrapper(self._loader.exec_module, module)


def note_source(path: str) -> None:
    """Tell the runner of a file of the user's code, unless this process has generated it."""
    sources.append(path)
    if path not in files.written:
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
        try:
            kept = get_data(loader, path)
        except OSError:
            kept = b""
        return kept if kept.startswith(CHECKED_HASH) else CHECKED_HASH + bytes(8)

    SourceFileLoader.get_data = checked  # type: ignore[assignment,method-assign]
