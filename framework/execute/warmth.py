"""Where a solver's process comes from, with the libraries that it begins by importing already loaded.

A process holds only libraries that its solver is sure to import, loaded in that solver's order. Where it could tell
all the same, it gets a process with fewer.
"""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..worker.places import stamp
from .process import Process, Reply

if TYPE_CHECKING:
    from ..worker.protocol import Import, Job, Preamble, Warmth

MOST_SERVERS, MOST_SPARES = 32, 8
NO_PREAMBLE: "Preamble" = {"imports": [], "loaded": [], "folders": [], "installed": []}
SLACK_NS = 20_000_000  # files are stamped by a coarser clock than ours
Finding = Generator[None, None, Process]  # yields while it waits
Start = Callable[[str | Process, bool], Process]


class Step(NamedTuple):
    """Some imports to load in one go."""

    imports: tuple["Import", ...]
    named: frozenset[str] = frozenset()  # the modules that the solver imports before these

    def load(self, process: Process, folder: str, forks: bool) -> "Loaded":
        return Loaded(process, process.ask(("load", list(self.imports), list(self.named), folder, forks)))


# Nearly every day and library needs these, and they can be loaded before the solver is known.
COMMON = Step(tuple((name, "") for name in ("collections", "functools", "heapq", "math", "re", "typing")))


class Loaded(NamedTuple):
    process: Process
    reply: Reply

    def suits(self, step: Step, folder: str, own_names: set[str]) -> bool:
        warmth: Warmth | None = self.reply.value
        if warmth is None or self.process.output or self.process.silent or warmth["folder"] not in ("", folder):
            return False
        return step.named.isdisjoint(warmth["patched"]) and own_names.isdisjoint(warmth["sought"])

    def is_stale(self) -> bool:
        return _changed_since(self.reply.value["files"] if self.reply.value else (), self.process.born)


class Interpreter:
    """One Python. Its first process stays blank, and reads what each solver will import."""

    def __init__(self, python: str, root: Process, start: Start) -> None:
        self.python, self._root, self._start = python, root, start
        self._surroundings = dict(os.environ), os.getcwd()
        self._scans: dict[object, Reply] = {}
        self._installed: dict[str, object] = {}

    def _preamble(self, job: "Job") -> Generator[None, None, "Preamble"]:
        key = job["entry"], job.get("module"), job.get("path"), job.get("root")
        if key not in self._scans:
            self._scans[key] = self._root.ask(("scan", job | {"text": ""}))
        while not (reply := self._scans[key]).done:
            yield
        preamble: Preamble = reply.value or NO_PREAMBLE
        self._installed = self._installed or {folder: _packages_in(folder) for folder in preamble["installed"]}
        return preamble

    def is_stale(self) -> bool:
        """Has a package been installed or removed, or has our own environment changed?"""
        moved = self._surroundings != (dict(os.environ), os.getcwd())
        return moved or self._root.silent or any(_packages_in(at) != was for at, was in self._installed.items())

    def process_for(self, job: "Job", attended: bool, alone: bool) -> Finding:
        raise NotImplementedError

    def renew(self) -> None:
        """Before each run: forget what may have changed on disk."""
        self._scans.clear()

    def anticipate(self) -> None:
        """Get ready for a run like the last, or for the first."""

    def dismiss(self) -> None:
        self._root.dismiss()


class Forking(Interpreter):
    """A tree of servers. Each is a fork of the one before with one more library, and workers are forks of them."""

    def __init__(self, python: str, root: Process, start: Start) -> None:
        super().__init__(python, root, start)
        self._servers: dict[tuple[object, ...], Loaded] = {}  # by their steps, the last used last
        self._spare: tuple[Process, Process] | None = None  # a server, and its fork for the next attended part
        self._finding = 0

    def anticipate(self) -> None:
        if not self._servers:
            common = self._server((), self._root, COMMON, os.getcwd()).process
            self._spare = common, self._start(common, True)

    def process_for(self, job: "Job", attended: bool, alone: bool) -> Finding:
        self._finding += 1
        try:
            preamble = yield from self._preamble(job)
            server = yield from self._warmest(preamble, job.get("folder") or os.getcwd(), alone)
            return self._attended(server, not alone or _has_next(job)) if attended else self._start(server, False)
        except OSError:  # the server has gone, and a new process shows why
            return self._start(self.python, attended)
        finally:
            self._finding -= 1
            while len(self._servers) > MOST_SERVERS and not self._finding:
                self._drop(min(self._servers, key=self._has_forks))

    def _warmest(self, preamble: "Preamble", folder: str, alone: bool) -> Finding:
        server, modules, own_names = (
            self._root,
            set[str](),
            _names_in(preamble) if preamble["imports"] or alone else set(),
        )
        path: tuple[object, ...] = ()
        for step in chain([COMMON] * bool(preamble["imports"] or alone), _steps(preamble, modules, merged=alone)):
            loaded = self._server(path, server, step, folder)
            while not loaded.reply.done:
                yield
            if loaded.suits(step, folder, own_names):
                server, path = loaded.process, (*path, step.imports)
                modules.update(loaded.reply.value["modules"])
            elif step is not COMMON:
                break
        return server

    def _server(self, path: tuple[object, ...], parent: Process, step: Step, folder: str) -> Loaded:
        loaded = self._servers.pop(path := (*path, step.imports), None)
        self._servers[path] = loaded or step.load(self._start(parent, False), folder, forks=True)
        return self._servers[path]

    def _attended(self, server: Process, more: bool) -> Process:
        """The user is waiting and a core is idle, so the next fork is made while this one works."""
        if self._spare and self._spare[0] is server and not self._spare[1].silent:
            process, self._spare = self._spare[1], None
        else:
            process = self._start(server, True)
        self._drop_spare()
        self._spare = (server, self._start(server, True)) if more else None
        return process

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare[1].kill()
        self._spare = None

    def _has_forks(self, path: tuple[object, ...]) -> bool:
        return any(other[:-1] == path for other in self._servers)

    def renew(self) -> None:
        super().renew()
        for path in [path for path, loaded in self._servers.items() if loaded.is_stale()]:
            self._drop(path)

    def _drop(self, top: tuple[object, ...]) -> None:
        """With all that were forked from it. A worker of theirs carries on."""
        self._drop_spare()
        for path in [path for path in self._servers if path[: len(top)] == top]:
            self._servers.pop(path).process.dismiss()

    def dismiss(self) -> None:
        self._drop(())
        super().dismiss()


