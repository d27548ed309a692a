"""Where the stand-in meets the worker, which is loaded under a private name."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ......worker import current, places
    from ... import private_input
else:
    from _aoc_private.plugins.scripts.worker import private_input
    from _aoc_private.worker import current, places

__all__ = ["current", "places", "private_input"]
