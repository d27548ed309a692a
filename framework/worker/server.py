"""A process before its job: it forks and answers other requests, and runs none of the user's code."""

from __future__ import annotations

import _thread
import gc
import os
import sys

from . import current, files, running
from .messages import (
    HEADER,
    AskStatus,
    ExitStatus,
    Fork,
    Forked,
    Job,
    Message,
    Ready,
    Request,
    decode,
    frame,
    read_exactly,
    write_all,
)
from .places import is_standard

if sys.platform == "linux":
    import _socket  # `socket` would make each fork larger, and hide a user's `enum.py` or `select.py`
    import fcntl

PIPES = 6  # stdin, stdout, stderr, requests, events and the lifeline
SIGKILL, F_SETSIG = 9, 10


def serve(pipes: list[int]) -> None:
    """Answer requests until a job comes or the runner closes the pipes: those of requests, events and the lifeline."""
    if sys.platform == "win32":
        import msvcrt

        pipes = [msvcrt.open_osfhandle(handle, os.O_BINARY) for handle in pipes]
    search_path = [folder for folder in sys.path if not is_standard(folder)]
    running.install()
    while pipes:  # a fork comes round again with its own pipes, so that the stack does not grow
        pipes = _answer_requests(pipes, search_path)
        search_path = []
    os._exit(0)


def _answer_requests(pipes: list[int], search_path: list[str]) -> list[int]:
    """Answer each request. In a new fork, return that fork's pipes. In the server, return none at the end."""
    requests, events, lifeline = pipes

    def emit(event: Message) -> None:
        files.flush(sys.stdout, sys.stderr)  # what was printed comes before the event
        write_all(events, frame(event))

    for fd in pipes:
        os.set_inheritable(fd, False)
    _die_with_runner(lifeline)
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection must not walk, and so copy, the memory that forks share
    emit(Ready(pid=os.getpid(), search_path=search_path))

    statuses: dict[int, int | None] = {}  # of each fork, by its pid
    while received := _receive(requests):
        request, new_pipes = received
        if isinstance(request, Job):
            current.pipes = requests, events
            running.run_job(request, emit)
        elif isinstance(request, AskStatus):
            _reap(statuses)
            emit(ExitStatus(status=statuses.get(request.pid)))
        elif isinstance(request, Fork) and sys.platform == "linux":
            pid = os.fork()
            if pid == 0:
                for target, fd in enumerate(new_pipes[:3]):
                    os.dup2(fd, target)
                _close(pipes + new_pipes[:3])
                return new_pipes[3:]
            _close(new_pipes)
            statuses[pid] = None
            _reap(statuses)
            emit(Forked())
        elif isinstance(request, Request):
            emit(request.reply())
    _reap(statuses, wait=True)
    return []


def _receive(fd: int) -> tuple[Message, list[int]] | None:
    """Return the next request and any pipes that came with it, or None at the end."""
    pipes: list[int] = []
    if sys.platform == "linux":
        channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, fd)
        channel.setblocking(True)  # whatever default a library has set
        header, extras, _, _ = channel.recvmsg(HEADER, _socket.CMSG_SPACE(4 * PIPES), _socket.MSG_WAITALL)
        channel.detach()
        pipes = [number for _, _, data in extras for number in memoryview(data).cast("i")]
    else:
        header = read_exactly(fd, HEADER)
    if not header:
        return None
    return decode(read_exactly(fd, int.from_bytes(header, "big"))), pipes


def _close(fds: list[int]) -> None:
    for fd in fds:
        os.close(fd)


def _reap(statuses: dict[int, int | None], wait: bool = False) -> None:
    """Collect the exit status of each fork that has ended."""
    if sys.platform == "linux":
        for pid in [pid for pid, status in statuses.items() if status is None]:
            has_ended, status = os.waitpid(pid, 0 if wait else os.WNOHANG)
            if has_ended:
                statuses[pid] = os.waitstatus_to_exitcode(status)


def _die_with_runner(lifeline: int) -> None:
    """End this process's group when the runner closes the lifeline. On Windows, a job object does that."""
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
        _thread.start_new_thread(wait, ())
