"""Supply each job with a process that has its libraries loaded already.

On Linux there is one server for each ordered list of libraries, and a worker is a fork of that server. Elsewhere,
spare processes load the libraries ahead of need.
"""

import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from ...execute.pool import Supplier
from ...execute.process import PendingReply, Process
from ...session import Session
from ...worker.messages import Job
from ...worker.places import is_installed, stamp
from ...workspace import settings
from .opening_imports import Library, OpeningImports, opening_imports
from .worker import Load, Loaded

Libraries = tuple[Library, ...]
Start = Callable[[str | Process, bool], Process]  # starts a Python or forks a process, with or without the keyboard

# Nearly every day and library needs these, so they come before any list. They load before the solver is known.
COMMON: Libraries = tuple((name, "") for name in ("collections", "functools", "heapq", "math", "re", "typing"))
# Importing one of these changes no other library, reads no input, and leaves nothing that a fork would lack.
SAFE_LIBRARIES = (
    *("numpy", "scipy", "pandas", "matplotlib", "numba", "shapely", "networkx", "sympy", "mpmath", "IPython"),
    *("more_itertools", "sortedcontainers", "toolz", "attr", "attrs", "regex", "parse", "tqdm"),
)
MOST_SERVERS = 32
MOST_SPARES = 8


class WarmProcesses(Supplier):
    """Has a Preloader for each Python."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.pool)
        self._session = session
        self._preloaders: dict[str, Preloader] = {}
        self._safe: Collection[str] = SAFE_LIBRARIES
        if self.pool.head_start:
            (python, process), self.pool.head_start = self.pool.head_start, None
            self._add_preloader(python, process).anticipate()

    def _add_preloader(self, python: str, first: Process) -> "Preloader":
        can_fork = sys.platform == "linux" and not os.environ.get("AOC_SPAWN")
        self._preloaders[python] = (ForkServers if can_fork else Spares)(python, first, self.pool.new_process)
        return self._preloaders[python]

    def process_for(self, job: Job, python: str, interactive: bool) -> Process | None:
        preloader = self._preloaders.get(python) or self._add_preloader(python, self.pool.new_process(python, False))
        return preloader.process_for(job, interactive, self._safe)

    def renew(self) -> None:
        workspace = self._session.workspace
        named = settings(workspace).others.get("preload", ()) if workspace else ()
        self._safe = {*SAFE_LIBRARIES, *(str(name).partition(".")[0] for name in named)}
        for python, preloader in list(self._preloaders.items()):
            if preloader.is_stale():
                self._preloaders.pop(python).dismiss()
            else:
                preloader.renew()

    def anticipate(self) -> None:
        for preloader in self._preloaders.values():
            preloader.anticipate()

    def dismiss(self) -> None:
        while self._preloaders:
            self._preloaders.popitem()[1].dismiss()


class Preloaded:
    """A process that has been asked to load some libraries."""

    def __init__(self, process: Process, libraries: Libraries) -> None:
        self.process = process
        self._pending: PendingReply = process.ask(Load(libraries=libraries))

    @property
    def is_loading(self) -> bool:
        return not self._pending.is_done

    def suits(self, job: Job) -> bool:
        """Return whether the libraries loaded in silence, and none of the user's modules would have been among them."""
        loaded = self._pending.reply
        if not (isinstance(loaded, Loaded) and loaded.is_usable) or self.process.output or self.process.is_silent:
            return False
        return _own_module_names(job).isdisjoint(loaded.modules)


class Preloader:
    """The processes of one Python. The first of them loads nothing, and tells us that Python's search path."""

    def __init__(self, python: str, first: Process, start: Start) -> None:
        self._python, self._first, self._start = python, first, start
        self._surroundings = dict(os.environ), os.getcwd()
        self._installed: dict[str, object] = {}  # what each folder of packages held when we first looked
        self._imports: dict[tuple[str, str], OpeningImports] = {}  # of each solver in this run

    def process_for(self, job: Job, interactive: bool, safe: Collection[str]) -> Process | None:
        """Return a process for the job. While its libraries are loading, return None: ask again later."""
        if self._first.is_silent:  # a new process will show what is wrong with this Python
            return self._start(self._python, interactive)
        if not self._first.pid:
            return None
        return self._warm_process(job, self._imports_of(job, safe), interactive)

    def _imports_of(self, job: Job, safe: Collection[str]) -> OpeningImports:
        search_path = self._first.search_path
        if not self._installed:
            self._installed = {folder: _packages_in(folder) for folder in search_path if is_installed(folder)}
        solver = job.location.module, job.location.path
        if solver not in self._imports:
            self._imports[solver] = opening_imports(job, search_path, safe)
        return self._imports[solver]

    def _warm_process(self, job: Job, imports: OpeningImports, interactive: bool) -> Process | None:
        raise NotImplementedError

    def is_stale(self) -> bool:
        """Return whether a package has been installed or removed, or our own environment has changed."""
        if self._first.is_silent or self._surroundings != (dict(os.environ), os.getcwd()):
            return True
        return any(_packages_in(folder) != before for folder, before in self._installed.items())

    def renew(self) -> None:
        """Forget what may have changed on disk since the last run."""
        self._imports.clear()

    def anticipate(self) -> None:
        """Get ready for a run like the last one, or for the first."""

    def dismiss(self) -> None:
        self._first.dismiss()