class Spawning(Interpreter):
    """Where forking is unsafe or absent: new processes, which load their libraries ahead of need where they can."""

    def __init__(self, python: str, root: Process, start: Start) -> None:
        super().__init__(python, root, start)
        self._spares: list[tuple[object, Process, list[Loaded]]] = []
        self._used: list[tuple[tuple[Step, ...], str, bool]] = []

    def process_for(self, job: "Job", attended: bool, alone: bool) -> Finding:
        preamble = yield from self._preamble(job)
        steps, folder = tuple(_steps(preamble, set(), merged=True)), job.get("folder") or os.getcwd()
        self._used.append(need := (steps, folder, attended))
        spare = next((spare for spare in self._spares if spare[0] == need), None)
        if spare:
            self._spares.remove(spare)
        if attended and _has_next(job) and not self._spares:
            self._start_spare(*need)  # the user is waiting and a core is idle, so start the next part's too
        if spare:
            _, process, loads = spare
            try:
                while not all(loaded.reply.done for loaded in loads):
                    yield
            except GeneratorExit:
                self._spares.append(spare)
                raise
            own_names = _names_in(preamble)
            if all(loaded.suits(step, folder, own_names) for loaded, step in zip(loads, steps)):
                return process
            process.kill()
        return self._start(self.python, attended)

    def _start_spare(self, steps: tuple[Step, ...], folder: str, attended: bool) -> None:
        with suppress(OSError):
            process = self._start(self.python, attended)
            loads = [step.load(process, folder, forks=False) for step in steps]
            self._spares.append(((steps, folder, attended), process, loads))

    def anticipate(self) -> None:
        wanted, self._used = self._used[:MOST_SPARES], []
        for spare in list(self._spares):
            if spare[0] in wanted:
                wanted.remove(spare[0])
            else:
                self._discard(spare)
        for need in wanted:
            self._start_spare(*need)

    def renew(self) -> None:
        super().renew()
        self._used.clear()
        for spare in [spare for spare in self._spares if any(loaded.is_stale() for loaded in spare[2])]:
            self._discard(spare)

    def _discard(self, spare: tuple[object, Process, list[Loaded]]) -> None:
        self._spares.remove(spare)
        spare[1].kill()

    def dismiss(self) -> None:
        while self._spares:
            self._discard(self._spares[-1])
        super().dismiss()


def new_interpreter(python: str, root: Process, start: Start) -> Interpreter:
    forks = sys.platform == "linux" and not os.environ.get("AOC_SPAWN")
    return (Forking if forks else Spawning)(python, root, start)


def _steps(preamble: "Preamble", loaded: set[str], merged: bool) -> Iterator[Step]:
    """A step for each library that is not among the `loaded` by then, or one for them all, which saves forks.

    The standard library comes last, in one step, so that days which differ only in that share all the rest.
    """
    named: set[str] = set()
    standard, whole = [], Step(())
    for (name, member), is_standard in preamble["imports"]:
        if is_standard:
            standard.append((name, member))
        elif merged:
            whole = Step((*whole.imports, (name, member)), frozenset(named))
        elif _full_name(name, member) not in loaded:
            yield Step(((name, member),), frozenset(named - {name}))
        named.add(name)
    if whole.imports:
        yield whole
    if missing := [each for each in standard if _full_name(*each) not in loaded and each not in preamble["loaded"]]:
        yield Step(tuple(sorted(missing)))


def _has_next(job: "Job") -> bool:
    """Is another part likely to need a process after this one?"""
    return len(job["parts"]) > 1 and not job.get("prints")


def _full_name(name: str, member: str) -> str:
    return f"{name}.{member}" if member else name


def _names_in(preamble: "Preamble") -> set[str]:
    """The user's own modules, which a library would get in place of the one that it asks for."""
    names = set()
    for folder in preamble["folders"]:
        with suppress(OSError):
            for entry in os.scandir(folder):
                if entry.name.endswith((".py", ".pyc", ".so", ".pyd")) or os.path.isfile(f"{entry.path}/__init__.py"):
                    names.add(entry.name.partition(".")[0])
    return names


def _packages_in(folder: str) -> object:
    with suppress(OSError):
        names = set(os.listdir(folder)) - {"__pycache__"}
        return {name: name.endswith(".pth") and stamp(os.path.join(folder, name)) for name in names}
    return None


def _changed_since(paths: Iterable[str], ns: int) -> bool:
    try:
        return any(max(status.st_mtime_ns, status.st_ctime_ns) > ns - SLACK_NS for status in map(os.stat, paths))
    except OSError:
        return True
