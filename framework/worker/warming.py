"""Load libraries ahead of a solver, and find out whether it could tell."""

from __future__ import annotations

import _thread
import gc
import os
import sys
import time
from _operator import is_
from importlib import _bootstrap

from . import files, running
from .places import VIRTUAL, is_installed, is_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Import, Warmth

RANDOM_MODULES = ("random", "numpy.random")  # each has a generator that all its users share


def load(imports: list[Import], named: list[str], folder: str, forks: bool) -> Warmth | None:
    """None where this process must not be used. The Pool adds one reason: that anything was printed.

    `named` are the modules that the solver imports before these.
    """
    watch = _Watch(named, forks)
    before, streams, held = set(sys.modules), (sys.stdin, sys.stdout, sys.stderr), _open_files()
    keyboard, bait = os.dup(0), os.open(__file__, os.O_RDONLY)  # a file's position shows that stdin was read
    os.dup2(bait, 0)
    try:
        os.chdir(folder)
        with watch:
            for name, member in imports:
                __import__(name, fromlist=[member] if member else [])
                watch.remember_once(name)
        watch.telling |= os.lseek(bait, 0, os.SEEK_CUR) > 0 or not os.path.samefile(folder, ".")
    except BaseException:
        return None
    os.dup2(keyboard, 0)
    os.close(keyboard)
    os.close(bait)
    if watch.telling or streams != (sys.stdin, sys.stdout, sys.stderr):
        return None
    if forks and (_open_files() != held or _has_company()):
        return None
    return {
        "modules": list(sys.modules.keys() - before),
        "files": watch.files,
        "sought": list(watch.sought),
        "patched": watch.patched(),
        "folder": folder if watch.used_folder else "",
    }


