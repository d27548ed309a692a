"""What differs between operating systems: waiting on pipes, and starting and killing a tree of processes."""

import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

if sys.platform == "win32":
    import _winapi
    import msvcrt
    import subprocess

    def readable(fds: Collection[int], seconds: float) -> list[int]:
        """Windows cannot select on pipes."""
        end = time.monotonic() + seconds
        while not (ready := [fd for fd in fds if _has_news(fd)]) and time.monotonic() < end:
            time.sleep(0.002)
        return ready

    def _has_news(fd: int) -> bool:
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(fd), 0)[0])
        except OSError:  # closed
            return True

    def spawn(command: list[str], fds: list[int], **streams: Any) -> "Popen[bytes]":
        handles = [msvcrt.get_osfhandle(fd) for fd in fds]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            [*command, *map(str, handles)],
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            **streams,
        )

    def kill_tree(pid: int) -> None:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(pid)], capture_output=True, check=False)

    def output_channel(terminal: bool) -> tuple[int, int]:
        return os.pipe()

    def keyboard_mode() -> Any:
        return None

    def restore_keyboard(mode: Any) -> None:
        return None

else:
    import select
    import signal

    def readable(fds: Collection[int], seconds: float) -> list[int]:
        return select.select(fds, [], [], seconds)[0]

    def spawn(command: list[str], fds: list[int], **streams: Any) -> "Popen[bytes]":
        """Run the command with the numbers of `fds` as its last arguments, in a session of its own."""
        from subprocess import Popen

        return Popen([*command, *map(str, fds)], pass_fds=fds, start_new_session=True, **streams)

    def kill_tree(pid: int) -> None:
        for kill in (os.kill, os.killpg):  # a new worker may not lead its group yet
            with suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)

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

    def keyboard_mode() -> Any:
        if not os.isatty(0):
            return None
        import termios

        return termios.tcgetattr(0)

    def restore_keyboard(mode: Any) -> None:
        """A debugger that is killed at its prompt leaves echo off."""
        if mode:
            import termios

            with suppress(termios.error):
                if termios.tcgetattr(0) != mode:
                    termios.tcsetattr(0, termios.TCSANOW, mode)


def read(fd: int) -> bytes:
    try:
        return os.read(fd, 1 << 16)
    except OSError:  # how a pseudo-terminal says that it has ended
        return b""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Clock:
    """Time that stands still while the user has suspended us."""

    paused = 0.0

    @classmethod
    def now(cls) -> float:
        return time.monotonic() - cls.paused
