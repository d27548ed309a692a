"""Stands between the runner and one installed plugin: it checks what that returns, and names it when it fails."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from functools import wraps
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from ..errors import AocError
from ..model import Command, Day, Input, Kind, Launch, Report
from ..notices import note
from ..worker.answers import clean

T = TypeVar("T")


class Guard:
    def __init__(self, name: str) -> None:
        self.name = name
        self.failure: BaseException | None = None  # the first
        self.commands: list[Command] = []

    @contextmanager
    def containing(self, passed_on: type[AocError] | tuple[()] = (), prints: bool = False) -> Iterator[None]:
        """A failure in the block is noted, and goes no further. Stdout belongs to the report."""
        try:
            with redirect_stdout(sys.stdout if prints else sys.stderr):
                yield
        except passed_on as error:  # the plugin works, and says why this cannot be done
            if not prints:
                error.args = (f"{error} (from the plugin {self.name})",)
            raise
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            if self.failure is None:
                self.failure = error
                note(f"The plugin {self.name} is broken: {self.why(bool(os.environ.get('AOC_DEBUG')))}")

    def why(self, in_full: bool) -> str:
        if not in_full:
            return f"{type(self.failure).__name__}: {self.failure} (AOC_DEBUG=1 shows the traceback)"
        from traceback import format_exception

        return "\n" + "".join(format_exception(self.failure)).rstrip()

    def around(self, plugin: object, manager: pluggy.PluginManager) -> ModuleType:
        """A plugin with the same hooks, each of them guarded."""
        guarded = ModuleType(self.name)
        for attribute in dir(plugin):
            if (options := manager.parse_hookimpl_opts(plugin, attribute)) is not None:
                function, hook = getattr(plugin, attribute), options.get("specname") or attribute
                is_wrapper = options.get("wrapper") or options.get("hookwrapper")
                setattr(guarded, attribute, self._wrapper(function) if is_wrapper else self._hook(hook, function))
        return guarded

    def _hook(self, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def guarded(*args: Any) -> Any:
            with self.containing(AocError if hook == "aoc_input" else ()):
                if (value := function(*args)) is not None and hook in CHECKS:
                    return CHECKS[hook](self, value)
            return None

        return guarded

    def _wrapper(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One that fails, before its yield or after, leaves the value as the other plugins made it."""

        def resume(steps: Any, value: Any) -> Any:
            with self.containing():
                try:
                    if steps.gi_frame:
                        steps.send(value)
                except StopIteration as stop:
                    return stop.value
            return value

        @wraps(function)
        def guarded(*args: Any) -> Generator[None, Any, Any]:
            with closing(function(*args)) as steps:
                resume(steps, None)
                return resume(steps, (yield))

        return guarded

    def _days(self, value: Any) -> list[Day]:
        days = [_require(day, Day) for day in value]
        if strays := [day for day in days if not (day.puzzle.exists and isinstance(day.module, str))]:
            raise ValueError(f"{strays[0].puzzle} is not in the calendar, or its module is not a name")
        return [day._replace(name=day.name or self.name, origin=self.name) for day in days]

    def _commands(self, value: Any) -> list[Command]:
        self.commands = [_require(command, Command) for command in value]
        return self.commands

    def _input(self, value: Any) -> Input:
        given = _require(value, Input)
        return given._replace(text=clean(given.text), expected={int(k): str(v) for k, v in given.expected.items()})

    def _kinds(self, value: Any) -> list[Kind]:
        def needed(function: Callable[..., T], returns: type[T]) -> Callable[..., T]:
            def guarded(*args: Any) -> T:
                with self.containing(AocError):
                    return _require(function(*args), returns)
                raise AocError(f"The plugin {self.name} is broken: {self.why(False)}")

            return guarded

        return [
            kind._replace(
                launch=needed(kind.launch, Launch),
                keys=dict(kind.keys),
                suffixes=[kind.suffixes] if isinstance(kind.suffixes, str) else list(kind.suffixes),
                template=kind.template and needed(kind.template, str),
            )
            for kind in (_require(kind, Kind) for kind in value)
        ]

    def _report(self, value: Any) -> Report:
        guarded, report = Report(), _require(value, Report)
        for method in ("progress", "result", "close"):
            setattr(guarded, method, self.containing(prints=True)(getattr(report, method)))
        return guarded


CHECKS: dict[str, Callable[[Guard, Any], object]] = {
    "aoc_commands": Guard._commands,
    "aoc_kinds": Guard._kinds,
    "aoc_days": Guard._days,
    "aoc_input": Guard._input,
    "aoc_report": Guard._report,
}


def _require(value: object, wanted: type[T]) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"it returned {type(value).__name__} in place of {wanted.__name__}")
    return value
