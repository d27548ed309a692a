"""Windows. Each worker is in a job object, which ends all its processes when we close it or die."""

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import msvcrt
import os
import subprocess
import time
from collections.abc import Callable, Collection, Iterable
from ctypes import wintypes
from typing import Any

CREATE_SUSPENDED = 0x4
EXTENDED_LIMITS, KILL_ON_JOB_CLOSE = 9, 0x2000
DIE_ON_UNHANDLED_EXCEPTION = 0x400  # so that a crash, such as an overflow, opens no dialog
PROCESSED_OUTPUT, VIRTUAL_TERMINAL_PROCESSING = 0x1, 0x4  # modes of a console
kernel32, ntdll = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
kernel32.CreateJobObjectW.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (("basic", _BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))


class Spawned:
    """A new process, with the first three pipes as its streams and the handles of the rest as its last arguments."""

    def __init__(self, command: list[str], pipes: list[int]) -> None:
        handles = [msvcrt.get_osfhandle(fd) for fd in pipes[3:]]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        self._job = wintypes.HANDLE(_checked(kernel32.CreateJobObjectW(None, None)))
        limits = _Limits(_BasicLimits(flags=KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION))
        _checked(
            kernel32.SetInformationJobObject(self._job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        )
        # Suspended, since a virtual environment's python.exe starts the real one at once.
        self._process = subprocess.Popen(
            [*command, *map(str, handles)],
            stdin=pipes[0],
            stdout=pipes[1],
            stderr=pipes[2],
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED,
        )
        process = wintypes.HANDLE(int(self._process._handle))  # type: ignore[attr-defined]
        try:
            _checked(kernel32.AssignProcessToJobObject(self._job, process))
            _checked(ntdll.NtResumeProcess(process) == 0)
        except OSError:
            self._process.kill()
            raise

    def exit_status(self, wait: bool = False) -> int | None:
        return self._process.wait() if wait else self._process.poll()

    def kill(self) -> None:
        if self._job:
            kernel32.CloseHandle(self._job)
            self._job = wintypes.HANDLE()


def _checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def readable(fds: Collection[int], seconds: float) -> list[int]:
    """Return the pipes that have data or have ended. Windows cannot select on pipes, so this polls."""
    end = time.monotonic() + seconds
    while not (ready := [fd for fd in fds if _has_news(fd)]) and time.monotonic() < end:
        time.sleep(0.002)
    return ready


def _has_news(fd: int) -> bool:
    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(fd), 0)[0])
    except OSError:  # closed
        return True


def request_channel() -> tuple[int, int]:
    return os.pipe()


def output_channel(as_terminal: bool) -> tuple[int, int]:
    return os.pipe()


def kill_group(pid: int) -> None:
    """Do nothing, as closing the job object ends the group."""


def interrupt(pids: Iterable[int]) -> bool:
    """Return False, as Ctrl-C cannot be sent to one group."""
    return False


def pass_on_suspension(pids: Callable[[], list[int]]) -> None:
    """Do nothing, as there is no Ctrl-Z."""


def obey_escape_sequences() -> None:
    """Have the console obey escape sequences. A pipe has no mode, and a console that is too old refuses this one."""
    for stream in (_winapi.STD_OUTPUT_HANDLE, _winapi.STD_ERROR_HANDLE):
        handle, mode = wintypes.HANDLE(_winapi.GetStdHandle(stream)), wintypes.DWORD()
        if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            kernel32.SetConsoleMode(handle, mode.value | PROCESSED_OUTPUT | VIRTUAL_TERMINAL_PROCESSING)


def keyboard_mode() -> Any:
    """Return nothing, as the shell puts the console back by itself."""


def restore_keyboard(mode: Any) -> None:
    """See `keyboard_mode`."""
