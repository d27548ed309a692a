"""Linux and macOS. A worker leads a session of its own, so that one signal reaches all that a day has started.

Such a process may still read the terminal, but Ctrl-C and Ctrl-Z reach only the runner, which passes them on.
"""

import sys

assert sys.platform != "win32"

import _socket  # `socket` would add 2 ms to each run, for two calls
import os
import select
import signal
import termios
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any


class Spawned:
    """A new process, with the first three pipes as its streams and the numbers of the rest as its last arguments."""

    def __init__(self, command: list[str], pipes: list[int]) -> None:
        self._status: int | None = None
        streams = [(os.POSIX_SPAWN_DUP2, fd, target) for target, fd in enumerate(pipes[:3])]
        for fd in pipes[3:]:
            os.set_inheritable(fd, True)
        self._pid = os.posix_spawn(command[0], [*command, *map(str, pipes[3:])], os.environ, file_actions=streams)

    def exit_status(self, wait: bool = False) -> int | None:
        if self._status is None:
            with suppress(ChildProcessError):  # Ctrl-C has come between an earlier wait and the next line
                has_ended, status = os.waitpid(self._pid, 0 if wait else os.WNOHANG)
                if has_ended:
                    self._status = os.waitstatus_to_exitcode(status)
        return self._status

    def kill(self) -> None:
        if self._status is None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)


def kill_group(pid: int) -> None:
    _signal_groups([pid], signal.SIGKILL)


def interrupt(pids: Iterable[int]) -> bool:
    """Pass Ctrl-C on, and return whether that could be done."""
    _signal_groups(pids, signal.SIGINT)
    return True


def pass_on_suspension(pids: Callable[[], list[int]]) -> None:
    """Have Ctrl-Z stop these process groups along with us, and `fg` start them again."""

    def suspend(*_: object) -> None:
        _signal_groups(pids(), signal.SIGSTOP)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        _signal_groups(pids(), signal.SIGCONT)

    signal.signal(signal.SIGTSTP, suspend)


def _signal_groups(pids: Iterable[int], number: int) -> None:
    for pid in pids:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, number)


def readable(fds: Collection[int], seconds: float) -> list[int]:
    """Return the pipes that have data or have ended, after waiting at most so long for one."""
    return select.select(fds, [], [], seconds)[0]


def request_channel() -> tuple[int, int]:
    """Return the worker's end and ours of a socket, which unlike a pipe can carry a fork's pipes."""
    theirs, ours = _socket.socketpair()
    for end in (theirs, ours):
        end.setblocking(True)  # whatever default the program around us has set
    return theirs.detach(), ours.detach()


def send_with_pipes(channel: int, message: bytes, pipes: Sequence[int]) -> None:
    sender = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, channel)
    try:
        sender.setblocking(True)
        numbers = b"".join(fd.to_bytes(4, sys.byteorder) for fd in pipes)
        sender.sendmsg([message], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)])
    finally:
        sender.detach()


def output_channel(as_terminal: bool) -> tuple[int, int]:
    """Return our end and the worker's. A pseudo-terminal lets the day's colours and progress bars work."""
    if as_terminal:
        with suppress(OSError):
            ours, theirs = os.openpty()
            mode = termios.tcgetattr(theirs)
            mode[1] &= ~termios.OPOST
            termios.tcsetattr(theirs, termios.TCSANOW, mode)
            termios.tcsetwinsize(theirs, termios.tcgetwinsize(2))
            return ours, theirs
    return os.pipe()


def keyboard_mode() -> Any:
    return termios.tcgetattr(0) if os.isatty(0) else None


def restore_keyboard(mode: Any) -> None:
    """Put the terminal's mode back. A debugger that is killed at its prompt leaves echo off."""
    with suppress(termios.error):
        if mode and termios.tcgetattr(0) != mode:
            termios.tcsetattr(0, termios.TCSANOW, mode)
