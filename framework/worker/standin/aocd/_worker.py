"""Where the stand-in meets the worker, which is loaded under a private name."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ... import current
else:
    from _aoc_worker import current

__all__ = ["current"]