class _Watch:
    """Sees what imports do while it is entered."""

    def __init__(self, named: list[str], forks: bool) -> None:
        self.telling = self.used_folder = False
        self.files: list[str] = []
        self.sought: set[str] = set()
        self._named, self._forks = named, forks
        self._unwatched: list[str] = []
        self._loading: list[Any] = []
        self._names: dict[str, dict[str, Any]] = {}  # each module's, before anything else could rebind one
        self._states: dict[str, str] = {}
        self._undo: list[Callable[[], object]] = []

    def __enter__(self) -> None:
        for name in list(sys.modules):
            self._remember(name)
        self._wrap(_bootstrap, "_load_unlocked", self._load)
        self._wrap(_bootstrap, "_find_spec", self._find)
        self._wrap(os, "getcwd", self._getcwd)
        files.redirect = self._use_file
        if hasattr(gc, "set_threshold"):  # imports make no garbage worth the search
            threshold = gc.get_threshold()
            gc.set_threshold(0)
            self._undo.append(lambda: gc.set_threshold(*(gc.get_threshold() if gc.get_threshold()[0] else threshold)))

    def __exit__(self, *_: object) -> None:
        files.redirect = None
        if hasattr(gc, "freeze"):  # before the collector wakes
            gc.freeze()
        while self._undo:
            self._undo.pop()()
        # Where a library has seeded or drawn from a shared generator, a new seed after the fork would show.
        self.telling |= any(_random_state(name) != state for name, state in self._states.items())

    def _wrap(self, owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
        real = getattr(owner, name)
        # A library may keep the stand-in, so that goes quiet afterwards.
        setattr(owner, name, lambda *a, **k: wrapper(real, *a, **k) if self._undo else real(*a, **k))
        self._undo.append(lambda: setattr(owner, name, real))

    def _find(self, real: Any, name: str, *args: Any) -> Any:
        self.sought.add(name.partition(".")[0])
        if name in ("aocd", "days"):
            self._refuse()
        return real(name, *args)

    def _load(self, real: Any, spec: Any) -> Any:
        if spec.has_location:
            if not is_library(spec.origin):
                self._refuse()
            self.files.append(spec.origin)
        self._loading.append(spec)
        try:
            module = real(spec)
        finally:
            self._loading.pop()
        if not is_installed(spec.origin or "") or spec.name in RANDOM_MODULES:
            self._remember(spec.name)
        if spec.name == "numpy.random" and self._forks:
            running.reseeders.append(module.seed)  # Python's own does this by itself
        return module

    def _refuse(self) -> None:
        self.telling = True
        raise ImportError("not before the solver runs")

    def remember_once(self, name: str) -> None:
        if name in self._named and name not in self._names:
            self._remember(name)

    def _remember(self, name: str) -> None:
        module = sys.modules.get(name)
        if name.count(".") > 1 and name not in self._named:  # there are thousands, and few solvers name one
            self._unwatched.append(name)
        elif isinstance(module, type(sys)) and ("._" not in f".{name}" or name in self._named):
            self._names[name] = _names_of(module).copy()
        if name in RANDOM_MODULES and self._forks:
            self._states[name] = _random_state(name)
        if name == "random" and self._forks:
            self._wrap(module.Random, "seed", self._seed)  # type: ignore[union-attr]
            self._wrap(module, "_urandom", self._draw)
        if name == "os" and self._forks:
            self._wrap(os, "urandom", self._draw)

    def _seed(self, real: Any, generator: Any, a: object = None, *args: Any, **kwargs: Any) -> None:
        real(generator, a, *args, **kwargs)
        running.reseeders[:] = [each for each in running.reseeders if getattr(each, "args", 0) != [generator]]
        if a is None:
            running.reseeders.append(reseed := lambda: real(generator))
            vars(reseed)["args"] = [generator]

    def _draw(self, real: Any, size: int) -> Any:
        """Randomness that every fork would share."""
        spec = self._loading[-1] if self._loading else None
        self.telling |= bool(spec and is_installed(spec.origin or "") and not spec.name.startswith("numpy.random"))
        return real(size)

    def _getcwd(self, real: Any) -> Any:
        self.used_folder = True
        return real()

    def _use_file(self, path: str, use: int) -> None:
        """A file of the user's may change, or be the input. What a library writes, it would write each time."""
        relative = not os.path.isabs(path)
        self.used_folder |= relative
        if use & files.WRITING:
            if not is_library(path) and path != os.devnull:
                self._refuse()
        elif use == files.READING and not is_library(path) and not path.startswith(VIRTUAL):
            self.telling |= relative
            self.files += [path] * os.path.isfile(path)

    def patched(self) -> list[str]:
        def rebound(old: dict[str, Any], new: dict[str, Any]) -> bool:
            if all(map(is_, old.values(), new.values())):
                return False
            return any(name[0] != "_" and new.get(name) is not value for name, value in old.items())

        patched = [name for name, old in self._names.items() if rebound(old, _names_of(sys.modules.get(name, self)))]
        return patched + self._unwatched


def _names_of(module: object) -> dict[str, Any]:
    return object.__getattribute__(module, "__dict__")  # type: ignore[no-any-return]  # vars() would load a lazy one


def _random_state(name: str) -> str:
    module = sys.modules[name]
    if name == "random":
        return str(hash(module.getstate()[1]))
    return str([part.tobytes() if hasattr(part, "tobytes") else part for part in module.get_state()])


def _open_files() -> list[str]:
    """Forks would share the position in each."""
    return sorted(os.listdir("/proc/self/fd")) if os.path.isdir("/proc/self/fd") else []


def _has_company() -> bool:
    """Is there a thread or a child process, which a fork would lack? OpenBLAS stops its threads for a fork."""
    if sys.platform != "linux" or _thread._count() or not os.path.isdir("/proc/self/task"):
        return True
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        pass
    else:
        return True
    if len(os.listdir("/proc/self/task")) > 1:
        os.waitpid(os.fork() or os._exit(0), 0)
    for _ in range(20):  # one that has been stopped is listed a moment longer
        if len(os.listdir("/proc/self/task")) == 1:
            return False
        time.sleep(0.001)
    return True
