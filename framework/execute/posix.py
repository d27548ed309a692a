"""Linux and macOS. A worker leads a session of its own, so that one signal reaches all that a day has started.

Such a process may still read the terminal, but Ctrl-C and Ctrl-Z reach only the runner, which passes them on.
"""

import _socket  # `socket` and `subprocess` would each add a tenth to a run
import os
import select
import signal
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

TYPE_CHECKING = False  # this is imported before `typing` is
if TYPE_CHECKING:
    from typing import Any

assert sys.platform != "win32"


class Spawned:
    """A new process, with the first three pipes as its streams and the numbers of the rest as its last arguments."""

    def __init__(self, command: list[str], pipes: list[int]) -> None:
        self._status: int | None = None
        for fd in pipes[3:]:
            os.set_inheritable(fd, True)
        streams = [(os.POSIX_SPAWN_DUP2, fd, target) for target, fd in enumerate(pipes[:3])]
        self._pid = os.posix_spawn(command[0], [*command, *map(str, pipes[3:])], os.environ, file_actions=streams)

    def status(self, wait: bool = False) -> int | None:
        """The exit status, negative for a signal, or None while it runs."""
        if self._status is None:
            pid, status = os.waitpid(self._pid, 0 if wait else os.WNOHANG)
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status

    def kill(self) -> None:
        if self._status is None:
            os.kill(self._pid, signal.SIGKILL)


def kill_group(pid: int) -> None:
    _tell([pid], signal.SIGKILL)


def interrupt(pids: Iterable[int]) -> bool:
    """Pass Ctrl-C on, and say whether that could be done."""
    _tell(pids, signal.SIGINT)
    return True


def pass_on_suspension(pids: Callable[[], list[int]]) -> None:
    def suspend(*_: object) -> None:
        _tell(pids(), signal.SIGSTOP)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        _tell(pids(), signal.SIGCONT)

    signal.signal(signal.SIGTSTP, suspend)


def _tell(pids: Iterable[int], number: int) -> None:
    for pid in pids:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, number)


def readable(fds: Collection[int], seconds: float) -> list[int]:
    return select.select(fds, [], [], seconds)[0]


def request_channel() -> tuple[int, int]:
    """A socket, which can carry a fork's pipes."""
    theirs, ours = _socket.socketpair()
    return theirs.detach(), ours.detach()


def send_pipes(channel: int, message: bytes, pipes: list[int]) -> None:
    numbers = b"".join(fd.to_bytes(4, sys.byteorder) for fd in pipes)
    socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, channel)
    try:
        socket.setblocking(True)  # whatever default a host program has set
        socket.sendmsg([message], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)])
    finally:
        socket.detach()


def output_channel(terminal: bool) -> tuple[int, int]:
    """A pseudo-terminal lets the day's colours and progress bars work, though its output passes through us."""
    if terminal:
        import termios

        with suppress(OSError):
            ours, theirs = os.openpty()
            mode = termios.tcgetattr(theirs)
            mode[1] &= ~termios.OPOST
            termios.tcsetattr(theirs, termios.TCSANOW, mode)
            termios.tcsetwinsize(theirs, termios.tcgetwinsize(2))
            return ours, theirs
    return os.pipe()


def keyboard_mode() -> "Any":
    if not os.isatty(0):
        return None
    import termios

    return termios.tcgetattr(0)


def restore_keyboard(mode: "Any") -> None:
    """A debugger that is killed at its prompt leaves echo off."""
    if mode:
        import termios

        with suppress(termios.error):
            if termios.tcgetattr(0) != mode:
                termios.tcsetattr(0, termios.TCSANOW, mode)
