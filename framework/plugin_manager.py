"""Find the plugins, and load them into pluggy: the core's own, the features, the installed ones and the workspace's."""

import os
import sys
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

from . import feature_hooks, hookspecs
from .errors import AocError, closest
from .files import check_keys, modified, read_json, replace_json, state_dir
from .model import Command, Kind
from .workspace import KEYS, Settings, settings

if TYPE_CHECKING:
    from .plugin_guard import GuardedPlugin

FEATURES = os.path.join(os.path.dirname(__file__), "plugins")
FIRST_FEATURE = "speed"  # its processes get ready while the other features are imported
GROUPS = ("aoc", "adventofcode.user")  # of entry points: our plugins, and solvers for aocd's runner
SETTLED_NS = 2_000_000_000  # an installer may still be writing inside a folder that changed more recently


class EntryPoint(NamedTuple):
    name: str
    target: str  # such as "package.module:object", or "package.module:" for the module itself
    distribution: str  # its name and version


class Plugins(pluggy.PluginManager):
    """pluggy calls the plugin that was registered last first, unless a hook asks for `tryfirst` or `trylast`.

    A feature's `__init__.py` has its hooks. It may also have `REQUIRES`, the names of the features that it imports,
    and `KEYS`, its keys of aoc.toml.
    """

    def __init__(self, core: Mapping[str, object], workspace: Path | None, session: object) -> None:
        super().__init__("aoc")
        self.add_hookspecs(hookspecs)
        self.add_hookspecs(feature_hooks)
        self._workspace, self._settings = workspace, Settings()
        with suppress(AocError):  # `aoc login` needs no aoc.toml, and a command that does will name the mistake
            self._settings = settings(workspace) if workspace else Settings()
        self.guarded: list[GuardedPlugin] = []  # the installed plugins, and the workspace's
        self.turned_off: dict[str, str] = {}  # why each plugin that is not loaded is off
        self.unloaded_files = list(self._settings.plugins)

        for name, plugin in core.items():
            self.register(plugin, name)
        self.hook.aoc_configure.call_historic(kwargs={"session": session})
        self.features = _feature_names()
        for name in self.features:
            if why := self._why_off(name):
                self.turned_off[name] = why
            else:
                self.register(_feature(name), name)
        for point in reversed(entry_points("aoc")):
            self._load_guarded(*point)

    def _why_off(self, name: str) -> str | None:
        if name in self._settings.disable:
            return "aoc.toml disables it"
        for needed in getattr(_feature(name), "REQUIRES", ()):
            if needed not in self.features or self._why_off(needed):
                return f"it needs {needed}"
        return None

    def load_files(self) -> None:
        """Load the files that `plugins` in aoc.toml names. This runs the workspace's code."""
        while self._workspace and self.unloaded_files:
            file = self.unloaded_files.pop()
            self._load_guarded(Path(file).stem, self._workspace / file, file)

    def _load_guarded(self, name: str, target: str | Path, source: str) -> None:
        if name in self._settings.disable:
            self.turned_off[name] = "aoc.toml disables it"
            return
        from .plugin_guard import GuardedPlugin  # only here, so that a run with no such plugin starts sooner

        self.guarded.insert(0, GuardedPlugin(name, target, source))
        self.guarded[0].load(self)

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Say whether a name is a hook. In our own modules only those that start with `aoc_` can be, as in pytest."""
        if not name.startswith("aoc_") and getattr(plugin, "__name__", "").startswith(f"{__package__}."):
            return None
        return super().parse_hookimpl_opts(plugin, name)

    def check_settings(self, workspace: Path) -> None:
        """Raise AocError if aoc.toml has a key that no feature has, or a misspelt name in `disable`."""
        config, keys = settings(workspace), dict(KEYS)
        for name in self.features:
            keys |= getattr(_feature(name), "KEYS", {})
        check_keys(dict(config.others), keys, "aoc.toml")
        names = [*self.features, *self.turned_off]
        for name in config.disable:
            if name not in self.features and self.has_plugin(name):
                raise AocError(f"aoc.toml: disable names {name!r}, which is part of the core. Remove that name.")
            # A name that is unlike any other may be that of a plugin on another computer.
            if name not in names and (meant := closest(name, names, likeness=0.75)):
                raise AocError(f"aoc.toml: disable names {name!r}, which is no plugin. Did you mean `{meant}`?")

    @property
    def kinds(self) -> dict[str, Kind]:
        """Each kind of solver, by its name. A built-in one hides any other."""
        return self._by_name([kind for kinds in self.hook.aoc_kinds() for kind in kinds])

    @property
    def commands(self) -> dict[str, Command]:
        """Each command, by its name, in alphabetical order. A built-in one hides any other."""
        found = self._by_name([command for commands in self.hook.aoc_commands() for command in commands])
        return dict(sorted(found.items()))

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

    def supplier_of(self, value: Command | Kind) -> "GuardedPlugin | None":
        """Return the plugin that this came from, or None if it is built in."""
        return next((plugin for plugin in self.guarded if value in plugin.supplied), None)


def _feature_names() -> list[str]:
    """Return the folders of plugins/. `pkgutil` would list them too, but every command would wait for its imports."""
    names = [name for name in os.listdir(FEATURES) if os.path.isfile(os.path.join(FEATURES, name, "__init__.py"))]
    return sorted(names, key=lambda name: (name != FIRST_FEATURE, name))


def _feature(name: str) -> ModuleType:
    return import_module(f".plugins.{name}", __package__)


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
