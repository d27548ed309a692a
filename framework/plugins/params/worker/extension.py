"""Compile the solver's file with the example's params, and keep that code out of Numba's cache."""

from __future__ import annotations

from ....worker.extensions import Extension
from ....worker.patching import after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any


class Params(Extension):
    rewrites = True

    def start(self) -> None:
        from .constants import replace_in

        self._replace_in = replace_in
        after_import("numba.core.caching", _disable_numba_cache)

    def rewrite(self, tree: ast.Module, path: str, last_line: int, is_solver: bool) -> None:
        if is_solver:
            self._replace_in(tree)


def _disable_numba_cache(caching: Any) -> None:
    """Keep Numba from loading or saving compiled code. That holds the values of constants, which params replace."""
    caching.Cache.load_overload = caching.NullCache.load_overload
    caching.Cache.save_overload = caching.NullCache.save_overload


EXTENSION = Params
