"""Run a day: import its module, parse the input, and call one part. The other part gets a new process."""

from __future__ import annotations

import sys
from importlib import import_module
from time import perf_counter_ns

from . import advice, current
from .advice import PrintWatch
from .answers import NAMES, DayError, clean
from .messages import Parsed, RunDay
from .places import is_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from inspect import Signature
    from types import ModuleType
    from typing import Any

    from .reporter import Reporter


def run(action: RunDay, reporter: Reporter) -> None:
    watch = PrintWatch()
    module = import_module(reporter.job.location.module)
    watch.stop()
    reporter.title(module.__doc__)
    reporter.supervise(_parse_and_solve, module, reporter, watch.has_printed)


def _parse_and_solve(module: ModuleType, reporter: Reporter, has_import_printed: bool) -> None:
    functions = functions_of(module)
    params = share_params(reporter.job.params, functions)  # an example may give each function keywords
    text = clean(reporter.job.text)

    data = text
    if "parse" in functions:
        parse = functions["parse"]
        reporter.is_parsing = True
        start = perf_counter_ns()
        data = parse(text, **params["parse"])
        ns = perf_counter_ns() - start
        reporter.is_parsing, reporter.has_parsed_nothing = False, data is None
        reporter.emit(Parsed(ns=ns))

    if "solve" in functions:  # one function for both parts
        solve, watch = functions["solve"], PrintWatch()
        start = perf_counter_ns()
        answers = solve(data, **params["solve"])
        ns = perf_counter_ns() - start
        if answers is None:
            note = advice.note_on_none("solve", solve, watch.has_printed)
            reporter.answer(reporter.open_parts[0], None, ns, note)
        if reporter.open_parts:
            reporter.both_answers(answers, ns)
        return

    _report_absent_parts(module, functions, reporter, has_import_printed)
    if reporter.open_parts:  # one part for each process, so that each starts from fresh state
        number = reporter.take_one_part()
        name = f"part{number}"
        part, watch = functions[name], PrintWatch()
        start = perf_counter_ns()
        answer = part(data, **params[name])
        ns = perf_counter_ns() - start
        has_printed = watch.has_printed or (has_import_printed and number == 1)  # as a pasted script does
        reporter.answer(number, answer, ns, advice.note_on_none(name, part, has_printed) if answer is None else None)


def _report_absent_parts(module: ModuleType, functions: dict[str, Any], reporter: Reporter, has_printed: bool) -> None:
    """Report each part that has no function as unsolved. If the file has other code and no part at all, fail."""
    if not functions.keys() & {"part1", "part2"} and (message := advice.error_for_no_parts(module, has_printed)):
        raise DayError(message)
    for number in [number for number in reporter.open_parts if f"part{number}" not in functions]:
        reporter.answer(number, None, None, advice.note_on_absent(f"part{number}", module))


def functions_of(module: ModuleType) -> dict[str, Callable[..., Any]]:
    """Return those of `parse`, `part1`, `part2` and `solve` that the day has."""
    found = {name: value for name, value in vars(module).items() if name in NAMES and not _is_foreign(name, value)}
    if "part1" in found or "part2" in found:
        found.pop("solve", None)  # beside part1 or part2, it is only a helper
    for name, function in found.items():
        if not callable(function):
            how = f"Put the code that computes it below `def {name}(data):`, and return the result."
            raise DayError(f"{name} has the type {type(function).__name__}, but it must be a function.\n{how}")
    return found


def _is_foreign(name: str, value: object) -> bool:
    """Return whether a name only came with a library, as after `import parse` or `from z3 import *`."""
    if value is None or isinstance(value, type(sys)):
        return True
    if getattr(value, "__name__", "") != name:  # the user gave it this name on purpose
        return False
    home = sys.modules.get(getattr(value, "__module__", ""))
    file = getattr(home, "__file__", None)
    return file is not None and not is_own(file, current.job.location)


def share_params(params: dict[str, Any], functions: dict[str, Callable[..., Any]]) -> dict[str, dict[str, Any]]:
    """Return, for each function, those of an example's params that it takes as keywords."""
    shares: dict[str, dict[str, Any]] = {name: {} for name in functions}
    if not params:
        return shares
    for name, function in functions.items():
        declared = list(_signature(function).parameters.values())[1:]
        takes_any = any(each.kind is each.VAR_KEYWORD for each in declared)
        names = {each.name for each in declared if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
        shares[name] = {key: value for key, value in params.items() if takes_any or key in names}
    require_all_taken({key for share in shares.values() for key in share})
    return shares


def _signature(function: Callable[..., Any]) -> Signature:
    """Return a function's signature. From Python 3.14 its annotations are lazy, and may name what does not exist."""
    from inspect import signature

    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return signature(function, annotation_format=Format.STRING)
    return signature(function)


def require_all_taken(keywords: Collection[str] = ()) -> None:
    """Raise for a param that is neither a constant nor one of these keywords. aocd's `extra` takes them all."""
    untaken = [name for name in current.job.params if name not in current.replaced_params and name not in keywords]
    if not untaken or "aocd" in sys.modules:
        return
    name = untaken[0]
    if isinstance(current.job.action, RunDay):
        lack = "the day has no parameter or top-level variable of that name"
    else:
        lack = "the script has no top-level variable of that name"
    raise DayError(f"the example's params set {name!r}, but {lack}. Add one, or correct the name in params.")
