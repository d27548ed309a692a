"""An Advent of Code runner. These names are the whole API; a day imports none of them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .errors import AocError
    from .hookspecs import hookimpl
    from .model import Command, Day, Input, Kind, Launch, Part, Report, Result, Verdict
    from .session import Session

__all__ = [
    "AocError",
    "Command",
    "Day",
    "Input",
    "Kind",
    "Launch",
    "Part",
    "Report",
    "Result",
    "Session",
    "Verdict",
    "hookimpl",
]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """On first use, so that the command can start before anything slow is imported."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    home = {"AocError": "errors", "hookimpl": "hookspecs", "Session": "session"}.get(name, "model")
    return getattr(import_module(f".{home}", __name__), name)
