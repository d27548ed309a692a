"""An Advent of Code runner. docs/reference/api.md describes these names, of which a day needs none.

This file only gathers the public names. It is the one place outside plugins/ that imports from a feature.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import AocError, RefusedError, UsageError
    from .execute.pool import cores
    from .hookspecs import hookimpl
    from .judge.verdicts import cross_check, legible
    from .model import (
        Activity,
        Command,
        Day,
        Failure,
        Input,
        Kind,
        Part,
        Refusal,
        Report,
        Request,
        Result,
        Task,
        up_to_part,
    )
    from .plugins.aocd.player import Player
    from .plugins.aocd.private import PrivateData
    from .plugins.aocd.standing import Page, Standing, Verdict
    from .plugins.record.answers_file import input_digest
    from .plugins.scripts.launch import Launch
    from .plugins.speed.pythons import pypy_in_first_line
    from .plugins.submit.submission import Attempt, Proposal
    from .plugins.watch.saves import Watch
    from .puzzle import Puzzle
    from .session import Session

__version__ = "0.5.0"
__all__ = [
    "Activity",
    "AocError",
    "Attempt",
    "Command",
    "Day",
    "Failure",
    "Input",
    "Kind",
    "Launch",
    "Page",
    "Part",
    "Player",
    "PrivateData",
    "Proposal",
    "Puzzle",
    "Refusal",
    "RefusedError",
    "Report",
    "Request",
    "Result",
    "Session",
    "Standing",
    "Task",
    "UsageError",
    "Verdict",
    "Watch",
    "cores",
    "cross_check",
    "hookimpl",
    "input_digest",
    "legible",
    "pypy_in_first_line",
    "up_to_part",
]
_CORE_HOMES = ("errors", "hookspecs", "model", "puzzle", "judge.verdicts", "execute.pool", "session")
_FEATURE_HOMES = {
    "Attempt": "submit.submission",
    "Launch": "scripts.launch",
    "Page": "aocd.standing",
    "Player": "aocd.player",
    "PrivateData": "aocd.private",
    "Proposal": "submit.submission",
    "Standing": "aocd.standing",
    "Verdict": "aocd.standing",
    "Watch": "watch.saves",
    "input_digest": "record.answers_file",
    "pypy_in_first_line": "speed.pythons",
}


def __getattr__(name: str) -> object:
    """Import a name when it is first used, so that the command can give a worker its head start before that."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    homes = [f"plugins.{_FEATURE_HOMES[name]}"] if name in _FEATURE_HOMES else _CORE_HOMES
    modules = (import_module(f".{home}", __name__) for home in homes)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
