"""Load libraries ahead of a solver, and watch whether they do anything that the solver could notice."""

from __future__ import annotations

import _thread
import gc
import os
import sys
import time
import warnings
from importlib.machinery import SourceFileLoader

from . import current, files, running
from .imports import around_execution
from .messages import Loaded, NeedsColdStart
from .places import VIRTUAL, is_library, is_standard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from .messages import Load

SHARED_GENERATORS = ("random", "numpy.random")  # each of these modules has one that all its users share


def load(request: Load) -> Loaded:
    """Import the libraries, and say what that did. The runner adds one check: that nothing was printed."""
    watcher = _Watcher(request)
    first_folder = sys.path[:1]  # a library that puts a folder ahead of this means it to come before the solver's too
    streams, open_files = (sys.stdin, sys.stdout, sys.stderr), _open_files()
    keyboard, bait = os.dup(0), os.open(__file__, os.O_RDONLY)  # this file's position will show if stdin is read
    os.dup2(bait, 0)
    try:
        os.chdir(request.folder)
        with watcher:
            for module, submodule in request.libraries:
                __import__(module, fromlist=[submodule] if submodule else [])
    except BaseException:
        return Loaded(is_usable=False)
    has_read_stdin = os.lseek(bait, 0, os.SEEK_CUR) > 0
    os.dup2(keyboard, 0)
    os.close(keyboard)
    os.close(bait)

    has_moved = not os.path.samefile(request.folder, ".") or sys.path[:1] != first_folder
    if watcher.is_noticeable or has_read_stdin or has_moved or streams != (sys.stdin, sys.stdout, sys.stderr):
        return Loaded(is_usable=False)
    if request.will_fork and (_open_files() != open_files or _has_threads_or_children()):
        return Loaded(is_usable=False)
    running.check_helpers = watcher.check_helpers
    return Loaded(
        is_usable=True,
        files=watcher.files,
        sought=list(watcher.sought),
        patched=_patched_modules(watcher.names),
        folder=request.folder if watcher.has_used_folder else "",
    )


