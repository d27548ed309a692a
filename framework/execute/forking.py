"""Linux: workers are forks of servers that hold their libraries."""

import os
from itertools import chain
from typing import TYPE_CHECKING

from .process import Process
from .source import Finding, Source, Start, has_next
from .warmth import Loaded, Step, own_names_of, steps_of

if TYPE_CHECKING:
    from ..worker.protocol import Job, Preamble

MOST_SERVERS = 32
# Nearly every day and library needs these, and they can be loaded before the solver is known.
COMMON = Step(tuple((name, "") for name in ("collections", "functools", "heapq", "math", "re", "typing")))


class Forking(Source):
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
            process = self._attended(server, not alone or has_next(job)) if attended else self._start(server, False)
            try:
                while not (process.pid or process.silent):
                    yield
            except GeneratorExit:
                process.kill()
                raise
            if process.pid:
                return process
        except OSError:
            pass
        finally:
            self._finding -= 1
            while len(self._servers) > MOST_SERVERS and not self._finding:
                self._drop(min(self._servers, key=self._has_forks))
        return self._start(self.python, attended)  # the server has gone, and if it must, a new process shows why

    def _warmest(self, preamble: "Preamble", folder: str, alone: bool) -> Finding:
        if not (preamble["imports"] or alone):  # the smallest process is the quickest to fork
            return self._root
        server, modules, own_names = self._root, set[str](), own_names_of(preamble)
        path: tuple[object, ...] = ()
        for step in chain([COMMON], steps_of(preamble, modules, merged=alone)):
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
