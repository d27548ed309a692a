"""The `aoc` command: choose a subcommand, run it, and turn failures into messages and exit statuses."""

import atexit
import errno
import io
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from .console import console, listener, note
from .errors import AocError
from .execute.pool import Pool
from .execute.process import Process

if TYPE_CHECKING:
    from .session import Session


def main(started: tuple[str, Process] | None = None) -> NoReturn:
    _prepare_process()
    listener.set(console)
    pool = Pool()
    pool.pass_on_suspension()
    if started:
        pool.adopt(*started)
    from .session import Session

    with Session(pool=pool) as session:
        status = _status(session)
    if session.plugins.guards:  # a plugin may count on a normal exit; we need none, and it takes a tenth of a run
        sys.exit(status)
    atexit._run_exitfuncs()
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)


def _status(session: "Session") -> int:
    from .commands.dispatch import dispatch

    try:
        try:
            return dispatch(session, sys.argv[1:])
        except AocError as error:
            note(str(error))
            return error.exit_status
        except KeyboardInterrupt:
            note("Stopped.")
            return 130
        finally:
            console.fresh_line()
    except OSError as error:
        if error.errno == (errno.EINVAL if sys.platform == "win32" and not error.filename else errno.EPIPE):
            for stream in (sys.stdout, sys.stderr):  # as in `aoc list | head`
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            return 141
        with suppress(OSError):
            note(f"The system refused: {error}. Check that the folder still exists, and that the disk is not full.")
        return 1


def _prepare_process() -> None:
    if not hasattr(sys.modules.get("aocd.runner"), "__file__"):
        sys.modules.pop("aocd.runner", None)  # the stand-in from aoc_framework.pth
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:  # closed, and a pipe must not take its number
            setattr(sys, name, stream := open(os.devnull, mode))  # noqa: SIM115
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        os.system("")  # makes the console obey escape sequences
    else:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, lambda number, _: sys.exit(128 + number))  # unwinding stops the workers
