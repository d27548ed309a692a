"""Where the stand-in meets the worker, which is loaded under a private name."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from ......worker import current, places
    from ... import private_input
else:
    from _aoc_private.plugins.scripts.worker import private_input
    from _aoc_private.worker import current, places

__all__ = ["current", "left_out", "places", "private_input"]


def left_out(owner: str) -> Callable[[str], NoReturn]:
    """Return a `__getattr__` for this module or class, which says why a name is missing."""

    def missing_attribute(name: str) -> NoReturn:
        raise AttributeError(f"{owner}.{name} is not available under aoc")

    return missing_attribute
