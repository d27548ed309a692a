"""What differs between operating systems: waiting on pipes, and starting and ending a tree of processes."""

import os
import sys

if sys.platform == "win32":
    from . import windows as native
else:
    from . import posix as native

__all__ = ["cores", "native"]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
