"""Load the plugins, and keep an installed one that fails from stopping the rest."""

import os
import sys
import time
import zlib
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stdout, suppress
from functools import cache, cached_property, wraps
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from . import hookspecs
from .console import note
from .errors import AocError
from .files import modified, read_json, replace_json, state_dir
from .model import Command, Day, Input, Kind, Launch, Report
from .worker.answers import answer_text

T = TypeVar("T")
EXTRAS = os.path.join(os.path.dirname(__file__), "extras")
GROUPS = ("aoc", "adventofcode.user")  # of entry points: our plugins, and solvers for aocd's runner
SETTLED_NS = 2_000_000_000  # an installer may still be writing inside a folder that changed more recently


class EntryPoint(NamedTuple):
    name: str
    target: str  # such as "package.module:object", or "package.module:" for the module itself
    distribution: str  # its name and version


class Plugins(pluggy.PluginManager):
    """The core's own plugins, then whatever is in extras/, and then the installed ones.

    pluggy calls the last that was registered first, unless a hook asks for `tryfirst` or `trylast`.
    """

    def __init__(self, core: Mapping[str, object]) -> None:
        super().__init__("aoc")
        self.add_hookspecs(hookspecs)
        for name, plugin in core.items():
            self.register(plugin, name)
        # `pkgutil.iter_modules` would list these too, but every command would wait for its imports.
        extras = os.listdir(EXTRAS) if os.path.isdir(EXTRAS) else []
        for name in sorted(file.removesuffix(".py") for file in extras):
            if name.isidentifier() and not name.startswith("_"):
                self.register(import_module(f".extras.{name}", __package__), name)
        self.installed = [InstalledPlugin(point) for point in entry_points("aoc")]
        for plugin in reversed(self.installed):
            plugin.load(self)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Say whether a name is a hook. In our own modules only those that start with `aoc_` can be, as in pytest."""
        is_ours = getattr(plugin, "__name__", "").startswith(f"{__package__}.")
        if is_ours and not name.startswith("aoc_"):
            return None
        return super().parse_hookimpl_opts(plugin, name)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Each kind of solver, by its name. A built-in one hides an installed one."""
        return self._by_name([kind for kinds in self.hook.aoc_kinds() for kind in kinds])

    @cached_property
    def commands(self) -> dict[str, Command]:
        """Each command, by its name. A built-in one hides an installed one."""
        return self._by_name([command for commands in self.hook.aoc_commands() for command in commands])

    def _by_name(self, values: list[Any]) -> dict[str, Any]:
        built_in = {value.name for value in values if not self.supplier_of(value)}
        found: dict[str, Any] = {}
        for value in values:
            if value.name not in built_in or not self.supplier_of(value):
                found.setdefault(value.name, value)
        return found

    def hook_taking(self, name: str, argument: str) -> pluggy.HookCaller:
        """Return a hook that calls only its wrappers, and those of its implementations that take this argument."""
        others = [
            implementation.plugin
            for implementation in getattr(self.hook, name).get_hookimpls()
            if not (implementation.wrapper or implementation.hookwrapper or argument in implementation.argnames)
        ]
        return self.subset_hook_caller(name, others)

    def supplier_of(self, value: Command | Kind) -> "InstalledPlugin | None":
        """Return the installed plugin that this came from, or None if it is built in."""
        return next((plugin for plugin in self.installed if value in plugin.supplied), None)


