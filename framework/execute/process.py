"""One Python process and its pipes. It forks and answers other requests, until it is given a job."""

import os
import sys
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..worker.messages import (
    AskStatus,
    ExitStatus,
    Fork,
    Job,
    Message,
    Ready,
    Reply,
    Request,
    frame,
    take_messages,
    write_all,
)
from ..worker.places import HERE

if sys.platform == "win32":
    from . import windows as system
else:
    from . import posix as system

__all__ = ["Output", "PendingReply", "Process", "system"]

MOST_READS = 64  # of one pipe at a time: more than it holds, and yet a day that prints for ever cannot hold us up
SMALLEST_PIPE = 4000  # bytes that an empty pipe takes on every system
KILLED = -9


class Output(NamedTuple):
    data: bytes
    is_stdout: bool


class PendingReply:
    is_done = False
    reply: Reply | None = None  # it stays None if the process dies first


class _Unsent(NamedTuple):
    data: bytes
    pipes: Sequence[int]  # for a fork
    pending: PendingReply | None


class Process:
    def __init__(self, source: "str | Process", interactive: bool = False) -> None:
        """Start this Python, or fork this process. An `interactive` one has the keyboard."""
        self.is_fork = isinstance(source, Process)
        self.pid = 0  # until it says that it is ready. It leads a process group of that number.
        self.search_path: Sequence[str] = ()
        self.events: list[Message] = []  # these two grow until the caller empties them
        self.output: list[Output] = []
        self._unsent: deque[_Unsent] = deque()
        self._awaited: PendingReply | None = None
        self._unread = bytearray()

        stdin = os.dup(0) if interactive else os.open(os.devnull, os.O_RDONLY)
        self._stdout, stdout = os.pipe()
        self._stderr, stderr = system.output_channel(as_terminal=interactive and os.isatty(2))
        requests, self.requests = system.request_channel()
        self._events, events = os.pipe()
        lifeline, held = os.pipe()  # the process ends when `held` is closed
        self.open_pipes = {self._events, self._stdout, self._stderr}  # those that we read, until each ends
        self._fds = {*self.open_pipes, self.requests, held}
        theirs = [stdin, stdout, stderr, requests, events, lifeline]

        self._child: system.Spawned | _Forked
        if isinstance(source, Process):
            self._child = _Forked(source, self)
            source.ask(Fork(), theirs)
            return
        try:
            self._child = system.Spawned([source, os.path.join(HERE, "boot.py")], theirs)
        except OSError:
            self._close()
            raise
        finally:
            _close_all(theirs)

    @property
    def is_silent(self) -> bool:
        """Whether no further event can come."""
        return self._events not in self.open_pipes

    def give(self, job: Job) -> None:
        self._unsent.append(_Unsent(frame(job), (), None))
        self._write_next()

    def ask(self, request: Request, pipes: Sequence[int] = ()) -> PendingReply:
        """Send a request in its turn. Any `pipes` go with it, and are then closed here."""
        pending = PendingReply()
        self._unsent.append(_Unsent(frame(request), pipes, pending))
        self._write_next()
        return pending

    def _write_next(self) -> None:
        """Write the next message, if that cannot block for good.

        A process that is busy may be waiting for us to read. So we write only when it has answered the last request.
        Until it is ready, we write only what the empty pipe will take.
        """
        if self.is_silent:
            self._give_up()
        elif self._unsent and not self._awaited and (self.pid or len(self._unsent[0].data) <= SMALLEST_PIPE):
            data, pipes, self._awaited = self._unsent.popleft()
            with suppress(OSError):  # it has died, and its exit status will say why
                if pipes and sys.platform != "win32":
                    system.send_with_pipes(self.requests, data, pipes)
                else:
                    write_all(self.requests, data)
            _close_all(pipes)

    def _give_up(self) -> None:
        """End every wait for a reply."""
        if self._awaited:
            self._awaited.is_done = True
            self._awaited = None
        while self._unsent:
            _, pipes, pending = self._unsent.pop()
            _close_all(pipes)
            if pending:
                pending.is_done = True

    def read(self, ready: Collection[int]) -> None:
        """Read those of our pipes that are `ready`. What was printed before an event is read with it."""
        if self._events in ready:
            self._read_events()
            self.drain_output()
        else:
            self._read_output(ready)

    def drain_output(self) -> None:
        for _ in range(MOST_READS):
            ready = system.readable(self.open_pipes - {self._events}, 0)
            if not ready:
                return
            self._read_output(ready)

    def _read_output(self, ready: Collection[int]) -> None:
        for fd in (self._stderr, self._stdout):
            if fd in ready and (data := self._read(fd)):
                self.output.append(Output(data, is_stdout=fd == self._stdout))

    def _read_events(self) -> None:
        self._unread += self._read(self._events)
        for message in take_messages(self._unread):
            if isinstance(message, Ready):
                self.pid, self.search_path = message.pid, message.search_path
            elif isinstance(message, Reply) and self._awaited:
                self._awaited.is_done, self._awaited.reply = True, message
                self._awaited = None
            else:
                self.events.append(message)
        self._write_next()

    def _read(self, fd: int) -> bytes:
        try:
            data = os.read(fd, 2**16)
        except OSError:  # which is how a pseudo-terminal says that it has ended
            data = b""
        if not data:
            self.open_pipes.discard(fd)
        return data

    def exit_status(self, wait: bool = False) -> int | None:
        """Return the exit status, which is negative for a signal, or None while it is unknown. A fork cannot `wait`."""
        return self._child.exit_status(wait)

    def dismiss(self) -> None:
        """Let a server wait for its forks, and exit. One that is still busy is killed."""
        if self._awaited or not self.pid:
            self.kill()
        elif self.requests in self._fds:
            self._fds.remove(self.requests)
            os.close(self.requests)
            self.requests = -1  # a later write fails

    def kill(self) -> None:
        """End the process and all that it has started."""
        if self._fds:
            if self.pid:
                system.kill_group(self.pid)
            self._child.kill()
            self._close()

    def _close(self) -> None:
        self.open_pipes.clear()
        self.requests = -1  # a later use fails
        while self._fds:  # one by one, so that none is closed twice after Ctrl-C
            os.close(self._fds.pop())
        self._give_up()


class _Forked:
    """A child of a server. Only that server can learn its exit status."""

    def __init__(self, server: Process, process: Process) -> None:
        self._server, self._process = server, process
        self._asked: PendingReply | None = None

    def exit_status(self, wait: bool = False) -> int | None:
        match self._asked and self._asked.reply:
            case ExitStatus(status=int(status)):
                return status
        if self._server.is_silent or not self._process.pid:
            return KILLED if self._process.is_silent else None
        if self._asked is None or self._asked.is_done:
            self._asked = self._server.ask(AskStatus(pid=self._process.pid))
        return None

    def kill(self) -> None:
        """Do nothing, as closing its lifeline ends it."""


def _close_all(fds: Collection[int]) -> None:
    for fd in fds:
        os.close(fd)
