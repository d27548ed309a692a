"""Patch a library's module as it is imported, so that a solver pays only for those that it uses."""

from __future__ import annotations

import sys

from .places import is_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


class _Patcher:
    """A finder for sys.meta_path."""

    def __init__(self) -> None:
        self.patches: dict[str, list[Callable[[Any], None]]] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.patches:
            return None
        later = [finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and spec.origin and is_library(spec.origin):  # and not the user's own threading.py
            spec.loader = _PatchingLoader(spec, self.patches[name])  # type: ignore[assignment]
        return spec


class _PatchingLoader:
    def __init__(self, spec: ModuleSpec, patches: list[Callable[[Any], None]]) -> None:
        self._spec, self._patches = spec, patches
        self._loader: Any = spec.loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        for patch in self._patches:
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
    """Have `listener` called with the values of the arguments of each call of a library's function or method."""

    def call(real: Any, *args: Any, **kwargs: Any) -> Any:
        listener(*args, *kwargs.values())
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
