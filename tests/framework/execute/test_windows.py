"""What only Windows does. This runs there, and under Wine."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows' console")

IN_A_NEW_CONSOLE = """
    import ctypes, msvcrt, os, platform, sys
    from ctypes import wintypes
    from framework import cli
    from framework.remote import client

    platform.system()  # which aocd asks, and which runs `ver` on some versions of Python

    kernel32 = ctypes.WinDLL("kernel32")
    screen = os.open("CONOUT$", os.O_RDWR)
    handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(screen)), wintypes.DWORD()
    assert kernel32.SetStdHandle(-12, handle) and kernel32.SetConsoleMode(handle, 0x2)

    started = []
    sys.addaudithook(lambda event, args: event in ("os.system", "subprocess.Popen") and started.append(args))
    cli._prepare_process()
    client._aocd_client()
    assert kernel32.GetConsoleMode(handle, ctypes.byref(mode))
    print(mode.value, started)
"""


def test_the_console_obeys_escape_sequences_and_no_program_is_started_for_that(aoc):
    command = [sys.executable, aoc.write("console.py", IN_A_NEW_CONSOLE)]
    hidden_console = subprocess.CREATE_NO_WINDOW
    printed = subprocess.check_output(command, stdin=subprocess.DEVNULL, env=aoc.env, creationflags=hidden_console)
    assert printed.strip() == b"7 []"  # wrapping, as before, and the two modes that escape sequences need
