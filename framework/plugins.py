"""Load the plugins, and keep an installed one that fails from stopping the rest."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from functools import cache, cached_property, reduce, wraps
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from . import hookspecs
from .console import note
from .errors import AocError
from .files import modified, read_json, replace_json, state_dir
from .model import Command, Day, Input, Kind, Launch, Report
from .worker.answers import clean

TOP = __name__.partition(".")[0]
# pluggy calls the last registered first, within `tryfirst`, plain and `trylast`.
BUILT_IN = (
    "commands",
    "solvers.tables",
    "solvers.kinds.day",
    "solvers.kinds.script",
    "solvers.kinds.notebook",
    "solvers.kinds.call",
    "solvers.kinds.command",
    "solvers.kinds.aocd",
    "inputs.files",
    "report.choice",
)
GROUPS = ("aoc", "adventofcode.user")
PRIME = 2**32 - 5  # for a short name, with no hashing library to load
SETTLED_NS = 2_000_000_000  # an installer may still be writing inside a folder that changed more recently
T = TypeVar("T")


class Plugins(pluggy.PluginManager):
    def __init__(self) -> None:
        super().__init__("aoc")
        self.add_hookspecs(hookspecs)
        self.guards: dict[str, Guard] = {}  # of the installed plugins
        for name in BUILT_IN:
            self.register(import_module(f"{TOP}.{name}"), f"framework.{name}")
        for name, target, _ in reversed(installed()["aoc"]):
            self._load(name, target)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Looking at every name of our own modules would add to each run."""
        if name.startswith("aoc_") or not getattr(plugin, "__name__", "").startswith(f"{TOP}."):
            return super().parse_hookimpl_opts(plugin, name)
        return None

    def _load(self, name: str, target: str) -> None:

        guard = self.guards[name] = Guard(name)
        module, _, attributes = target.partition(":")
        with guard.containing():
            plugin = reduce(getattr, filter(None, attributes.split(".")), import_module(module))
            self.register(guard.around(plugin, self), name)
            self.check_pending()
        if guard.failure and self.has_plugin(name):
            self.unregister(name=name)

    @contextmanager
    def including(self, plugin: object) -> Iterator[None]:
        self.register(plugin)
        try:
            yield
        finally:
            self.unregister(plugin)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {kind.name: kind for group in self.hook.aoc_kinds() for kind in group}  # ours come last, and win

    @cached_property
    def commands(self) -> dict[str, Command]:
        found: dict[str, Command] = {}
        for group in self.hook.aoc_commands():  # ours come first
            for command in group:
                found.setdefault(command.name, command)
        return found

    def guard_of(self, command: Command) -> "Guard | None":
        return next((guard for guard in self.guards.values() if command in guard.commands), None)


@cache
def installed() -> dict[str, list[list[str]]]:
    """The name, target and distribution of each entry point, by group."""
    folders = [os.path.abspath(folder) for folder in sys.path]
    stamps = [[folder, modified(folder)] for folder in folders]
    path = state_dir() / f"entry-points-{int.from_bytes(os.fsencode(sys.prefix + sys.argv[0])) % PRIME:08x}.json"
    known = read_json(path)
    if isinstance(known, dict) and known.get("stamps") == stamps and known.keys() >= set(GROUPS):
        return known
    settled = all(abs(time.time_ns() - modified(folder)) > SETTLED_NS for folder in folders)
    found = _scan()
    if settled:
        with suppress(AocError):  # a read-only home is only slower
            replace_json(path, {**found, "stamps": stamps})
    return found


def _scan() -> dict[str, list[list[str]]]:
    from importlib.metadata import entry_points

    every = entry_points()
    return {
        group: sorted(
            [point.name, ":".join(filter(None, [point.module, point.attr])), f"{point.dist.name} {point.dist.version}"]
            for point in every.select(group=group)
            if point.dist
        )
        for group in GROUPS
    }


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
