"""Call a day: load it, parse, time the parts, convert the answers and describe what went wrong."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from time import perf_counter_ns

from .answers import DayError, answer_text, clean
from .imports import prepare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from .protocol import Debugger, Emit, Job, Meter


def stopwatch(work: Callable[[], Any]) -> tuple[Any, int]:
    start = perf_counter_ns()
    value = work()
    return value, perf_counter_ns() - start


def call(job: Job, emit: Emit, meter: Meter = stopwatch, debugger: Debugger = None) -> None:
    """Answer the first of the job's parts, and any other that needs no fresh start. The rest need a new call."""
    attempt = _Attempt(job, emit, meter)
    try:
        prepare(job, emit)
        if job["style"] == "aocd":
            attempt.aocd_solver()
        else:
            attempt.day()
    except BaseException as error:
        from .faults import describe

        message = describe(error, job, attempt.parsing)
        if debugger and not isinstance(error, DayError):
            debugger(error, message)
        emit(("fault", attempt.open, message))


class _Attempt:
    def __init__(self, job: Job, emit: Emit, meter: Meter) -> None:
        self.job, self.emit, self.meter = job, emit, meter
        self.open = list(job["parts"])  # the parts that a failure would fail now
        self.parsing = False

    def day(self) -> None:
        module = import_module(self.job["module"])
        self.emit(("title", (module.__doc__ or "").strip().partition("\n")[0].strip()))
        functions = functions_of(module)
        params = share_params(self.job["params"], functions)
        data = clean(self.job["text"])
        if "parse" in functions:
            self.parsing = True
            data, ns = self.meter(lambda: functions["parse"](data, **params["parse"]))
            self.parsing = False
            self.emit(("parsed", ns))
        if "solve" in functions:
            self.solve(lambda: functions["solve"](data, **params["solve"]))
            return
        for part in [part for part in self.open if f"part{part}" not in functions]:
            self.answer(part, None, None)
        if self.open:
            del self.open[1:]
            self.emit(("begin", self.open))
            name = f"part{self.open[0]}"
            self.answer(self.open[0], *self.meter(lambda: functions[name](data, **params[name])))

    def aocd_solver(self) -> None:
        job = self.job
        # aocd's runner promises a working folder that holds input.txt.
        os.chdir(os.path.dirname(os.environ["AOC_INPUT_FILE"]))
        module, _, attributes = job["module"].partition(":")
        solver: Any = import_module(module)
        for attribute in attributes.split("."):
            solver = getattr(solver, attribute)
        answers, ns = self.meter(lambda: solver(year=job["year"], day=job["day"], data=job["text"]))
        self.together([None if isinstance(a, str) and a in ("", "None") else a for a in answers or ()], ns)

    def solve(self, solve: Callable[[], Any]) -> None:
        answers, ns = self.meter(solve)
        if not hasattr(answers, "__next__"):
            self.together(list(answers) if isinstance(answers, (tuple, list)) else [answers], ns)
            return
        for part in range(1, max(self.open) + 1):
            value, step = self.meter(lambda: next(answers, None))
            if part in self.open:
                self.answer(part, value, ns + step)
            ns = 0

    def together(self, values: list[Any], ns: int) -> None:
        """Answers from one call, whose time goes with the first of them."""
        if len(values) > 2:
            raise DayError(f"the solver returned {len(values)} values: return the two answers")
        values += [None, None]
        for index, part in enumerate(list(self.open)):
            self.answer(part, values[part - 1], None if index else ns)

    def answer(self, part: int, value: object, ns: int | None) -> None:
        try:
            self.emit(("answer", part, answer_text(value), ns))
        except DayError as error:
            self.emit(("fault", [part], str(error)))
        self.open.remove(part)


def functions_of(module: ModuleType) -> dict[str, Callable[..., Any]]:
    found = {name: value for name, value in vars(module).items() if name in ("parse", "part1", "part2", "solve")}
    if "part1" in found or "part2" in found:
        found.pop("solve", None)  # beside part1 or part2, it is only a helper
    for name, function in list(found.items()):
        if function is None or isinstance(function, type(sys)):  # such as `import parse`
            del found[name]
        elif not callable(function):
            raise DayError(f"{name} has the type {type(function).__name__}: it must be a function")
    return found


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
    for key in params:
        if not any(key in share for share in shares.values()):
            raise DayError(f"the example's params name {key!r}, which no function of the day takes")
    return shares
