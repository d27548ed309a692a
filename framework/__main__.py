"""Where the `aoc` command starts. It gives a worker a head start, and then hands over to cli.py.

The head start is one of the three start-up tricks: the worker's Python starts while we import the rest of the runner.
"""

import gc
import sys
from contextlib import suppress


def main() -> None:
    gc.disable()  # imports make no garbage that is worth a search
    try:
        from .errors import AocError
        from .execute.pool import Pool
        from .workspace import find_workspace, workspace_python

        pool, words = Pool(), sys.argv[1:]
        if _will_run_a_day(words):
            named = words[words.index("--python") + 1] if "--python" in words[:-1] else None
            with suppress(AocError, OSError):  # the run will show any fault
                pool.preloader(workspace_python(named, find_workspace()) or sys.executable).anticipate()

        from . import cli

        gc.freeze()
        gc.enable()
        sys.exit(cli.main(pool))
    except KeyboardInterrupt:
        sys.exit(130)


def _will_run_a_day(words: list[str]) -> bool:
    """Guess whether a worker will be needed. A wrong guess costs only an idle process."""
    if None in (sys.stdin, sys.stdout, sys.stderr):  # a pipe must not take a closed stream's number
        return False
    return bool(words) and words[0] in ("run", "submit", "play")


if __name__ == "__main__":
    main()
