"""A stack to match the recursion limit. A call through C, as functools.cache makes, takes some for each level."""

from __future__ import annotations

import sys

from .places import contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Job, Meter

LEVEL = 1024  # bytes, which is about twice what CPython takes
MOST = 2**31
THREAD = 255 * 2**20 if sys.platform == "win32" else 2**30  # the most that Windows' Python allows
USUAL_LIMIT = 2000


def grow(limit: int) -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        wanted = min(int(limit) * LEVEL, MOST if hard == resource.RLIM_INFINITY else min(hard, MOST))
        if soft != resource.RLIM_INFINITY and wanted > soft:
            try:  # noqa: SIM105 (contextlib is slow to import)
                resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
            except (OSError, ValueError):  # a sandbox may forbid it
                pass


def deep(meter: Meter, job: Job) -> Meter:
    """Where the stack cannot grow, a solver that raises its limit works in a thread that has a large one."""
    try:
        source = contents(job.get("path", ""))
    except OSError:
        source = b""

    def measure(work: Callable[[], Any]) -> tuple[Any, int]:
        raises = b"setrecursionlimit" in source or sys.getrecursionlimit() > USUAL_LIMIT
        return _in_thread(lambda: meter(work)) if raises else meter(work)

    return meter if b"signal" in source else measure  # only the main thread may set a handler


def _in_thread(work: Callable[[], tuple[Any, int]]) -> tuple[Any, int]:
    import contextvars
    import threading

    outcome: list[Any] = []
    context, usual = contextvars.copy_context(), threading.stack_size(THREAD)  # decimal's precision is in the context

    def run() -> None:
        threading.stack_size(usual)
        try:
            outcome.append(context.run(work))
        except BaseException as error:
            outcome.append(error)

    thread = threading.Thread(target=run)
    try:
        thread.start()
    except RuntimeError:  # the system has no room for it
        threading.stack_size(usual)
        return work()
    thread.join()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]  # type: ignore[no-any-return]
