"""Supply each job with a process that has its libraries loaded already.

On Linux there is one server for each ordered list of libraries, and a worker is a fork of that server. Elsewhere,
spare processes load the libraries ahead of need. Either is used only if the solver could not notice.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..worker.messages import Job, Load, Loaded
from ..worker.places import is_installed, stamp
from .opening_imports import Library, OpeningImports, opening_imports
from .process import PendingReply, Process

Libraries = tuple[Library, ...]
Start = Callable[[str | Process, bool], Process]  # starts a Python or forks a process, with or without the keyboard

# Nearly every day and library needs these, so they come before any list. They load before the solver is known.
COMMON: Libraries = tuple((name, "") for name in ("collections", "functools", "heapq", "math", "re", "typing"))
MOST_SERVERS = 32
MOST_SPARES = 8
SLACK_NS = 20_000_000  # files are stamped by a coarser clock than ours


class Preloaded:
    """A process that has been asked to load some libraries."""

    def __init__(self, process: Process, libraries: Libraries, folder: str, will_fork: bool) -> None:
        self.process = process
        self._pending: PendingReply = process.ask(Load(libraries=libraries, folder=folder, will_fork=will_fork))

    @property
    def is_loading(self) -> bool:
        return not self._pending.is_done

    def suits(self, job: Job, imports: OpeningImports) -> bool:
        """Return whether the job's solver would find the libraries just as if it had imported them itself."""
        loaded = self._pending.reply
        if not (isinstance(loaded, Loaded) and loaded.is_usable) or self.process.output or self.process.is_silent:
            return False
        return (
            loaded.folder in ("", _folder_of(job))
            and imports.early_sources.isdisjoint(loaded.patched)
            and _own_module_names(job).isdisjoint(loaded.sought)
        )

    def is_stale(self) -> bool:
        """Return whether a file that the libraries read has changed since."""
        loaded = self._pending.reply
        try:
            statuses = [os.stat(path) for path in loaded.files] if isinstance(loaded, Loaded) else []
        except OSError:
            return True
        return any(max(each.st_mtime_ns, each.st_ctime_ns) > self.process.born - SLACK_NS for each in statuses)


class Preloader:
    """The processes of one Python. The first of them loads nothing, and tells us that Python's search path."""

    def __init__(self, python: str, first: Process, start: Start) -> None:
        self._python, self._first, self._start = python, first, start
        self._surroundings = dict(os.environ), os.getcwd()
        self._installed: dict[str, object] = {}  # what each folder of packages held when we first looked
        self._imports: dict[tuple[str, str], OpeningImports] = {}  # of each solver in this run

    def start_job(self, job: Job, interactive: bool) -> Process | None:
        """Give the job to a process, and return that. While its libraries are loading, return None: ask again later."""
        process: Process | None = None
        if self._first.is_silent:  # a new process will show what is wrong with this Python
            process = self._start(self._python, interactive)
        elif self._first.pid:
            imports = self._imports_of(job)
            process = self._warm_process(job, imports, interactive)
            job = job.replace(early_helpers=imports.early_helpers)
        if process:
            process.give(job)
        return process

    def _imports_of(self, job: Job) -> OpeningImports:
        search_path = self._first.search_path
        if not self._installed:
            self._installed = {folder: _packages_in(folder) for folder in search_path if is_installed(folder)}
        solver = job.location.module, job.location.path
        if solver not in self._imports:
            self._imports[solver] = opening_imports(job, search_path)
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
        """Return the server that has the most of the job's libraries and suits it, or None while one is loading."""
        if not imports.is_worth_preloading:
            return self._first  # the smallest process is the quickest to fork
        common = self._server(COMMON, self._first, _folder_of(job))
        if common.is_loading:
            return None
        if not common.suits(job, imports):
            return self._first
        for length in range(len(imports.libraries), 0, -1):
            server = self._server(imports.libraries[:length], common.process, _folder_of(job))
            if server.is_loading:
                return None
            if server.suits(job, imports):
                return server.process
        return common.process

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

    def _server(self, libraries: Libraries, parent: Process, folder: str) -> Preloaded:
        server = self._servers.pop(libraries, None)
        if server is None:
            server = Preloaded(self._start(parent, False), libraries, folder, will_fork=True)
            oldest = next(iter(self._servers), None)
            if oldest and len(self._servers) >= MOST_SERVERS and not self._servers[oldest].is_loading:
                self._drop(oldest)
        self._servers[libraries] = server
        return server

    def anticipate(self) -> None:
        if self._spare is None:
            self._spare_server = self._spare_server or self._server(COMMON, self._first, os.getcwd()).process
            self._spare = self._start(self._spare_server, True)

    def renew(self) -> None:
        super().renew()
        for libraries in [libraries for libraries, server in self._servers.items() if server.is_stale()]:
            self._drop(libraries)

    def dismiss(self) -> None:
        self._discard_spare()
        for libraries in list(self._servers):
            self._drop(libraries)
        super().dismiss()


class _Need(NamedTuple):
    libraries: Libraries
    folder: str
    interactive: bool


class Spares(Preloader):
    """macOS and Windows, where forking is unsafe or absent. A spare serves one job."""

    def __init__(self, python: str, first: Process, start: Start) -> None:
        super().__init__(python, first, start)
        self._spares: list[tuple[_Need, Preloaded]] = []
        self._needs: list[_Need] = []  # of the jobs of this run

    def _warm_process(self, job: Job, imports: OpeningImports, interactive: bool) -> Process | None:
        libraries = COMMON + imports.libraries if imports.is_worth_preloading else ()
        need = _Need(libraries, _folder_of(job), interactive)
        spare = next((spare for each, spare in self._spares if each == need), None)
        if spare and spare.is_loading:
            return None
        self._needs.append(need)
        if spare:
            self._spares.remove((need, spare))
        if interactive and _has_next_part(job) and not self._spares:  # the user is waiting, and a core is idle
            self._start_spare(need)
        if spare:
            if spare.suits(job, imports):
                return spare.process
            spare.process.kill()
        return self._start(self._python, interactive)

    def _start_spare(self, need: _Need) -> None:
        with suppress(OSError):
            process = self._start(self._python, need.interactive)
            self._spares.append((need, Preloaded(process, need.libraries, need.folder, will_fork=False)))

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
        for need, spare in list(self._spares):
            if spare.is_stale():
                self._discard(need, spare)

    def dismiss(self) -> None:
        for need, spare in list(self._spares):
            self._discard(need, spare)
        super().dismiss()

    def _discard(self, need: _Need, spare: Preloaded) -> None:
        self._spares.remove((need, spare))
        spare.process.kill()


def new_preloader(python: str, first: Process, start: Start) -> Preloader:
    if sys.platform == "linux" and not os.environ.get("AOC_SPAWN"):
        return ForkServers(python, first, start)
    return Spares(python, first, start)


def _has_next_part(job: Job) -> bool:
    """Return whether another part is likely to need a process after this job."""
    return len(job.parts) > 1 and not job.action.prints


def _folder_of(job: Job) -> str:
    return job.location.folder or os.getcwd()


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
