"""The built-in plugins, and then the installed ones, each of which may fail alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, reduce
from importlib import import_module
from typing import TYPE_CHECKING

import pluggy

from ..model import Command, Kind
from . import hookspecs
from .entry_points import installed

if TYPE_CHECKING:
    from .guard import Guard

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
        from .guard import Guard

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
