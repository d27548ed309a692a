"""Stands in for aocd while a solver runs: it gives the input that the runner selected, and reaches no network."""

from __future__ import annotations

import sys
from importlib import import_module

from . import exceptions, models, transforms
from ._worker import current, private_input
from .exceptions import AocdError
from .models import get_data, get_day_and_year, get_puzzle, submit

__all__ = [
    "AocdError",
    "data",
    "exceptions",
    "extra",
    "get",
    "get_data",
    "get_day_and_year",
    "get_puzzle",
    "models",
    "post",
    "puzzle",
    "submit",
    "transforms",
    "utils",
]

data: str
extra: dict[str, object]
puzzle: models.Puzzle
get = post = utils = models
sys.modules.update(dict.fromkeys(["aocd.get", "aocd.post", "aocd.utils"], models))
private_input.share_input_with_children()


def __getattr__(name: str) -> object:
    if name == "data":
        return get_data()
    if name == "puzzle":
        return get_puzzle()
    if name == "extra":
        return current.job.params
    if name in ("lines", "numbers"):  # aocd 1 had these
        return getattr(transforms, name)(get_data())
    if name in ("examples", "types"):  # these are slow to import
        return import_module(f"aocd.{name}")
    raise AttributeError(f"module 'aocd' has no attribute {name!r}")
