"""Call a day: import it, parse, and answer the first part. The other needs a fresh start, but for `solve`."""

from __future__ import annotations

import sys
from importlib import import_module

from .. import current
from ..answers import DayError, clean
from ..names import words
from ..places import is_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from ..steps import Steps

NAMES = ("parse", "part1", "part2", "solve")
SPELLINGS = {1: ("part1", "partone", "parta", "p1"), 2: ("part2", "parttwo", "partb", "p2")}


def run(steps: Steps) -> None:
    module = import_module(steps.job["module"])
    steps.title(module.__doc__)
    functions = functions_of(module)
    params = share_params(steps.job["params"], functions)
    data = clean(steps.job["text"])
    if "parse" in functions:
        steps.parsing = True
        data, ns = steps.meter(lambda: functions["parse"](data, **params["parse"]))
        steps.parsing = False
        steps.emit(("parsed", ns))
    if "solve" in functions:
        steps.both(*steps.meter(lambda: functions["solve"](data, **params["solve"])))
        return
    for part in [part for part in steps.open if f"part{part}" not in functions]:
        _absent(steps, part, module, functions)
    if steps.open:
        name = f"part{(part := steps.first_part())}"
        steps.answer(part, *steps.meter(lambda: functions[name](data, **params[name])))


def _absent(steps: Steps, part: int, module: ModuleType, functions: dict[str, Any]) -> None:
    """The part is unsolved, unless it seems to be there under another name."""
    found = [name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
    found = [name for name in found if callable(vars(module)[name]) and name[0] != "_" and name not in NAMES]
    if functions.keys() - {"parse"}:
        found = [name for name in found if "".join(words(name)).endswith(SPELLINGS[part])]
    if not found:
        steps.answer(part, None, None)
        return
    wanted = f"A day needs the function part{part}(data), or solve(data) for both parts."
    advice = "To keep other names, give calls in a [[solvers]] table of aoc.toml."
    steps.emit(("fault", [part], f"Found {', '.join(found)}, but no part{part}. {wanted} {advice}"))
    steps.open.remove(part)


def functions_of(module: ModuleType) -> dict[str, Callable[..., Any]]:
    found = {name: value for name, value in vars(module).items() if name in NAMES and not _is_foreign(name, value)}
    if "part1" in found or "part2" in found:
        found.pop("solve", None)  # beside part1 or part2, it is only a helper
    for name, function in found.items():
        if not callable(function):
            raise DayError(f"{name} has the type {type(function).__name__}: it must be a function")
    return found


def _is_foreign(name: str, value: object) -> bool:
    """As after `import parse` or `from z3 import *`. A library's function under a new name was put there on purpose."""
    if value is None or isinstance(value, type(sys)):
        return True
    home = getattr(sys.modules.get(getattr(value, "__module__", "")), "__file__", None)
    return getattr(value, "__name__", "") == name and home is not None and not is_own(home, current.job)


def share_params(params: dict[str, Any], functions: dict[str, Callable[..., Any]]) -> dict[str, dict[str, Any]]:
    """Each function's share of an example's params."""
    shares: dict[str, dict[str, Any]] = {name: {} for name in functions}
    if not params:
        return shares
    from inspect import signature

    for name, function in functions.items():
        declared = list(signature(function).parameters.values())[1:]
        takes_any = any(p.kind is p.VAR_KEYWORD for p in declared)
        names = {p.name for p in declared if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
        shares[name] = {key: value for key, value in params.items() if takes_any or key in names}
    for key in params if "aocd" not in sys.modules else ():  # which has them all as `extra`
        if not any(key in share for share in shares.values()):
            raise DayError(f"the example's params name {key!r}, which no function of the day takes")
    return shares
