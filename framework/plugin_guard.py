"""Keep an installed plugin that fails from stopping the rest, and name the mistake that its author made."""

import inspect
import os
import sys
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stdout
from functools import wraps
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from . import hookspecs
from .console import note
from .errors import AocError, closest
from .model import Command, Day, Input, Kind, Launch, Report
from .worker.answers import answer_text

T = TypeVar("T")
HOOKS = {name: spec for name, spec in vars(hookspecs).items() if name.startswith("aoc_")}
LIST_HOOKS = ("aoc_commands", "aoc_kinds", "aoc_days")  # which may yield their values
REPORT_METHODS = ("progress", "early", "result", "close")
NAME_A_MODULE = 'Give the name of a module as a string, such as "my_plugin.extra".'
HOW_TO_MAKE: dict[type, str] = {
    Input: 'Write `return Input(kind="mine", name="my input", text=...)`.',
    Report: "Write `class Mine(Report):`, and then `return Mine()`.",
    Launch: "Write `return Launch.process(...)` or `return Launch.call(...)`.",
    str: "Return a string.",
}
COMMAND_FUNCTIONS = {"configure": "def configure(parser): pass", "run": "def run(args): ..."}


class PluginMistake(Exception):
    """A plugin breaks a rule of the hooks. The message says which, and what to write."""


class InstalledPlugin:
    """Stands between the runner and one installed plugin. It checks what that returns, and names it when it fails."""

    def __init__(self, name: str, target: str, distribution: str) -> None:
        """The arguments are the fields of the plugin's entry point."""
        self.name, self._target, self.distribution = name, target, distribution
        self.hooks = ModuleType(self.name)  # a guarded copy of each of its hooks, which is what pluggy calls
        self.failure: BaseException | None = None  # the first
        self.supplied: list[Command | Kind] = []

    def load(self, manager: pluggy.PluginManager) -> None:
        with self.guarding():
            from pkgutil import resolve_name

            plugin = resolve_name(self._target)
            marked = {name: manager.parse_hookimpl_opts(plugin, name) for name in dir(plugin)}
            hooks = {name: options for name, options in marked.items() if options is not None}
            _check_marks(plugin, hooks, self._target.removesuffix(":"))
            for attribute, options in hooks.items():
                function, hook = getattr(plugin, attribute), options.get("specname") or attribute
                is_wrapper = bool(options.get("wrapper") or options.get("hookwrapper"))
                if hook in HOOKS or not options.get("optionalhook"):
                    _check_hook(hook, function, is_wrapper)
                guarded = self._guarded_wrapper(function) if is_wrapper else self._guarded_hook(hook, function)
                setattr(self.hooks, attribute, guarded)
            manager.register(self.hooks, f"{self.name} ({self.distribution})")
        if self.failure and manager.is_registered(self.hooks):
            manager.unregister(self.hooks)

    def check_commands(self) -> None:
        """Import the module of each command, so that a mistake there shows without the command being run."""
        for command in self._commands:
            with self.guarding():
                module = import_module(command.module)
                for name in COMMAND_FUNCTIONS:
                    getattr(module, name)

    @property
    def _commands(self) -> list[Command]:
        return [value for value in self.supplied if isinstance(value, Command)]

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
        if isinstance(self.failure, PluginMistake):
            return str(self.failure)
        for command in self._commands:
            if mistake := _mistake_in_command(command, self.failure):
                return mistake
        return f"{type(self.failure).__name__}: {self.failure} (set AOC_DEBUG=1 to see the traceback)"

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
            with closing(function(*args, **keywords)) as steps:
                resume(steps, None)
                value = yield
                return resume(steps, value)

        return guarded

    def _checked(self, hook: str, value: Any) -> object:
        """Return what a hook returned in its usual form, or raise an exception if it is not what the hook promises."""
        match hook:
            case "aoc_commands":
                commands = [_checked_command(command) for command in _require_list(value, Command, hook)]
                self.supplied += commands
                return commands
            case "aoc_kinds":
                kinds = [self._guarded_kind(kind) for kind in _require_list(value, Kind, hook)]
                self.supplied += kinds
                return kinds
            case "aoc_days":
                return [self._checked_day(day) for day in _require_list(value, Day, hook)]
            case "aoc_input":
                return _checked_input(_require(value, Input, hook))
            case "aoc_expected":
                return answer_text(value)
            case "aoc_annotate":
                return _require(value, str, hook)
            case "aoc_report":
                return self._guarded_report(_require(value, Report, hook))
        return None

    def _checked_day(self, day: Day) -> Day:
        if not (isinstance(day.year, int) and isinstance(day.day, int) and day.puzzle.exists):
            date = f"year {day.year!r} and day {day.day!r}"
            raise PluginMistake(f"aoc_days gave {date}, which is no puzzle. Write it as in Day(2021, 4, ...).")
        if not isinstance(day.module, str):
            raise PluginMistake(f"the Day for {day.puzzle} has {_described(day.module)} as its module. {NAME_A_MODULE}")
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
        is_subclass = type(report) is not Report  # a plain Report is how a plugin asks for no output
        if is_subclass and all(getattr(type(report), name) is getattr(Report, name) for name in REPORT_METHODS):
            name = type(report).__name__
            raise PluginMistake(f"{name} shows nothing. Give it one of these methods: {', '.join(REPORT_METHODS)}.")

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


# The mistakes that a plugin's author can make.


