"""macOS and Windows, where forking is unsafe or absent."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from .process import Process
from .source import Finding, Source, Start, has_next
from .warmth import Loaded, Step, own_names_of, steps_of

if TYPE_CHECKING:
    from ..worker.protocol import Job

MOST_SPARES = 8
Need = tuple[tuple[Step, ...], str, bool]  # the libraries, the folder, and whether it has the keyboard


class Spare(NamedTuple):
    need: Need
    process: Process
    loads: list[Loaded]


class Spawning(Source):
    """New processes, which load their libraries ahead of need where they can."""

    def __init__(self, python: str, root: Process, start: Start) -> None:
        super().__init__(python, root, start)
        self._spares: list[Spare] = []
        self._used: list[Need] = []

    def process_for(self, job: "Job", attended: bool, alone: bool) -> Finding:
        preamble = yield from self._preamble(job)
        steps, folder = tuple(steps_of(preamble, set(), merged=True)), job.get("folder") or os.getcwd()
        self._used.append(need := (steps, folder, attended))
        spare = next((spare for spare in self._spares if spare.need == need), None)
        if spare:
            self._spares.remove(spare)
        if attended and has_next(job) and not self._spares:
            self._start_spare(*need)  # the user is waiting and a core is idle, so start the next part's too
        if spare:
            _, process, loads = spare
            try:
                while not all(loaded.reply.done for loaded in loads):
                    yield
            except GeneratorExit:
                self._spares.append(spare)
                raise
            own_names = own_names_of(preamble)
            if all(loaded.suits(step, folder, own_names) for loaded, step in zip(loads, steps)):
                return process
            process.kill()
        return self._start(self.python, attended)

    def _start_spare(self, steps: tuple[Step, ...], folder: str, attended: bool) -> None:
        with suppress(OSError):
            process = self._start(self.python, attended)
            loads = [step.load(process, folder, forks=False) for step in steps]
            self._spares.append(Spare((steps, folder, attended), process, loads))

    def anticipate(self) -> None:
        wanted, self._used = self._used[:MOST_SPARES], []
        for spare in list(self._spares):
            if spare.need in wanted:
                wanted.remove(spare.need)
            else:
                self._discard(spare)
        for need in wanted:
            self._start_spare(*need)

    def renew(self) -> None:
        super().renew()
        self._used.clear()
        for spare in [spare for spare in self._spares if any(loaded.is_stale() for loaded in spare.loads)]:
            self._discard(spare)

    def _discard(self, spare: Spare) -> None:
        self._spares.remove(spare)
        spare.process.kill()

    def dismiss(self) -> None:
        while self._spares:
            self._discard(self._spares[-1])
        super().dismiss()
