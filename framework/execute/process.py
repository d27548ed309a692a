"""One worker process, forked where that is safe and spawned elsewhere.

It leads a session of its own, so that one signal ends all that the day has started. Such a process may still read the
terminal, but Ctrl-C and Ctrl-Z reach only the runner, which passes them on.
"""

import gc
import marshal
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from ..worker.imports import HERE
from ..worker.main import HEADER, send, serve
from . import system

if TYPE_CHECKING:
    from subprocess import Popen

    from ..worker.protocol import Event, Job

TOO_OLD = 99  # the exit status of worker/boot.py
_runner_fds: set[int] = set()  # our ends of every worker's pipes


class Worker:
    """`events`, `output` and, for a script, `answers` are the pipes to read; `open` holds those not yet ended."""

    def __init__(self, python: str | None, attended: bool, stdin: int | None = None) -> None:
        """Start a process that waits for its job."""
        self._process: Popen[bytes] | None = None
        self._status: int | None = None
        self._unread = bytearray()
        self._keyboard: object = None
        self.events, events = os.pipe()
        jobs, self._jobs = os.pipe()
        lifeline, held = os.pipe()  # never written to: the worker takes any news on it for our death
        self.output, output = system.output_channel(attended and os.isatty(2))
        self.answers: int | None
        self.answers, answers = (None, output) if stdin is None else os.pipe()
        self.open = {self.events, self.output, self.answers or self.output}
        self._fds = {*self.open, self._jobs, held}
        _runner_fds.update(self._fds)
        keyboard = os.dup(0) if attended else os.open(os.devnull, os.O_RDONLY)
        pipes = [jobs, events, lifeline]
        try:
            if python is None:
                self._fork([keyboard, output, output], pipes)
            else:
                fds = pipes if stdin is None else [*pipes, keyboard]
                command = [python, os.path.join(HERE, "boot.py")]
                self._process = system.spawn(command, fds, stdin=stdin or keyboard, stdout=answers, stderr=output)
                self.pid = self._process.pid
        except OSError:
            self._close()
            raise
        finally:
            for fd in {*pipes, output, answers, keyboard}:
                os.close(fd)

    def give(self, job: "Job", attended: bool) -> None:
        self._keyboard = system.keyboard_mode() if attended else None
        with suppress(OSError):  # it has died, and its exit status will say why
            send(self._jobs, job)

    def _fork(self, streams: list[int], pipes: list[int]) -> None:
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
                    _become_worker(streams, pipes)
                finally:
                    os._exit(1)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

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

    def kill(self) -> None:
        system.kill_tree(self.pid)
        self._close()
        system.restore_keyboard(self._keyboard)

    def _close(self) -> None:
        _runner_fds.difference_update(self._fds)
        while self._fds:
            os.close(self._fds.pop())
        self.open.clear()


def _become_worker(streams: list[int], pipes: list[int]) -> None:
    for target, fd in enumerate(streams):
        os.dup2(fd, target)
    for fd in _runner_fds:  # a copy of a lifeline would keep its worker alive
        os.close(fd)
    del sys.path[: 0 if sys.flags.safe_path else 1]  # the folder of our own launcher
    serve(*pipes)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"the day's process exited with status {status} before it gave an answer"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    causes = {"SIGSEGV": " (often a stack overflow)", "SIGKILL": " (often a lack of memory)"}
    return f"the day's process was killed by {name}{causes.get(name, '')}"
