"""An Advent of Code runner. These names are the whole API for plugins; a day imports none of them."""

from .errors import AocError
from .hookspecs import hookimpl
from .model import Command, Day, Input, Part, Result

__all__ = ["AocError", "Command", "Day", "Input", "Part", "Result", "hookimpl"]
__version__ = "0.1.0"
