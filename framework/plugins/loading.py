"""The plugin manager: the built-in plugins, then the installed ones, each of which may fail alone."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing, redirect_stdout
from functools import cache, reduce, wraps
from importlib import import_module
from types import ModuleType
from typing import Any

import pluggy

from ..errors import AocError
from ..model import Command, Day, Input
from ..notices import note
from ..worker.answers import clean
from . import hookspecs
from .entry_points import installed

# pluggy calls the last registered first, within `tryfirst`, plain and `trylast`.
BUILT_IN = ("commands", "solvers.folders", "solvers.scripts", "solvers.installed", "inputs.sources")
broken: dict[str, str] = {}


@cache
def manager() -> pluggy.PluginManager:
    plugins = pluggy.PluginManager("aoc")
    plugins.add_hookspecs(hookspecs)
    for name in BUILT_IN:
        plugins.register(import_module(f"..{name}", __package__), f"framework.{name}")
    for name, target, _ in reversed(installed()["aoc"]):
        _load(plugins, name, target)
    return plugins


def hook() -> pluggy.HookRelay:
    return manager().hook


def _load(plugins: pluggy.PluginManager, name: str, target: str) -> None:
    guarded = ModuleType(name)
    try:
        module, _, attributes = target.partition(":")
        with redirect_stdout(sys.stderr):
            plugin = reduce(getattr, filter(None, attributes.split(".")), import_module(module))
        for attribute in dir(plugin):
            if (options := plugins.parse_hookimpl_opts(plugin, attribute)) is not None:
                function = getattr(plugin, attribute)
                wrapper = options.get("wrapper") or options.get("hookwrapper")
                hook_name = options.get("specname") or attribute
                setattr(
                    guarded, attribute, _guard_wrapper(name, function) if wrapper else _guard(name, hook_name, function)
                )
        plugins.register(guarded, name)
        plugins.check_pending()
    except (Exception, SystemExit) as error:
        if plugins.is_registered(guarded):
            plugins.unregister(guarded)
        _blame(name, error)


def _guard(name: str, hook_name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # stdout belongs to the report
                value = function(*args, **kwargs)
                return None if value is None else _checked(name, hook_name, value)
        except (Exception, SystemExit) as error:
            if isinstance(error, AocError) and hook_name == "aoc_input":
                raise  # the plugin works, and says why this input cannot be had
            _blame(name, error)
            return None

    return guarded


def _guard_wrapper(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A wrapper that fails, before its yield or after, leaves the value as the other plugins made it."""

    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Generator[None, Any, Any]:
        steps = function(*args, **kwargs)

        def resume(value: Any) -> Any:
            try:
                with redirect_stdout(sys.stderr):
                    if steps.gi_frame:
                        steps.send(value)
            except StopIteration as stop:
                return stop.value
            except (Exception, SystemExit) as error:
                _blame(name, error)
            return value

        with closing(steps):
            resume(None)
            return resume((yield))

    return guarded


def _checked(name: str, hook_name: str, value: Any) -> Any:
    if hook_name == "aoc_days":
        days = [_require(day, Day) for day in value]
        if strays := [day for day in days if not (day.puzzle.exists and isinstance(day.module, str))]:
            raise ValueError(f"{strays[0].puzzle} is not in the calendar, or its module is not a name")
        return [day._replace(name=day.name or name, origin=name) for day in days]
    if hook_name == "aoc_commands":
        return [_require(command, Command) for command in value]
    if hook_name == "aoc_input":
        given = _require(value, Input)
        return given._replace(text=clean(given.text), expected={int(k): str(v) for k, v in given.expected.items()})
    return None


def _require(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"a hook returned {type(value).__name__} in place of framework.{kind.__name__}")
    return value


def _blame(name: str, error: BaseException) -> None:
    if name not in broken:
        broken[name] = f"{type(error).__name__}: {error}"
        note(f"The plugin {name} is broken: {broken[name]}")
