"""Whatever reads the keyboard tells the runner first, so that it stops drawing and stops the clock."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from pdb import Pdb
    from typing import Any

    from .protocol import Emit, Job


def stream(fd: int, mode: str) -> Any:
    return open(fd, mode, buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False)


def announce_prompts(emit: Emit, keyboard: int | None) -> Callable[[], Pdb]:
    """`keyboard` is given where stdin is something else. Returns how to open a debugger."""

    def announced(read: Callable[..., Any]) -> Any:
        def announce_and_read(*args: Any) -> Any:
            emit(("prompt",))
            return read(*args)

        return announce_and_read

    def open_debugger() -> Pdb:
        from pdb import Pdb

        emit(("prompt",))
        if keyboard is None:
            return Pdb(nosigint=True)
        # A script's own streams carry its input and its answers.
        return Pdb(stdin=stream(keyboard, "r"), stdout=stream(2, "w"), nosigint=True)

    if os.isatty(0):

        class Stdin(io.TextIOWrapper):
            read, readline = announced(io.TextIOWrapper.read), announced(io.TextIOWrapper.readline)

        builtins.input = announced(builtins.input)
        sys.stdin = Stdin(sys.stdin.buffer, encoding="utf-8")
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = lambda *args, **kwargs: open_debugger().set_trace(sys._getframe(1))
    return open_debugger


def post_mortem(debugger: Pdb, error: BaseException, job: Job) -> None:
    """Open the debugger on the day's own frames, at the last of them."""
    from .places import is_own

    own = []
    link = error.__traceback__
    while link:
        if is_own(link.tb_frame.f_code.co_filename, job):
            own.append(link)
        link = link.tb_next
    if own:
        own[-1].tb_next = None
        debugger.reset()
        debugger.interaction(None, own[0])