def _check_marks(plugin: object, hooks: Mapping[str, pluggy.HookimplOpts], target: str) -> None:
    """Raise PluginMistake if a function lacks its @hookimpl, or if the entry point `target` leads to no hook."""
    implemented = {options.get("specname") or name for name, options in hooks.items()}
    unmarked = [name for name in HOOKS if name not in {*hooks, *implemented} and callable(getattr(plugin, name, None))]
    if unmarked:
        first, *others = unmarked
        advice = "Put @hookimpl on the line above it, after `from framework import hookimpl`."
        if others:
            advice += f" Do the same for {', '.join(others)}."
        raise PluginMistake(f"{first} is not marked as a hook, so it is never called. {advice}")
    needs_instance = inspect.isclass(plugin) and any("self" in _parameters(getattr(plugin, name)) for name in hooks)
    if needs_instance:
        raise PluginMistake(f"its entry point names the class {target}. Name an instance of that class, or a module.")
    if hooks:
        return
    if inspect.isfunction(plugin):
        raise PluginMistake(f"its entry point names the function {target}. Name only the module, {plugin.__module__}.")
    advice = f"Put @hookimpl above a function that has one of these names: {', '.join(HOOKS)}."
    raise PluginMistake(f"{target} has no hook. {advice}")


def _check_hook(hook: str, function: Callable[..., Any], is_wrapper: bool) -> None:
    """Raise PluginMistake if the function cannot be called as this hook."""
    if hook not in HOOKS:
        raise PluginMistake(f"aoc has no hook named {hook}. {_choices(hook, HOOKS)}")
    offered = _parameters(HOOKS[hook])
    for name, parameter in _parameters(function).items():
        is_catch_all = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if is_catch_all or parameter.default is not parameter.empty:
            continue
        if name in offered and parameter.kind is parameter.KEYWORD_ONLY:
            raise PluginMistake(f"{hook} cannot take {name} by keyword only. Remove the * before it.")
        if name not in offered:
            public = [each for each in offered if each != "lookup"]  # which only our own plugins use
            advice = _choices(name, public) if public else "Remove it, as this hook takes none."
            raise PluginMistake(f"{hook} has no argument named {name}. {advice}")
    if inspect.iscoroutinefunction(function):
        raise PluginMistake(f"{hook} is an `async def`, which aoc does not await. Make it a plain `def`.")
    if inspect.isgeneratorfunction(function) and not is_wrapper and hook not in LIST_HOOKS:
        raise PluginMistake(f"{hook} has a `yield`. Use `return`, or mark it with @hookimpl(wrapper=True).")
    if is_wrapper and not inspect.isgeneratorfunction(inspect.unwrap(function)):
        raise PluginMistake(f"{hook} is marked as a wrapper, but has no `yield`. Add one, or use a plain @hookimpl.")


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def _choices(wrong: str, names: Collection[str]) -> str:
    """Return a sentence that offers the name which was probably meant, or else all the names."""
    if name := closest(wrong, names, likeness=0.7):  # every hook's name starts alike
        return f"Did you mean {name}?"
    return f"Choose from: {', '.join(names)}."


def _checked_input(given: Input) -> Input:
    if not isinstance(given.text, str):
        raise PluginMistake(f"the Input has {_described(given.text)} as its text. Give a string.")
    if not isinstance(given.expected, Mapping) or not {str(part) for part in given.expected} <= {"1", "2"}:
        raise PluginMistake("the Input's `expected` must map each part's number to its answer, as in {1: \"123\"}.")
    return given.normalized()


def _checked_command(command: Command) -> Command:
    if not isinstance(command.module, str):
        raise PluginMistake(
            f"the command {command.name} has {_described(command.module)} as its module. {NAME_A_MODULE}"
        )
    return command


def _mistake_in_command(command: Command, error: BaseException | None) -> str | None:
    """Return what to write, if the error shows that the command's module is missing or lacks a function."""
    if isinstance(error, ModuleNotFoundError) and f"{command.module}.".startswith(f"{error.name}."):
        return f"the command {command.name} names the module {command.module}, which was not found. {NAME_A_MODULE}"
    module = sys.modules.get(command.module)
    if isinstance(error, AttributeError) and module and error.obj is module and error.name in COMMAND_FUNCTIONS:
        advice = f"Add `{COMMAND_FUNCTIONS[error.name]}` to it."
        return f"{command.module}, the module of the command {command.name}, has no function {error.name}. {advice}"
    return None


def _require(value: object, wanted: type[T], source: str) -> T:
    """Return the value, or raise PluginMistake if it has the wrong type. `source` names the function that gave it."""
    if not isinstance(value, wanted):
        raise PluginMistake(f"{source} returned {_described(value)}. {HOW_TO_MAKE[wanted]}")
    return value


def _require_list(values: object, wanted: type[T], hook: str) -> list[T]:
    name = wanted.__name__
    if isinstance(values, wanted):
        raise PluginMistake(f"{hook} returned one {name}, and must return a list. Write `return [{name}(...)]`.")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise PluginMistake(f"{hook} returned {_described(values)}, and must return a list, as in `[{name}(...)]`.")
    listed = list(values)
    for value in listed:
        if not isinstance(value, wanted):
            raise PluginMistake(f"{hook} listed {_described(value)}. Make each item with `{name}(...)`.")
    return listed


def _described(value: object) -> str:
    if value is None:
        return "None"
    if isinstance(value, type):
        return f"the class {value.__name__} itself"
    return f"a value of type {type(value).__name__}"