class _Watcher:
    """A finder for sys.meta_path. Within `with`, it sees each import, and each use of files and of randomness."""

    def __init__(self, request: Load) -> None:
        self.is_noticeable = False  # by any solver
        self.has_used_folder = False
        self.files: list[str] = []
        self.sought: set[str] = set()
        self._will_fork = request.will_fork
        self._listed = {module for module, _ in request.libraries}
        self.names: dict[str, dict[str, Any]] = {}  # of each module that a solver may import from, as it was loaded
        self._random_states: dict[str, str] = {}
        self._trusted_depth = 0  # while above 0, a module is loading whose use of randomness we know
        self._undo: list[Callable[[], object]] = []

    def __enter__(self) -> None:
        for name, module in list(sys.modules.items()):
            self._remember(name, module)
        sys.meta_path.insert(0, self)
        files.redirect = self._on_file
        self._patch(os, "getcwd", self._on_getcwd)
        if self._will_fork:
            self._patch(os, "urandom", self._on_urandom)
        if hasattr(gc, "set_threshold"):  # imports make no garbage that is worth the search
            self._gc_threshold = gc.get_threshold()
            gc.set_threshold(0)

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        files.redirect = None
        if hasattr(gc, "set_threshold") and gc.get_threshold()[0] == 0:  # unless a library has set its own
            gc.freeze()
            gc.set_threshold(*self._gc_threshold)
        while self._undo:
            self._undo.pop()()
        # Each fork gets new seeds. That would show if a library has seeded a shared generator, or drawn from one.
        if any(_random_state(name) != state for name, state in self._random_states.items()):
            self.is_noticeable = True

    def _patch(self, owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
        """Call `wrapper` with the real function and its arguments, until `with` ends."""
        real = getattr(owner, name)

        def patched(*args: Any, **kwargs: Any) -> Any:
            is_watching = bool(self._undo)  # a library may keep this function for later
            return wrapper(real, *args, **kwargs) if is_watching else real(*args, **kwargs)

        setattr(owner, name, patched)
        self._undo.append(lambda: setattr(owner, name, real))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        self.sought.add(name.partition(".")[0])
        if name in ("aocd", "days"):
            self._refuse()
        specs = (finder.find_spec(name, path, target) for finder in _other_finders(self))
        spec: ModuleSpec | None = next(filter(None, specs), None)
        if spec is None:
            return None
        file = spec.origin if spec.has_location else None
        if file:
            if not is_library(file):
                self._refuse()
            self.files.append(file)
        is_trusted = name in SHARED_GENERATORS or (is_standard(file) if file else spec.origin in ("built-in", "frozen"))
        if spec.loader and (is_trusted or name in self._listed):
            around_execution(spec, lambda execute, module: self._execute(execute, module, name, is_trusted))
        return spec

    def _execute(self, execute: Callable[[ModuleType], None], module: ModuleType, name: str, is_trusted: bool) -> None:
        if is_trusted:
            self._trusted_depth += 1
        try:
            execute(module)
        finally:
            if is_trusted:
                self._trusted_depth -= 1
        self._remember(name, sys.modules.get(name))

    def _remember(self, name: str, module: Any) -> None:
        """Note how a module is now, before another library can change it."""
        if isinstance(module, type(sys)):
            self.names[name] = dict(_names_in(module))
        if name in SHARED_GENERATORS and self._will_fork:
            self._random_states[name] = _random_state(name)
            if name == "random":  # whose shared generator Python itself seeds anew in a fork
                self._patch(module.Random, "seed", self._on_seed)
                self._patch(module, "_urandom", self._on_urandom)
            else:
                running.reseeders[name] = module.seed

    def check_helpers(self, helpers: dict[str, list[str]]) -> None:
        """In a worker, give the job up if one of these helpers changes what the libraries would have found."""
        execute = SourceFileLoader.exec_module

        def execute_and_check(loader: SourceFileLoader, module: ModuleType) -> None:
            if module.__name__ not in helpers:
                execute(loader, module)
                return
            packages = {name.partition(".")[0] for name in helpers[module.__name__]}
            reachable = [name for name in self.names if name.partition(".")[0] in packages and name in sys.modules]
            names = {name: dict(_names_in(sys.modules[name])) for name in reachable}
            before = self._surroundings()
            execute(loader, module)
            if self._surroundings() != before or _patched_modules(names):
                current.emit(NeedsColdStart())
                os._exit(0)

        SourceFileLoader.exec_module = execute_and_check  # type: ignore[assignment,method-assign]

    def _surroundings(self) -> object:
        search = list(sys.path), list(sys.meta_path), self.sought & sys.modules.keys()
        return dict(os.environ), os.getcwd(), search, list(warnings.filters), list(sys.argv), len(files.written)

    def _refuse(self) -> None:
        self.is_noticeable = True
        raise ImportError("not before the solver runs")

    def _on_seed(self, seed: Any, generator: Any, a: object = None, *args: Any, **kwargs: Any) -> None:
        """Have each fork seed a library's own generator anew, unless the library chose its seed."""
        seed(generator, a, *args, **kwargs)
        if a is None:
            running.reseeders[id(generator)] = lambda: seed(generator)
        else:
            running.reseeders.pop(id(generator), None)

    def _on_urandom(self, urandom: Any, size: int) -> Any:
        if not self._trusted_depth:  # every fork would share these bytes
            self.is_noticeable = True
        return urandom(size)

    def _on_getcwd(self, getcwd: Any) -> Any:
        self.has_used_folder = True
        return getcwd()

    def _on_file(self, path: str, use: int) -> None:
        is_relative = not os.path.isabs(path)
        self.has_used_folder |= is_relative
        if is_library(path) or path == os.devnull:
            return
        if use & files.WRITING:  # it would write that for each part
            self._refuse()
        elif use == files.READING and not path.startswith(VIRTUAL):
            self.is_noticeable |= is_relative  # that may be the input
            if os.path.isfile(path):
                self.files.append(path)


def _patched_modules(names: dict[str, dict[str, Any]]) -> list[str]:
    """Return the modules in which a public name is no longer what it is in `names`."""
    patched = []
    for module, before in names.items():
        now = _names_in(sys.modules[module]) if sys.modules.get(module) is not None else {}
        if any(now.get(name) is not value for name, value in before.items() if not name.startswith("_")):
            patched.append(module)
    return patched


def _other_finders(ours: object) -> list[Any]:
    return [finder for finder in sys.meta_path if finder is not ours and hasattr(finder, "find_spec")]


def _names_in(module: object) -> dict[str, Any]:
    """Return a module's names. Unlike vars(), this does not load a lazy module."""
    names: dict[str, Any] = object.__getattribute__(module, "__dict__")
    return names


def _random_state(name: str) -> str:
    module = sys.modules[name]
    if name == "random":
        return str(hash(module.getstate()[1]))
    return str([part.tobytes() if hasattr(part, "tobytes") else part for part in module.get_state()])


def _open_files() -> list[str]:
    """Return the open file descriptors. Forks would share the position in each."""
    return sorted(os.listdir("/proc/self/fd")) if os.path.isdir("/proc/self/fd") else []


def _has_threads_or_children() -> bool:
    """Return whether there is another thread or a child process, which a fork would lack."""
    if sys.platform != "linux" or _thread._count() or not os.path.isdir("/proc/self/task"):
        return True
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        pass
    else:
        return True
    if len(os.listdir("/proc/self/task")) > 1:
        pid = os.fork()  # OpenBLAS stops its threads for a fork, and starts them again when it needs them
        if pid == 0:
            os._exit(0)
        os.waitpid(pid, 0)
    for _ in range(20):  # a thread that has stopped is listed a moment longer
        if len(os.listdir("/proc/self/task")) == 1:
            return False
        time.sleep(0.001)
    return True
