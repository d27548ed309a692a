"""An Advent of Code runner. These names are the whole API for plugins; a day imports none of them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .errors import AocError
    from .model import Command, Day, Input, Part, Result
    from .plugins.hookspecs import hookimpl

__all__ = ["AocError", "Command", "Day", "Input", "Part", "Result", "hookimpl"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """On first use, so that the command can start before anything slow is imported."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import errors, model
    from .plugins import hookspecs

    return (vars(errors) | vars(hookspecs) | vars(model))[name]