class ForkServers(Preloader):
    """Linux. The server of COMMON is a fork of the first process, and every other server is a fork of that one."""

    def __init__(self, python: str, first: Process, start: Start) -> None:
        super().__init__(python, first, start)
        self._servers: dict[Libraries, Preloaded] = {}  # the last that was used comes last
        self._spare: Process | None = None  # a fork that has the keyboard, for the next job
        self._spare_server: Process | None = None  # the server of the last such job

    def _warm_process(self, job: Job, imports: OpeningImports, interactive: bool) -> Process | None:
        server = self._server_for(job, imports)
        return self._fork(server, job, interactive) if server else None

    def _server_for(self, job: Job, imports: OpeningImports) -> Process | None:
        """Return the server that has the job's libraries, or a plainer one if that does not suit, or None as yet."""
        server = self._first  # the smallest process is the quickest to fork
        if imports.is_worth_preloading:
            for libraries in filter(None, [COMMON, imports.libraries]):
                richer = self._server(libraries, parent=server)
                if richer.is_loading:
                    return None
                if not richer.suits(job):
                    break
                server = richer.process
        return server

    def _fork(self, server: Process, job: Job, interactive: bool) -> Process:
        """Fork the server. While the user waits for one day, a core is idle, so the next part's fork is made too."""
        if not interactive:
            return self._start(server, False)
        if self._spare and self._spare_server is server and not self._spare.is_silent:
            process, self._spare = self._spare, None
        else:
            self._discard_spare()
            process = self._start(server, True)
        self._spare_server = server
        if _has_next_part(job):
            self._spare = self._start(server, True)
        return process

    def _discard_spare(self) -> None:
        if self._spare:
            self._spare.kill()
        self._spare = self._spare_server = None

    def _drop(self, libraries: Libraries) -> None:
        self._discard_spare()
        self._servers.pop(libraries).process.dismiss()

    def _server(self, libraries: Libraries, parent: Process) -> Preloaded:
        server = self._servers.pop(libraries, None)
        if server is None:
            server = Preloaded(self._start(parent, False), libraries)
            oldest = next(iter(self._servers), None)
            if oldest and len(self._servers) >= MOST_SERVERS and not self._servers[oldest].is_loading:
                self._drop(oldest)
        self._servers[libraries] = server
        return server

    def anticipate(self) -> None:
        if self._spare is None:
            self._spare_server = self._spare_server or self._server(COMMON, self._first).process
            self._spare = self._start(self._spare_server, True)

    def dismiss(self) -> None:
        self._discard_spare()
        for libraries in list(self._servers):
            self._drop(libraries)
        super().dismiss()


class _Need(NamedTuple):
    libraries: Libraries
    interactive: bool


class Spares(Preloader):
    """macOS and Windows, where forking is unsafe or absent. A spare serves one job."""

    def __init__(self, python: str, first: Process, start: Start) -> None:
        super().__init__(python, first, start)
        self._spares: list[tuple[_Need, Preloaded]] = []
        self._needs: list[_Need] = []  # of the jobs of this run

    def _warm_process(self, job: Job, imports: OpeningImports, interactive: bool) -> Process | None:
        libraries = COMMON + imports.libraries if imports.is_worth_preloading else ()
        need = _Need(libraries, interactive)
        spare = next((spare for each, spare in self._spares if each == need), None)
        if spare and spare.is_loading:
            return None
        self._needs.append(need)
        if spare:
            self._spares.remove((need, spare))
        if interactive and _has_next_part(job) and not self._spares:  # the user is waiting, and a core is idle
            self._start_spare(need)
        if spare:
            if spare.suits(job):
                return spare.process
            spare.process.kill()
        return self._start(self._python, interactive)

    def _start_spare(self, need: _Need) -> None:
        with suppress(OSError):
            process = self._start(self._python, need.interactive)
            self._spares.append((need, Preloaded(process, need.libraries)))

    def anticipate(self) -> None:
        wanted, self._needs = self._needs[:MOST_SPARES], []
        for need, spare in list(self._spares):
            if need in wanted:
                wanted.remove(need)
            else:
                self._discard(need, spare)
        for need in wanted:
            self._start_spare(need)

    def renew(self) -> None:
        super().renew()
        self._needs.clear()

    def dismiss(self) -> None:
        for need, spare in list(self._spares):
            self._discard(need, spare)
        super().dismiss()

    def _discard(self, need: _Need, spare: Preloaded) -> None:
        self._spares.remove((need, spare))
        spare.process.kill()


def _has_next_part(job: Job) -> bool:
    """Return whether another part is likely to need a process after this job."""
    return len(job.parts) > 1 and not job.action.prints


def _own_module_names(job: Job) -> set[str]:
    """Return the names of the user's own modules. A library that imports one of those names would get the user's."""
    names = set()
    for folder in job.location.search_first:
        with suppress(OSError):
            for entry in os.scandir(folder):
                if entry.name.endswith((".py", ".pyc", ".so", ".pyd")) or os.path.isfile(f"{entry.path}/__init__.py"):
                    names.add(entry.name.partition(".")[0])
    return names


def _packages_in(folder: str) -> object:
    """Return a value that changes when a package is installed in this folder, or removed from it."""
    try:
        names = set(os.listdir(folder)) - {"__pycache__"}
    except OSError:
        return None
    return {name: name.endswith(".pth") and stamp(os.path.join(folder, name)) for name in names}
