"""An Advent of Code runner. docs/reference/api.md describes these names, of which a day needs none."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import AocError, RefusedError, UsageError
    from .execute.pool import cores
    from .execute.pythons import pypy_in_first_line
    from .hookspecs import hookimpl
    from .inputs.answers_file import input_digest
    from .inputs.aocd import Player, PrivateData
    from .judge.verdicts import cross_check, legible
    from .model import (
        Activity,
        Command,
        Day,
        Failure,
        Input,
        Kind,
        Launch,
        Part,
        Report,
        Request,
        Result,
        Task,
        Verdict,
        up_to_part,
    )
    from .puzzle import Page, Puzzle
    from .session import Session
    from .standing import Refusal, Standing
    from .submission import Attempt, Proposal
    from .watch import Watch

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
__version__ = "0.5.0"


def __getattr__(name: str) -> object:
    """Import the API when it is first used, so that the command can give a worker its head start before that."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import errors, hookspecs, model, puzzle, standing

    for home in (errors, hookspecs, model, puzzle, standing):  # enough for a plugin's hooks, which every run imports
        if hasattr(home, name):
            return getattr(home, name)
    from . import session, submission, watch
    from .execute import pool, pythons
    from .inputs import answers_file, aocd
    from .judge import verdicts

    homes = (session, submission, watch, pool, pythons, answers_file, aocd, verdicts)
    return next(getattr(home, name) for home in homes if hasattr(home, name))