class InstalledPlugin:
    """Stands between the runner and one installed plugin. It checks what that returns, and names it when it fails."""

    def __init__(self, entry_point: EntryPoint) -> None:
        self.entry_point, self.name = entry_point, entry_point.name
        self.hooks = ModuleType(self.name)  # a guarded copy of each of its hooks, which is what pluggy calls
        self.failure: BaseException | None = None  # the first
        self.supplied: list[Command | Kind] = []

    def load(self, manager: pluggy.PluginManager) -> None:
        with self.guarding():
            from pkgutil import resolve_name

            plugin = resolve_name(self.entry_point.target)
            for attribute in dir(plugin):
                options = manager.parse_hookimpl_opts(plugin, attribute)
                if options is None:
                    continue
                function = getattr(plugin, attribute)
                if options.get("wrapper") or options.get("hookwrapper"):
                    setattr(self.hooks, attribute, self._guarded_wrapper(function))
                else:
                    setattr(self.hooks, attribute, self._guarded_hook(options.get("specname") or attribute, function))
            manager.register(self.hooks, f"{self.name} ({self.entry_point.distribution})")
            manager.check_pending()
        if self.failure and manager.is_registered(self.hooks):
            manager.unregister(self.hooks)

    @contextmanager
    def guarding(self, passed_on: type[AocError] | tuple[()] = (), has_stdout: bool = False) -> Iterator[None]:
        """Note any failure in the block, and let it go no further. What the block prints goes to stderr."""
        try:
            with redirect_stdout(sys.stdout if has_stdout else sys.stderr):
                yield
        except passed_on as error:  # the plugin works, and says why this cannot be done
            if not has_stdout:
                error.args = (f"{error} (from the plugin {self.name})",)
            raise
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            if self.failure is None:
                self.failure = error
                details = self._traceback() if os.environ.get("AOC_DEBUG") else self.fault
                note(f"The plugin {self.name} is broken: {details}")

    def _traceback(self) -> str:
        from traceback import format_exception

        return "\n" + "".join(format_exception(self.failure)).rstrip()

    @property
    def fault(self) -> str:
        return f"{type(self.failure).__name__}: {self.failure} (AOC_DEBUG=1 shows the traceback)"

    def _guarded_hook(self, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def guarded(*args: Any) -> Any:
            with self.guarding(AocError if hook == "aoc_input" else ()):
                value = function(*args)
                return None if value is None else self._checked(hook, value)
            return None

        return guarded

    def _guarded_wrapper(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Guard a wrapper. If it fails, before its yield or after, the value stays as the other plugins made it."""

        def resume(steps: Any, value: Any) -> Any:
            with self.guarding():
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
                value = yield
                return resume(steps, value)

        return guarded

    def _checked(self, hook: str, value: Any) -> object:
        """Return what a hook returned in its usual form, or raise an exception if it is not what the hook promises."""
        match hook:
            case "aoc_commands":
                commands = [_require(command, Command) for command in value]
                self.supplied += commands
                return commands
            case "aoc_kinds":
                kinds = [self._guarded_kind(_require(kind, Kind)) for kind in value]
                self.supplied += kinds
                return kinds
            case "aoc_days":
                return [self._checked_day(_require(day, Day)) for day in value]
            case "aoc_input":
                return _require(value, Input).normalized()
            case "aoc_expected":
                return answer_text(value)
            case "aoc_annotate":
                return _require(value, str)
            case "aoc_report":
                return self._guarded_report(_require(value, Report))
        return None

    def _checked_day(self, day: Day) -> Day:
        if not (day.puzzle.exists and isinstance(day.module, str)):
            raise ValueError(f"{day.puzzle} is not in the calendar, or its module is not a name")
        return day._replace(name=day.name or self.name, origin=self.name)

    def _guarded_kind(self, kind: Kind) -> Kind:
        def needed(function: Callable[..., T], returns: type[T]) -> Callable[..., T]:
            def guarded(*args: Any) -> T:
                with self.guarding(AocError):
                    return _require(function(*args), returns)
                raise AocError(f"The plugin {self.name} is broken: {self.fault}")

            return guarded

        return kind._replace(
            launch=needed(kind.launch, Launch),
            keys=dict(kind.keys),
            suffixes=[kind.suffixes] if isinstance(kind.suffixes, str) else list(kind.suffixes),
            template=needed(kind.template, str) if kind.template else None,
        )

    def _guarded_report(self, report: Report) -> Report:
        guarded = Report()
        for method in ("progress", "early", "result", "close"):
            setattr(guarded, method, self.guarding(has_stdout=True)(getattr(report, method)))
        return guarded


def _require(value: object, wanted: type[T]) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"it returned {type(value).__name__} in place of {wanted.__name__}")
    return value


def entry_points(group: str) -> list[EntryPoint]:
    """Return the installed entry points of one of GROUPS."""
    return [EntryPoint(*fields) for fields in _cached_entry_points()[group]]


@cache
def _cached_entry_points() -> dict[str, Any]:
    """Return the entry points by group, from a file that is kept until a folder on sys.path changes.

    This is one of the three start-up tricks. Asking `importlib.metadata` would add about 20 ms to each run.
    """
    folders = [os.path.abspath(folder) for folder in sys.path]
    stamps = [[folder, modified(folder)] for folder in folders]
    program = zlib.crc32(os.fsencode(sys.prefix + sys.argv[0]))
    path = state_dir() / f"entry-points-{program:08x}.json"
    known = read_json(path)
    if isinstance(known, dict) and known.get("stamps") == stamps and known.keys() >= set(GROUPS):
        return known
    is_settled = all(abs(time.time_ns() - modified(folder)) > SETTLED_NS for folder in folders)
    found = _scan_entry_points()
    if is_settled:
        with suppress(AocError):  # a read-only home is only slower
            replace_json(path, {**found, "stamps": stamps})
    return found


def _scan_entry_points() -> dict[str, list[EntryPoint]]:
    from importlib import metadata

    every = metadata.entry_points()
    found: dict[str, list[EntryPoint]] = {group: [] for group in GROUPS}
    for group, points in found.items():
        for point in every.select(group=group):
            if point.dist:
                target = f"{point.module}:{point.attr or ''}"
                points.append(EntryPoint(point.name, target, f"{point.dist.name} {point.dist.version}"))
        points.sort()
    return found
