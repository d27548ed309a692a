"""One Python process and its pipes. It loads libraries and forks as it is asked, until it is given a job."""

import marshal
import os
import sys
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress

from ..worker.places import HERE
from ..worker.wire import HEADER, frame, send
from .system import native

TYPE_CHECKING = False  # this is imported before `typing` is
if TYPE_CHECKING:
    from typing import Any

    from ..worker.protocol import Event, Request

DRAIN = 64  # reads of one pipe at a time: more than it holds, so that a day which prints for ever cannot hold us


class Reply:
    """Its value stays None if the process dies first."""

    done = False
    value: "Any" = None


class Process:
    def __init__(self, source: "str | Process", attended: bool = False) -> None:
        """Spawn this Python, or fork this process. An `attended` one has the keyboard."""
        self.pid = 0  # of its group, once it has said
        self.born = time.time_ns()
        self.events: deque[Event] = deque()
        self.output: list[tuple[bool, bytes]] = []  # each piece, after whether it is from stdout
        self._awaited: deque[Reply] = deque()
        self._unread = bytearray()
        self._stdout, stdout = os.pipe()
        self._stderr, stderr = native.output_channel(attended and os.isatty(2))
        requests, self._requests = native.request_channel()
        self._events, events = os.pipe()
        lifeline, held = os.pipe()
        self.open = {self._events, self._stdout, self._stderr}  # the pipes to read that have not ended
        self._fds = {*self.open, self._requests, held}
        theirs = [os.dup(0) if attended else os.open(os.devnull, os.O_RDONLY), stdout, stderr]
        theirs += [requests, events, lifeline]
        try:
            self._child = (
                native.Spawned([source, os.path.join(HERE, "boot.py")], theirs)
                if isinstance(source, str)
                else _Forked(source, self, theirs)
            )
        except OSError:
            self._close()
            raise
        finally:
            for fd in theirs:
                os.close(fd)

    @property
    def silent(self) -> bool:
        """No further event can come."""
        return self._events not in self.open

    def tell(self, request: "Request") -> None:
        with suppress(OSError):  # it has died, and its exit status will say why
            send(self._requests, request)

    def ask(self, request: "Request") -> Reply:
        reply = Reply()
        if self.silent:
            reply.done = True
        else:
            self._awaited.append(reply)
            self.tell(request)
        return reply

    def pump(self, ready: Collection[int]) -> None:
        """Take in what has come. What was printed before an event is taken with it."""
        if self._events in ready:
            self._read_events()
            self.drain()
        else:
            self._read_output(ready)

    def drain(self) -> None:
        for _ in range(DRAIN):
            if not (ready := native.readable(self.open - {self._events}, 0)):
                return
            self._read_output(ready)

    def _read_output(self, ready: Collection[int]) -> None:
        for fd in (self._stderr, self._stdout):
            if fd in ready and (data := self._read(fd)):
                self.output.append((fd == self._stdout, data))

    def _read_events(self) -> None:
        unread = self._unread
        unread += self._read(self._events)
        while len(unread) >= HEADER and len(unread) >= (end := HEADER + int.from_bytes(unread[:HEADER])):
            event = marshal.loads(unread[HEADER:end])
            del unread[:end]
            if event[0] == "ready":
                self.pid = event[1]
            elif self._awaited:
                reply = self._awaited.popleft()
                reply.done, reply.value = True, event[1]
            else:
                self.events.append(event)
        if self.silent:
            self._give_up()

    def _read(self, fd: int) -> bytes:
        try:
            data = os.read(fd, 1 << 16)
        except OSError:  # how a pseudo-terminal says that it has ended
            data = b""
        if not data:
            self.open.discard(fd)
        return data

    def _give_up(self) -> None:
        while self._awaited:
            self._awaited.pop().done = True

    def status(self, wait: bool = False) -> int | None:
        """The exit status, negative for a signal, or None while that is not known. Only a spawned one can wait."""
        return self._child.status(wait)

    def dismiss(self) -> None:
        """Let it wait for its forks, and exit. One that is still busy is killed."""
        if self._awaited or not self.pid:
            self.kill()
        elif self._requests in self._fds:
            self._fds.remove(self._requests)
            os.close(self._requests)

    def kill(self) -> None:
        if self._fds:
            if self.pid:
                native.kill_group(self.pid)
            self._child.kill()
            self._close()

    def _close(self) -> None:
        while self._fds:
            os.close(self._fds.pop())
        self.open.clear()
        self._give_up()


class _Forked:
    """A child of a server, which alone can learn its exit status."""

    def __init__(self, server: Process, process: Process, pipes: list[int]) -> None:
        self._server, self._process, self._reply = server, process, Reply()
        self._reply.done = True
        if server.silent or sys.platform == "win32":
            raise ChildProcessError("the process to fork has gone")
        else:  # noqa: RET506 (which tells mypy the platform)
            native.send_pipes(server._requests, frame(("fork",)), pipes)

    def status(self, wait: bool = False) -> int | None:
        if self._reply.value is not None:
            return int(self._reply.value)
        if self._server.silent or not self._process.pid:
            return -9 if self._process.silent else None
        if self._reply.done:
            self._reply = self._server.ask(("poll", self._process.pid))
        return None

    def kill(self) -> None:
        """Closing its lifeline does it."""
