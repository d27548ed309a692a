"""One worker process, forked where that is safe and spawned elsewhere.

It leads a session of its own, so that one signal ends all that the day has started. Such a process may still read the
terminal, but Ctrl-C and Ctrl-Z reach only the runner, which passes them on.
"""

import gc
import marshal
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from ..worker.imports import HERE
from ..worker.main import HEADER, send, serve
from . import system

if TYPE_CHECKING:
    from subprocess import Popen

    from ..worker.protocol import Event, Job

TOO_OLD = 99  # the exit status of worker/boot.py
MOST_SPARES = 8
_living: set["Worker"] = set()
_killed: list["Worker"] = []
_spares: dict[tuple[str | None, bool], list["Worker"]] = {}  # by their Python, and whether they are attended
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


class Worker:
    """`events`, `output` and, for a script, `answers` are the pipes to read; `open` holds those not yet ended."""

    def __init__(self, python: str | None, attended: bool, stdin: int | None = None) -> None:
        """Start a process that waits for its job."""
        self._process: Popen[bytes] | None = None
        self._status: int | None = None
        self._unread = bytearray()
        self._keyboard: object = None
        self.events, events = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self.output, output = system.output_channel(attended and os.isatty(2))
        self.answers: int | None
        self.answers, answers = (None, output) if stdin is None else os.pipe()
        self.open = {self.events, self.output, self.answers or self.output}
        self._fds = {*self.open, self._lifeline}
        keyboard = os.dup(0) if attended else os.open(os.devnull, os.O_RDONLY)
        try:
            if python is None:
                self._fork([keyboard, output, output], lifeline, events)
            else:
                fds = [lifeline, events] if stdin is None else [lifeline, events, keyboard]
                command = [python, os.path.join(HERE, "boot.py")]
                self._process = system.spawn(command, fds, stdin=stdin or keyboard, stdout=answers, stderr=output)
                self.pid = self._process.pid
        except OSError:
            self._close()
            raise
        finally:
            for fd in {events, lifeline, output, answers, keyboard}:
                os.close(fd)

    def give(self, job: "Job", attended: bool) -> None:
        self._keyboard = system.keyboard_mode() if attended else None
        _living.add(self)
        with suppress(OSError):  # it has died, and its exit status will say why
            send(self._lifeline, job)

    def _fork(self, streams: list[int], lifeline: int, events: int) -> None:
        if sys.platform == "win32":
            raise OSError("Windows cannot fork")
        sys.stdout.flush()
        gc.freeze()  # the day's collections must not walk, and so copy, the runner's objects
        handled = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGTSTP)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, handled)
        try:
            self.pid = os.fork()
            if self.pid == 0:
                try:
                    os.setsid()
                    for number in handled[1:]:
                        signal.signal(number, signal.SIG_DFL)
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                    self._become_worker(streams, lifeline, events)
                finally:
                    os._exit(1)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _become_worker(self, streams: list[int], lifeline: int, events: int) -> None:
        for target, fd in enumerate(streams):
            os.dup2(fd, target)
        for worker in (self, *_living, *chain(*_spares.values())):  # a copy of a lifeline would keep its worker alive
            worker._close()
        del sys.path[: 0 if sys.flags.safe_path else 1]  # the folder of our own launcher
        serve(lifeline, events)

    def read(self, fd: int) -> bytes:
        if not (data := system.read(fd)):
            self.open.discard(fd)
        return data

    def read_events(self) -> Iterator["Event"]:
        unread = self._unread
        unread += self.read(self.events)
        while len(unread) >= HEADER and len(unread) >= (end := HEADER + int.from_bytes(unread[:HEADER])):
            event = marshal.loads(unread[HEADER:end])
            del unread[:end]
            yield event

    def status(self, wait: bool = False) -> int | None:
        """The exit status, negative for a signal, or None while it runs."""
        if self._process:
            return self._process.wait() if wait else self._process.poll()
        if self._status is None and sys.platform != "win32":
            pid, status = os.waitpid(self.pid, 0 if wait else os.WNOHANG)
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status

    def stop(self) -> None:
        system.kill_tree(self.pid)
        self._close()
        system.restore_keyboard(self._keyboard)
        _living.discard(self)
        _killed[:] = [worker for worker in _killed if worker.status() is None] + [self]

    def _close(self) -> None:
        while self._fds:
            os.close(self._fds.pop())
        self.open.clear()


def start(job: "Job", python: str | None, *, attended: bool, stdin: int | None = None) -> Worker:
    """`python` is None to fork. An `attended` day has the keyboard. `stdin` holds a script's input."""
    spares = []
    if stdin is None:
        spares = _spares.setdefault((python, attended), [])
        _used[python, attended] += 1
    worker = spares.pop() if spares else Worker(python, attended, stdin)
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


def stop_all() -> None:
    for worker in [*_living, *chain(*_spares.values())]:
        worker.stop()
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


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"the day's process exited with status {status} before it gave an answer"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    causes = {"SIGSEGV": " (often a stack overflow)", "SIGKILL": " (often a lack of memory)"}
    return f"the day's process was killed by {name}{causes.get(name, '')}"
