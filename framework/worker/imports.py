"""What `import` means while a solver runs."""

from __future__ import annotations

import os
import sys
from importlib._bootstrap_external import MAGIC_NUMBER
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from . import current, files
from .messages import OpenedFile
from .places import HERE, is_library, stamp, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from .messages import Emit, Job, Location

STANDIN = os.path.join(HERE, "standin")
OUR_PACKAGES = ("days", "framework")  # a solver's own packages may have these names too
OUR_FOLDER = os.path.dirname(os.path.dirname(HERE))  # which holds them
CHECKED_HASH = MAGIC_NUMBER + b"\3\0\0\0"  # how a .pyc of PEP 552 begins
sources: list[str] = []  # the user's files of code, as they are imported
_uses_pyc = True  # for those files


def prepare(job: Job, emit: Emit) -> None:
    """Make this the current job, and give this process the solver's view of `days`, `aocd` and the user's folders."""
    current.begin(job, emit)
    if job.needs_rewriting:
        from . import rewriting  # before the solver's folder can hide what this imports

        rewriting.rewrite_imports(note_source)
    if job.params:
        after_import("numba.core.caching", _disable_numba_cache)
    reserved = {"aocd", *OUR_PACKAGES}
    if not reserved.isdisjoint(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] in reserved]:
            del sys.modules[name]
    sys.meta_path[:] = [_ReservedNames(job.location), *sys.meta_path, _LastResort(job.location)]
    sys.path[:0] = job.location.search_first
    if job.imports_from:
        global _uses_pyc
        _uses_pyc, sys.dont_write_bytecode = False, True  # the copy has none, so the work tree must not gain by them
        sys.meta_path.insert(0, _FromCopy(*job.imports_from))


def _disable_numba_cache(caching: Any) -> None:
    """Keep Numba from loading or saving compiled code. That holds the values of constants, which params replace."""
    caching.Cache.load_overload = caching.NullCache.load_overload
    caching.Cache.save_overload = caching.NullCache.save_overload


class _ReservedNames:
    """Finds our stand-in as `aocd`, and the solver's own `days` or `framework`, which ours would hide or join."""

    def __init__(self, location: Location) -> None:
        self._folders = [folder for folder in (*location.search_first, location.root, *location.search_last) if folder]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "aocd":
            return PathFinder.find_spec(name, [STANDIN])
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
        self._folders = location.search_last

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self._folders) if path is None else None
        if spec and spec.submodule_search_locations is not None:
            spec.submodule_search_locations = list(spec.submodule_search_locations)  # or it would follow sys.path
        return spec


class _FromCopy:
    """Finds in the copy any module that the other finders find in the work tree, as after `pip install -e .`."""

    def __init__(self, work_tree: str, copy: str) -> None:
        self._work_tree, self._copy = work_tree, copy

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or not (spec.has_location and spec.origin):  # a namespace's modules each come here in turn
            return spec
        file = os.path.realpath(spec.origin)
        if is_library(file) or within(file, self._copy) or not within(file, self._work_tree):
            return spec
        from importlib.util import spec_from_file_location

        copied = os.path.join(self._copy, os.path.relpath(file, self._work_tree))
        if not os.path.isfile(copied):
            raise ModuleNotFoundError(f"No module named {name!r} in that commit", name=name)
        return spec_from_file_location(name, copied)


class _Patcher:
    """Patches modules as they are imported, so that a solver pays only for those that it uses."""

    def __init__(self) -> None:
        self.patches: dict[str, list[Callable[[Any], None]]] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.patches:
            return None
        later = [finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and spec.origin and is_library(spec.origin):  # and not the user's own threading.py
            around_execution(spec, self._execute_and_patch)
        return spec

    def _execute_and_patch(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        execute(module)
        for patch in self.patches[module.__name__]:
            patch(module)


_patcher = _Patcher()


def after_import(name: str, patch: Callable[[Any], None]) -> None:
    """Call `patch` with a library's module: now if that is loaded, and otherwise once it is."""
    if name in sys.modules:
        patch(sys.modules[name])
        return
    if _patcher not in sys.meta_path:
        sys.meta_path.insert(0, _patcher)
    _patcher.patches.setdefault(name, []).append(patch)


def before_call(module: str, function: str, listener: Callable[..., object]) -> None:
    """Have `listener` called with the positional arguments of each call of a library's function or method."""

    def call(real: Any, *args: Any, **kwargs: Any) -> Any:
        listener(*args)
        return real(*args, **kwargs)

    after_import(module, lambda loaded: _wrap(loaded, function, call))


def after_call(module: str, function: str, listener: Callable[..., object]) -> None:
    """Have `listener` called with the result, and then the positional arguments, of each call that returns."""

    def call(real: Any, *args: Any, **kwargs: Any) -> Any:
        result = real(*args, **kwargs)
        listener(result, *args)
        return result

    after_import(module, lambda loaded: _wrap(loaded, function, call))


def _wrap(module: ModuleType, dotted_name: str, call: Callable[..., Any]) -> None:
    class_name, _, name = dotted_name.rpartition(".")
    owner = getattr(module, class_name) if class_name else module
    real = getattr(owner, name)

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return call(real, *args, **kwargs)

    wrapper.__wrapped__ = real  # type: ignore[attr-defined]
    wrapper.__module__, wrapper.__name__, wrapper.__qualname__ = module.__name__, name, dotted_name  # for pickle
    setattr(owner, name, wrapper)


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
        if not _uses_pyc:
            return CHECKED_HASH + bytes(8)
        try:
            kept = get_data(loader, path)
        except OSError:
            kept = b""
        return kept if kept.startswith(CHECKED_HASH) else CHECKED_HASH + bytes(8)

    SourceFileLoader.get_data = checked  # type: ignore[assignment,method-assign]
