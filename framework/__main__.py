"""Where the `aoc` command starts. It gives a worker a head start, and then hands over to cli.py.

The head start is one of the three start-up tricks: the worker's Python starts while we import the rest of the runner.
That is why the imports here are inside the functions.
"""

import _signal  # type: ignore[import-not-found]  # `signal` would import `enum`
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .execute.pool import Pool


def main() -> None:
    try:
        on_ctrl_c = _signal.getsignal(_signal.SIGINT)
        if on_ctrl_c is _signal.default_int_handler:  # an import may wrap a KeyboardInterrupt, or print and drop it
            _signal.signal(_signal.SIGINT, lambda *_: os._exit(130))  # the worker ends when we do
        gc.disable()  # imports make no garbage that is worth a search
        pool = _pool_with_head_start(sys.argv[1:])
        from . import cli

        gc.freeze()
        gc.enable()
        _signal.signal(_signal.SIGINT, on_ctrl_c)
        status = cli.main(pool)
        gc.freeze()  # or the exit would search all of aocd and its libraries for garbage
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit("aoc itself ran out of memory.")


def _pool_with_head_start(words: list[str]) -> "Pool":
    """Start the Python that the command is likely to need. A wrong guess costs only an idle process."""
    from contextlib import suppress

    from .errors import AocError
    from .execute.process import Process
    from .workspace import find_workspace, workspace_python

    process = None
    has_streams = None not in (sys.stdin, sys.stdout, sys.stderr)  # a pipe must not take a closed stream's number
    if has_streams and words and words[0] in ("run", "submit", "play"):
        named = words[words.index("--python") + 1] if "--python" in words[:-1] else None
        with suppress(AocError, OSError):  # the run will show any fault
            python = workspace_python(named, find_workspace()) or sys.executable
            process = Process(python)

    from .execute.pool import Pool

    pool = Pool()
    if process:
        pool.adopt(python, process)
    return pool


if __name__ == "__main__":
    main()
