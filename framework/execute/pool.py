"""All the workers of this process: those at work, those started ahead of need, and those still dying."""

import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from . import system
from .process import Worker

if TYPE_CHECKING:
    from ..worker.protocol import Job

MOST_SPARES = 8
_living: set[Worker] = set()
_killed: list[Worker] = []
_spares: dict[tuple[str | None, bool], list[Worker]] = {}  # by their Python, and whether they are attended
_used: Counter[tuple[str | None, bool]] = Counter()


def can_fork(workspace: str | None) -> bool:
    threading = sys.modules.get("threading")
    single = threading is None or threading.active_count() == 1
    allowed = sys.platform == "linux" and not os.environ.get("AOC_SPAWN")
    return allowed and single and not (workspace and _hides_a_helper(workspace))


def _hides_a_helper(workspace: str) -> bool:
    """A fork has our modules loaded, and they would be imported in place of the user's own of the same name."""
    clashes = {name.removesuffix(".py") for name in os.listdir(workspace)} & sys.modules.keys()
    if os.path.exists(os.path.join(workspace, "framework", "worker", "boot.py")):  # this project's checkout
        clashes.discard("framework")
    return any(
        os.path.isfile(os.path.join(workspace, name + end)) for name in clashes for end in (".py", "/__init__.py")
    )


def start(job: "Job", python: str | None, *, attended: bool, stdin: int | None = None) -> Worker:
    """`python` is None to fork. An `attended` day has the keyboard. `stdin` holds a script's input."""
    spares = []
    if stdin is None:
        spares = _spares.setdefault((python, attended), [])
        _used[python, attended] += 1
    worker = spares.pop() if spares else Worker(python, attended, stdin)
    _living.add(worker)
    worker.give(job, attended)
    if attended and stdin is None and len(job["parts"]) > 1 and not spares:
        with suppress(OSError):  # the user is waiting and a core is idle, so start the next part's worker too
            spares.append(Worker(python, attended))
    return worker


def start_spares() -> None:
    """While the user edits, start the workers that the last run had to wait for. They end when we do."""
    while _used:
        kind, wanted = _used.popitem()
        spares = _spares.setdefault(kind, [])
        with suppress(OSError):
            while len(spares) < min(wanted, MOST_SPARES):
                spares.append(Worker(*kind))


def stop(worker: Worker) -> None:
    """Nobody need wait while the system frees its memory, so it is reaped later."""
    worker.kill()
    _living.discard(worker)
    _killed[:] = [other for other in _killed if other.status() is None] + [worker]


def stop_all() -> None:
    for worker in [*_living, *chain(*_spares.values())]:
        stop(worker)
    _spares.clear()
    while _killed:
        _killed.pop().status(wait=True)


def pass_on_suspension() -> None:
    """Let Ctrl-Z stop the workers too."""
    if sys.platform == "win32":
        return

    def tell_workers(number: int) -> None:
        for worker in _living:
            with suppress(OSError):
                os.killpg(worker.pid, number)

    def suspend(*_: object) -> None:
        start = time.monotonic()
        tell_workers(signal.SIGSTOP)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        tell_workers(signal.SIGCONT)
        system.Clock.paused += time.monotonic() - start

    signal.signal(signal.SIGTSTP, suspend)
