"""The setup and the events that pass between this feature's two halves, and the stack's limit, which both set."""

import sys

from ....worker.messages import Message, Setup

LARGE_BYTES = 255 * 2**20 if sys.platform == "win32" else 2**30  # Windows' Python allows a thread no more


class StackSetup(Setup):
    is_large: bool  # an earlier worker overflowed the usual stack


class StackIsFixed(Message):
    """The solver has raised its recursion limit, and its stack cannot grow to match."""


class Overflowed(Message):
    """Python has stopped the solver because its stack is full."""


def grow(size: int) -> bool:
    """Let the main thread's stack grow to so many bytes, and return whether the system allows that."""
    if sys.platform != "linux":
        return False
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if soft != resource.RLIM_INFINITY and soft < size:
        try:
            resource.setrlimit(resource.RLIMIT_STACK, (size, hard))
        except (OSError, ValueError):  # it is beyond the hard limit, or a sandbox forbids it
            return False
    return True
