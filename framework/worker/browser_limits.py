"""Hide from a day that the browser's Python has 32 bits and a small stack."""

from __future__ import annotations

import builtins
import functools
import sys
from collections import OrderedDict
from types import GeneratorType, ModuleType
from typing import Any, Callable

FRAMES = 3  # our stand-ins make at most so many frames of each one that the day counted on


def widen_maxsize(root: str) -> None:
    """The day's own files see 64 bits. Libraries pass the value to C, or choose types by it, so they keep the truth."""
    true = sys.maxsize

    class Sys(ModuleType):
        @property
        def maxsize(self) -> int:
            return 2**63 - 1 if str(sys._getframe(1).f_globals.get("__file__")).startswith(root) else true

    sys.__class__ = Sys


def spare_the_stack() -> None:
    """Replace the C functions that days recurse through with slower ones in Python.

    A call from Python to Python takes none of the browser's stack, but one through C does, and a few hundred fill it.
    """
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() * FRAMES)
    vars(sys).update(
        setrecursionlimit=lambda limit: set_limit(min(limit * FRAMES, 2**31 - 1)),
        getrecursionlimit=lambda: get_limit() // FRAMES,
    )
    vars(functools).update(_lru_cache_wrapper=_cached)
    vars(builtins).update({each.__name__: _draining(each) for each in (sum, min, max, sorted)}, any=_any, all=_all)


def _draining(function: Callable[..., Any]) -> Callable[..., Any]:
    """Runs a generator to its end in Python, and hands the items to the real function."""

    def drained(first: Any, /, *rest: Any, **options: Any) -> Any:
        if isinstance(first, GeneratorType):
            first = [item for item in first]  # noqa: C416 (list() is C)
        return function(first, *rest, **options)

    return drained


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _cached(function: Callable[..., Any], maxsize: int | None, typed: bool, info: Callable[..., Any]) -> Any:
    """What `functools.lru_cache` wraps a function in. The library's own Python version is hidden by its C one."""
    results: OrderedDict[Any, Any] = OrderedDict()
    hits = misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key = functools._make_key(args, kwargs, typed)
        if key in results:
            hits += 1
            results.move_to_end(key)
            return results[key]
        misses += 1
        results[key] = result = function(*args, **kwargs)
        if maxsize is not None and len(results) > maxsize:
            results.popitem(last=False)
        return result

    def cache_clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    vars(wrapper).update(cache_clear=cache_clear, cache_info=lambda: info(hits, misses, maxsize, len(results)))
    return wrapper
