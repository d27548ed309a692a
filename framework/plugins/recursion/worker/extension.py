"""Let a solver recurse as deep as its recursion limit says.

A call through C, such as functools.cache makes, takes some of the system's stack for each level. Where that stack
cannot grow, the solver still runs on the main thread. Only after an overflow does it get a large stack.
"""

from __future__ import annotations

import sys

from ....worker import current
from ....worker.extensions import Extension
from . import LARGE_BYTES, Overflowed, StackIsFixed, StackSetup, grow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


OUR_FRAMES = 50  # at most so many lie beneath the solver's
USUAL_LIMIT = 1000
LEVEL_BYTES = 1024  # about twice what CPython takes for a level
MOST_BYTES = 2**31
MEASURES_AT_START = sys.version_info >= (3, 14)  # such a Python does not notice that its stack has grown


class Stack(Extension):
    setup: StackSetup

    def start(self) -> None:
        if not current.is_child:
            _hide_our_frames()

    def call(self, function: Callable[[], None]) -> None:
        """Call the function. If the job needs a large stack and the main thread has none, call it in a thread."""
        if self.setup.is_large and not grow(LARGE_BYTES):
            _call_in_thread(function)
        else:
            function()

    def on_error(self, error: BaseException, message: str) -> None:
        if isinstance(error, RecursionError) and str(error).startswith("Stack overflow"):  # Python checks from 3.14
            current.emit(Overflowed())


def _hide_our_frames() -> None:
    """Patch the recursion limit, so that our own frames do not count against it, and so that it grows the stack."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def make_room(limit: int) -> None:
        if limit > USUAL_LIMIT and (MEASURES_AT_START or not grow(min(limit * LEVEL_BYTES, MOST_BYTES))):
            current.emit(StackIsFixed())

    def set_solvers_limit(limit: int) -> None:
        set_limit(limit + OUR_FRAMES if 0 < limit < 2**31 - OUR_FRAMES else limit)
        make_room(int(limit))

    make_room(get_limit())  # which a preloaded library may have raised
    set_limit(get_limit() + OUR_FRAMES)
    sys.getrecursionlimit = lambda: get_limit() - OUR_FRAMES
    sys.setrecursionlimit = set_solvers_limit


def _call_in_thread(function: Callable[[], None]) -> None:
    import contextvars
    import threading

    errors: list[BaseException] = []
    context = contextvars.copy_context()  # which holds decimal's precision
    usual_size = threading.stack_size(LARGE_BYTES)

    def run() -> None:
        threading.stack_size(usual_size)
        try:
            context.run(function)
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]


EXTENSION = Stack
