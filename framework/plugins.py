"""Find the plugins, and load them into pluggy."""

import os
import sys
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from . import hookspecs
from .errors import AocError
from .files import modified, read_json, replace_json, state_dir
from .model import Command, Kind

if TYPE_CHECKING:
    from .plugin_guard import InstalledPlugin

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
        self.installed: list[InstalledPlugin] = []
        if points := entry_points("aoc"):
            from . import plugin_guard  # only here, so that a run with no installed plugin starts sooner

            self.installed = [plugin_guard.InstalledPlugin(*point) for point in points]
        for plugin in reversed(self.installed):
            plugin.load(self)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Say whether a name is a hook. In our own modules only those that start with `aoc_` can be, as in pytest."""
        if _is_ours(plugin) and not name.startswith("aoc_"):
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

    def may_print_among_results(self) -> bool:
        """Return whether a plugin may print behind the console's back while results come in. Ours never do."""
        listeners = [*self.hook.aoc_progress.get_hookimpls(), *self.hook.aoc_result.get_hookimpls()]
        return not all(_is_ours(listener.plugin) for listener in listeners)

    def supplier_of(self, value: Command | Kind) -> "InstalledPlugin | None":
        """Return the installed plugin that this came from, or None if it is built in."""
        return next((plugin for plugin in self.installed if value in plugin.supplied), None)


def _is_ours(plugin: object) -> bool:
    return getattr(plugin, "__name__", "").startswith(f"{__package__}.")


# Finding the installed plugins.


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
