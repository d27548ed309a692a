"""The life of a worker process: its pipes, its streams and its end."""

from __future__ import annotations

import atexit
import gc
import io
import marshal
import os
import sys

from .calling import call
from .imports import HERE, own_days
from .keyboard import announce_prompts, post_mortem, stream

if sys.platform == "linux":
    import fcntl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .protocol import Emit, Event, Job

HEADER = 4


def frame(message: Any) -> bytes:
    body = marshal.dumps(message, 4)  # every supported Python reads this version
    return len(body).to_bytes(HEADER, "big") + body


def send(fd: int, message: Any) -> None:
    rest = memoryview(frame(message))
    while rest:
        rest = rest[os.write(fd, rest) :]


def spawned(*handles: int) -> None:
    """Entered from boot.py, with the arguments of `serve`."""
    if sys.platform == "win32":
        import msvcrt

        handles = tuple(msvcrt.open_osfhandle(handle, 0) for handle in handles)
    for fd in handles:
        os.set_inheritable(fd, False)
    gc.freeze()
    serve(*handles)


def grandchild() -> None:
    """A process that a day has spawned must see the same `days`."""
    setting = os.environ.get("AOC_DAYS")
    if setting:
        own_days(setting[1:], setting[0] == "1", lambda event: None)


def serve(jobs: int, events: int, lifeline: int, keyboard: int | None = None) -> None:
    """Wait for a job, and do it. A script, whose stdin is its input, gets the `keyboard` apart."""

    def emit(event: Event) -> None:
        _flush(sys.stdout, sys.stderr)  # what the day printed comes before its answer
        send(events, event)

    _die_with_parent(lifeline)
    _open_streams()
    with open(jobs, "rb", closefd=False) as pipe:
        if not (header := pipe.read(HEADER)):
            return  # a spare that was never needed
        job: Job = marshal.loads(pipe.read(int.from_bytes(header, "big")))
    emit(("started", f"{sys.implementation.name} {sys.version.split()[0]}"))
    open_debugger = announce_prompts(emit, keyboard)

    def debugger(error: BaseException, message: str) -> None:
        print(message, file=sys.stderr)
        post_mortem(open_debugger(), error, job)

    options: dict[str, Any] = {"debugger": debugger if job["pdb"] else None}
    if job["profile"]:
        from .profiling import profiler

        options["meter"] = profiler(job, emit)
    if job["style"] == "script":
        from .script import run

        run(job, emit, **options)
        return  # the interpreter's own shutdown waits for the script's threads
    # multiprocessing runs the main module again in each child that it spawns.
    sys.modules["__main__"] = type(sys)("__main__")
    sys.modules["__main__"].__file__ = os.path.join(HERE, "boot.py")
    sys.argv = [job["path"] or job["module"]]
    atexit._clear()
    call(job, emit, **options)
    _close(emit)


def _close(emit: Emit) -> NoReturn:
    """Do what a normal exit does for the day's files and pools, without the cost of freeing its memory."""
    _flush(*(file for file in gc.get_objects() if type(file) in (io.TextIOWrapper, io.BufferedWriter)))
    atexit._run_exitfuncs()
    emit(("closed",))
    os._exit(0)


def _flush(*files: Any) -> None:
    for file in files:
        try:  # noqa: SIM105 (contextlib is slow to import)
            file.flush()
        except (AttributeError, OSError, ValueError):
            pass


def _die_with_parent(lifeline: int) -> None:
    """When even SIGKILL closes the runner's end of this pipe, Linux sends our whole group a fatal SIGIO."""
    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _open_streams() -> None:
    """New streams: a forked worker has the runner's, and lines must not wait in a buffer when a day is killed."""
    sys.stdin = sys.__stdin__ = stream(0, "r")  # type: ignore[misc]
    sys.stdout = sys.__stdout__ = stream(1, "w")  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = stream(2, "w")  # type: ignore[misc]
