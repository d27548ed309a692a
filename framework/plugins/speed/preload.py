"""Supply each job with a process that has its libraries loaded already.

On Linux there is one server for each ordered list of libraries, and a worker is a fork of that server. Elsewhere,
spare processes load the libraries ahead of need.
"""

import os
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from ...execute.pool import Pool, Supplier
from ...execute.process import Process
from ...session import Session
from ...worker.messages import Job
from ...worker.places import is_installed, stamp
from ...workspace import settings
from .opening_imports import Libraries, forget_files, opening_imports
from .worker import Load, Loaded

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
            self._preloaders[python] = Preloader(python, process, self.pool)
            self._preloaders[python].anticipate_first_run()

    def process_for(self, job: Job, python: str, interactive: bool) -> Process | None:
        if python not in self._preloaders:
            self._preloaders[python] = Preloader(python, self.pool.new_process(python, False), self.pool)
        return self._preloaders[python].process_for(job, interactive, self._safe)

    def renew(self) -> None:
        forget_files()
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
    """A process that has been asked to load these libraries, if there are any."""

    def __init__(self, process: Process, libraries: Libraries) -> None:
        self.process = process
        self._pending = process.ask(Load(libraries=libraries)) if libraries else None

    @property
    def is_loading(self) -> bool:
        return self._pending is not None and not self._pending.is_done

    def suits(self, job: Job) -> bool:
        """Return whether the libraries loaded in silence, and none of the user's modules would have been among them."""
        if self._pending is None or self.process.is_silent:
            return not self.process.is_silent
        loaded = self._pending.reply
        if not (isinstance(loaded, Loaded) and loaded.is_usable) or self.process.output:
            return False
        return _own_module_names(job).isdisjoint(loaded.modules)


class Need(NamedTuple):
    """How to make a job's process."""

    source: str | Process  # a Python to start, or a server to fork
    interactive: bool
    libraries: Libraries = ()  # that a spare loads while it waits


class Preloader:
    """The processes of one Python. The first of them loads nothing, and tells us that Python's search path."""

    def __init__(self, python: str, first: Process, pool: Pool) -> None:
        self._python, self._first, self._pool = python, first, pool
        self._can_fork = sys.platform == "linux" and not os.environ.get("AOC_SPAWN")
        self._surroundings = dict(os.environ), os.getcwd()
        self._installed: dict[str, object] = {}  # what each folder of packages held when we first looked
        self._servers: dict[Libraries, Preloaded] = {}
        self._spares: list[tuple[Need, Preloaded]] = []  # each serves one job
        self._imports: dict[tuple[str, str], Libraries | None] = {}  # of each solver in this run
        self._needs: list[Need] = []  # of the jobs of this run

    def process_for(self, job: Job, interactive: bool, safe: Collection[str]) -> Process | None:
        """Return a process for the job. While its libraries are loading, return None: ask again later."""
        if self._first.is_silent:  # a new process will show what is wrong with this Python
            return self._pool.new_process(self._python, interactive)
        if not self._first.pid:
            return None
        libraries = self._imports_of(job, safe)
        if not self._can_fork:
            return self._supply(job, Need(self._python, interactive, () if libraries is None else COMMON + libraries))
        server = self._first if libraries is None else self._server_for(job, libraries)  # a small one forks quickest
        return self._supply(job, Need(server, interactive)) if server else None

    def _imports_of(self, job: Job, safe: Collection[str]) -> Libraries | None:
        search_path = self._first.search_path
        if not self._installed:
            self._installed = {folder: _packages_in(folder) for folder in search_path if is_installed(folder)}
        solver = job.location.module, job.location.path
        if solver not in self._imports:
            self._imports[solver] = opening_imports(job, search_path, safe)
        return self._imports[solver]

    def _server_for(self, job: Job, libraries: Libraries) -> Process | None:
        """Return the server that has the job's libraries, or a plainer one if that does not suit, or None as yet."""
        server = self._first
        for step in filter(None, [COMMON, libraries]):
            if step not in self._servers and len(self._servers) < MOST_SERVERS:
                self._servers[step] = Preloaded(self._pool.new_process(server, False), step)
            richer = self._servers.get(step)
            if richer and richer.is_loading:
                return None
            if not (richer and richer.suits(job)):
                break
            server = richer.process
        return server

    def _supply(self, job: Job, need: Need) -> Process | None:
        """Return a spare, or else a new process, and start a spare for the next job."""
        spare = next((spare for each, spare in self._spares if each == need), None)
        if spare and spare.is_loading:
            return None
        if spare:
            self._spares.remove((need, spare))
        if spare and not spare.suits(job):
            spare.process.kill()
            spare = None
        process = spare.process if spare else self._pool.new_process(need.source, need.interactive)
        self._needs.append(need)
        has_next_part = len(job.parts) > 1 and not job.action.prints
        # Among many days only a fork is made ahead of need. A new interpreter would take a core from the other days.
        wants_spare = has_next_part if need.interactive else self._can_fork
        if wants_spare and need not in dict(self._spares):
            self._start_spare(need)
        return process

    def _start_spare(self, need: Need) -> None:
        with suppress(OSError):
            process = self._pool.new_process(need.source, need.interactive)
            self._spares.append((need, Preloaded(process, need.libraries)))

    def _discard_spares(self) -> None:
        while self._spares:
            self._spares.pop()[1].process.kill()

    def is_stale(self) -> bool:
        """Return whether a package has been installed or removed, or our own environment has changed."""
        if self._first.is_silent or self._surroundings != (dict(os.environ), os.getcwd()):
            return True
        return any(_packages_in(folder) != before for folder, before in self._installed.items())

    def renew(self) -> None:
        """Forget the last run, since its files may have changed."""
        self._imports.clear()
        self._needs.clear()

    def anticipate_first_run(self) -> None:
        """Get ready for one day that imports from the standard library."""
        if self._can_fork:
            self._servers[COMMON] = Preloaded(self._pool.new_process(self._first, False), COMMON)
            self._needs = [Need(self._servers[COMMON].process, interactive=True)]
            self.anticipate()

    def anticipate(self) -> None:
        """Get ready for a run like the last one."""
        self._discard_spares()
        for need in self._needs[:MOST_SPARES]:
            self._start_spare(need)

    def dismiss(self) -> None:
        self._discard_spares()
        for server in self._servers.values():
            server.process.dismiss()
        self._first.dismiss()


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
