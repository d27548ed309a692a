"""A process before its job. It loads libraries and forks copies of itself as it is asked, and never runs user code."""

from __future__ import annotations

import gc
import marshal
import os
import sys

from . import preamble, running
from .wire import HEADER, flush, read_exactly, send

if sys.platform == "linux":
    import _socket
    import fcntl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .protocol import Event, Request

PIPES = 6  # stdin, stdout, stderr, requests, events and the lifeline
SIGKILL, F_SETSIG = 9, 10


def start(*handles: int) -> None:
    """Entered from boot.py, with the last three pipes."""
    if sys.platform == "win32":
        import msvcrt

        handles = tuple(msvcrt.open_osfhandle(handle, os.O_BINARY) for handle in handles)
    running.install()
    pipes = list(handles)
    while pipes:  # a fork comes round again with its own, so that the stack does not grow
        pipes = _serve(*pipes)
    os._exit(0)


def _serve(requests: int, events: int, lifeline: int) -> list[int]:
    def emit(event: Event) -> None:
        flush(sys.stdout, sys.stderr)  # what was printed comes before the event
        send(events, event)

    for fd in (requests, events, lifeline):
        os.set_inheritable(fd, False)
    _die_with_runner(lifeline)
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection must not walk, and so copy, what forks share
    emit(("ready", os.getpid()))
    forks: dict[int, int | None] = {}
    while received := _receive(requests):
        request, pipes = received
        if request[0] == "run":
            running.run(request[1], emit)
        elif request[0] == "scan":
            emit(("preamble", preamble.scan(request[1])))
        elif request[0] == "load":
            from .warming import load

            emit(("loaded", load(*request[1:])))
        elif request[0] == "poll":
            _reap(forks)
            emit(("status", forks.get(request[1])))
        elif sys.platform == "linux":
            if (pid := os.fork()) == 0:
                for target, fd in enumerate(pipes[:3]):
                    os.dup2(fd, target)
                _close(requests, events, lifeline, *pipes[:3])
                return pipes[3:]
            _close(*pipes)
            forks[pid] = None
            _reap(forks)
    _reap(forks, wait=True)
    return []


def _receive(fd: int) -> tuple[Request, list[int]] | None:
    pipes: list[int] = []
    if sys.platform == "linux":
        channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, fd)
        channel.setblocking(True)  # whatever default a library has set
        header, extras, _, _ = channel.recvmsg(HEADER, _socket.CMSG_SPACE(4 * PIPES), _socket.MSG_WAITALL)
        channel.detach()
        pipes = [number for _, _, data in extras for number in memoryview(data).cast("i")]
    else:
        header = read_exactly(fd, HEADER)
    return (marshal.loads(read_exactly(fd, int.from_bytes(header, "big"))), pipes) if header else None


def _close(*fds: int) -> None:
    for fd in fds:
        os.close(fd)


def _reap(forks: dict[int, int | None], wait: bool = False) -> None:
    if sys.platform == "linux":
        for pid in [pid for pid, status in forks.items() if status is None]:
            ended, status = os.waitpid(pid, 0 if wait else os.WNOHANG)
            forks[pid] = os.waitstatus_to_exitcode(status) if ended else None


def _die_with_runner(lifeline: int) -> None:
    """Nothing is written to the lifeline. When it closes, our whole group ends. Windows has a job object instead."""
    if sys.platform == "win32":
        return
    if os.getsid(0) != os.getpid():
        os.setsid()

    def wait() -> None:
        os.read(lifeline, 1)
        os.killpg(0, SIGKILL)

    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
        try:
            fcntl.fcntl(lifeline, F_SETSIG, SIGKILL)  # in place of SIGIO, which a day could ignore
            wait()  # it may have closed already
        except OSError:
            pass
    else:
        __import__("_thread").start_new_thread(wait, ())
