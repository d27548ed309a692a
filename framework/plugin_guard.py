"""Keep a plugin of the user's that fails from stopping the rest, and name it."""

import inspect
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from .console import note
from .errors import AocError
from .model import Command, Day, Input, Kind, Launch, Report
from .worker.answers import answer_text

T = TypeVar("T")
REPORT_METHODS = ("progress", "early", "result", "close")


class GuardedPlugin:
    """Stands between the runner and one such plugin. It checks what that returns, and names it when it fails."""

    def __init__(self, name: str, target: str | Path, source: str) -> None:
        """`target` is an entry point's, or a file of the workspace. `source` says where it is from."""
        self.name, self._target, self.source = name, target, source
        self.hooks = ModuleType(self.name)  # a guarded copy of each of its hooks, which is what pluggy calls
        self.failure: BaseException | None = None  # the first
        self.supplied: list[Command | Kind] = []

    def load(self, manager: pluggy.PluginManager) -> None:
        with self.guarding():
            from pkgutil import resolve_name

            plugin = _import_file(self._target) if isinstance(self._target, Path) else resolve_name(self._target)
            for attribute in dir(plugin):
                if (options := manager.parse_hookimpl_opts(plugin, attribute)) is None:
                    continue
                function = getattr(plugin, attribute)
                is_wrapper = options.get("wrapper") or options.get("hookwrapper")
                if is_wrapper and inspect.isgeneratorfunction(inspect.unwrap(function)):  # pluggy refuses any other
                    guarded = self._guarded_wrapper(function)
                else:
                    guarded = self._guarded_hook(options.get("specname") or attribute, function)
                setattr(self.hooks, attribute, guarded)
            manager.register(self.hooks, f"{self.name} ({self.source})")
            manager.check_pending()
        if self.failure and manager.is_registered(self.hooks):
            manager.unregister(self.hooks)

    def check_commands(self) -> None:
        """Import the module of each command, so that a mistake there shows without the command being run."""
        for value in self.supplied:
            if isinstance(value, Command):
                with self.guarding():
                    module = import_module(value.module)
                    for name in ("configure", "run"):
                        getattr(module, name)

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
        """What went wrong first, in one line."""
        message = " ".join(str(self.failure).split())
        return f"{type(self.failure).__name__}: {message} (set AOC_DEBUG=1 to see the traceback)"

    def _guarded_hook(self, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def guarded(*args: Any, **keywords: Any) -> Any:
            with self.guarding(AocError if hook == "aoc_input" else ()):
                value = function(*args, **keywords)
                return None if value is None else self._checked(hook, value)
            return None

        return guarded

    def _guarded_wrapper(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Guard a wrapper. If it fails, before its yield or after, the value stays as the other plugins made it."""

        def start(*args: Any, **keywords: Any) -> Generator[None, Any, Any]:
            """Put off the call until the first `resume`, which guards it."""
            return (yield from function(*args, **keywords))

        def resume(steps: Any, value: Any) -> Any:
            with self.guarding():
                try:
                    if steps.gi_frame:
                        steps.send(value)
                except StopIteration as stop:
                    return stop.value
            return value

        @wraps(function)
        def guarded(*args: Any, **keywords: Any) -> Generator[None, Any, Any]:
            with closing(start(*args, **keywords)) as steps:
                resume(steps, None)
                value = yield
                return resume(steps, value)

        return guarded

    def _checked(self, hook: str, value: Any) -> object:
        """Return what a hook returned in its usual form, or raise an exception if it is not what the hook promises."""
        match hook:
            case "aoc_commands":
                commands = _require_list(value, Command, hook)
                self.supplied += commands
                return commands
            case "aoc_kinds":
                kinds = [self._guarded_kind(kind) for kind in _require_list(value, Kind, hook)]
                self.supplied += kinds
                return kinds
            case "aoc_days":
                return [self._checked_day(day) for day in _require_list(value, Day, hook)]
            case "aoc_input":
                given = _require(value, Input, hook)
                _require(given.text, str, "the Input's text")
                return given.normalized()
            case "aoc_expected":
                return answer_text(value)
            case "aoc_annotate":
                return _require(value, str, hook)
            case "aoc_report":
                return self._guarded_report(_require(value, Report, hook))
        return None

    def _checked_day(self, day: Day) -> Day:
        if not (isinstance(day.year, int) and isinstance(day.day, int) and day.puzzle.exists):
            raise ValueError(f"year {day.year!r} and day {day.day!r} is no puzzle")
        _require(day.module, str, "the Day's module")
        return day._replace(name=day.name or self.name, origin=self.name)

    def _guarded_kind(self, kind: Kind) -> Kind:
        def needed(function: Callable[..., T], returns: type[T], role: str) -> Callable[..., T]:
            def guarded(*args: Any) -> T:
                with self.guarding(AocError):
                    return _require(function(*args), returns, f"the {role} function of the kind {kind.name}")
                raise AocError(f"The plugin {self.name} is broken: {self.fault}")

            return guarded

        return kind._replace(
            launch=needed(kind.launch, Launch, "launch"),
            keys=dict(kind.keys),
            suffixes=[kind.suffixes] if isinstance(kind.suffixes, str) else list(kind.suffixes),
            template=needed(kind.template, str, "template") if kind.template else None,
        )

    def _guarded_report(self, report: Report) -> Report:
        """Return a report whose failure ends the command, since the results would otherwise be lost in silence."""

        def needed(method: Callable[..., None]) -> Callable[..., None]:
            def guarded(*args: Any) -> None:
                with self.guarding(has_stdout=True):
                    return method(*args)
                raise AocError(f"The run stopped, because the report of the plugin {self.name} failed.")

            return guarded

        guarded = Report()
        for name in REPORT_METHODS:
            setattr(guarded, name, needed(getattr(report, name)))
        return guarded


def _import_file(path: Path) -> ModuleType:
    """Import a file under its own name, so that it can name itself as a module, and import the files beside it."""
    if not path.is_file():
        raise FileNotFoundError(f"aoc.toml names {path}, and there is no such file")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a file of the user's hides none of our libraries
    spec = find_spec(path.stem)
    if not (spec and spec.origin and os.path.isfile(spec.origin) and path.samefile(spec.origin)):
        raise ImportError(f"{path.name} cannot be imported as {path.stem}. Name it as no other module is, with .py")
    return import_module(path.stem)


def _require(value: object, wanted: type[T], source: str) -> T:
    """Return the value, or raise TypeError if it has the wrong type. `source` says where the value is from."""
    if not isinstance(value, wanted):
        raise TypeError(f"expected {wanted.__name__} from {source}, not {type(value).__name__}")
    return value


def _require_list(values: object, wanted: type[T], hook: str) -> list[T]:
    if isinstance(values, wanted) or not isinstance(values, Iterable):
        raise TypeError(f"expected a list from {hook}, not {type(values).__name__}")
    return [_require(value, wanted, hook) for value in values]
