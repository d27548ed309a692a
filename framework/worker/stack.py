"""Let a solver recurse as deep as its recursion limit says.

A call through C, such as functools.cache makes, takes some of the system's stack for each level.
"""

from __future__ import annotations

import sys

from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .messages import Job

OUR_FRAMES = 30  # at most so many lie beneath the solver's
LEVEL_BYTES = 1024  # about twice what CPython takes for a level
MOST_BYTES = 2**31
THREAD_BYTES = 255 * 2**20 if sys.platform == "win32" else 2**30  # Windows' Python allows no more
USUAL_LIMIT = 2000
CAN_GROW = sys.platform == "linux" and sys.version_info < (3, 14)  # from 3.14, Python measures its stack as it starts
HAS_THREADS = sys.platform != "emscripten"


def hide_our_frames() -> None:
    """Patch the recursion limit, so that our own frames do not count against it, and so that it grows the stack."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def set_solvers_limit(limit: int) -> None:
        set_limit(limit + OUR_FRAMES if 0 < limit < 2**31 - OUR_FRAMES else limit)
        _grow(limit)

    set_limit(get_limit() + OUR_FRAMES)
    sys.getrecursionlimit = lambda: get_limit() - OUR_FRAMES
    sys.setrecursionlimit = set_solvers_limit


def _grow(limit: int) -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        wanted = min(int(limit) * LEVEL_BYTES, MOST_BYTES)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft != resource.RLIM_INFINITY and wanted > soft:
            try:  # noqa: SIM105 (contextlib is slow to import)
                resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
            except (OSError, ValueError):  # a sandbox may forbid it
                pass


def call_with_room(job: Job, function: Callable[..., None], *args: object) -> None:
    """Call the function. Where the stack cannot grow, a solver that raises its limit gets a thread with a large one."""
    if not CAN_GROW and HAS_THREADS and _wants_large_stack(job):
        _call_in_thread(function, args)
    else:
        function(*args)


def _wants_large_stack(job: Job) -> bool:
    try:
        source = contents(job.location.path)
    except OSError:
        source = b""
    if b"signal" in source:  # only the main thread may set a handler
        return False
    return b"setrecursionlimit" in source or sys.getrecursionlimit() > USUAL_LIMIT


def _call_in_thread(function: Callable[..., None], args: tuple[object, ...]) -> None:
    import contextvars
    import threading

    errors: list[BaseException] = []
    context = contextvars.copy_context()  # which holds decimal's precision
    usual_size = threading.stack_size(THREAD_BYTES)

    def run() -> None:
        threading.stack_size(usual_size)
        try:
            context.run(function, *args)
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run)
    try:
        thread.start()
    except RuntimeError:  # the system has no room for it
        threading.stack_size(usual_size)
        function(*args)
        return
    thread.join()
    if errors:
        raise errors[0]
