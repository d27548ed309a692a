"""Keep the command `aoc` ours. aocd installs one too, which submits by default, and the last one installed wins.

From 3.15, Python calls `claim` as it starts, through aoc_framework.start, so this imports nothing slow. For older
ones aoc_framework.pth does the same in one line, which spares them the import.
"""

import os
import sys

NAMES = ("aoc", "aoc.exe", "aoc-script.py")
THEIRS, OURS = b"from aocd.runner import main", b"from framework.__main__ import main"


def claim() -> None:
    """In a program named `aoc`, stand in for aocd's runner, and show no traceback for an early Ctrl-C."""
    if os.path.basename((getattr(sys, "argv", None) or [""])[0]).lower() in NAMES:
        stand_in = sys.modules.setdefault("aocd.runner", type(sys)("aocd.runner"))
        stand_in.main = main  # type: ignore[attr-defined]
        _silence_ctrl_c()


def _silence_ctrl_c() -> None:
    sys.excepthook = lambda kind, *rest: None if kind is KeyboardInterrupt else sys.__excepthook__(kind, *rest)


def main() -> None:
    """Run `aoc`. This is reached through the stand-in, or as `aoc-framework`, which needs no start-up file."""
    _silence_ctrl_c()
    _mend(os.path.join(os.path.dirname(os.path.realpath(sys.argv[0])), "aoc"))
    from framework.__main__ import main

    main()


def _mend(script: str) -> None:
    """Point this environment's `aoc` at us for good, since Python may one day skip the start-up files."""
    draft = f"{script}.{os.getpid()}"
    try:
        with open(script, "rb") as old:
            text = old.read()
        if THEIRS in text and not os.path.islink(script):
            try:
                with open(draft, "xb") as new:
                    new.write(text.replace(THEIRS, OURS))
                os.chmod(draft, os.stat(script).st_mode)
                os.replace(draft, script)
            finally:
                if os.path.exists(draft):
                    os.unlink(draft)
    except OSError:  # a read-only environment, or Windows, where the command is no script
        pass
