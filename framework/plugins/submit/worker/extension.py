"""Doubt the answers of a run in which a thread, a task or a child process has ended in an error.

Such an error need not reach the solver's own code, which then goes on with a part of the work missing.
"""

from __future__ import annotations

import os
import sys

from ....worker import current
from ....worker.extensions import Extension
from ....worker.messages import Doubted
from ....worker.patching import after_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


TERMINATED = -15  # the exit code after `terminate()`, which is how a pool ends its idle processes
_reported: set[str] = set()


class Crashes(Extension):
    def start(self) -> None:
        _install()


def _install() -> None:
    """Patch each place where the standard library learns how some work has ended."""
    after_call("threading", "excepthook", _check_thread)
    after_call("asyncio.base_events", "BaseEventLoop.create_task", lambda task, *_: task.add_done_callback(_check_task))
    after_call("concurrent.futures._base", "Future.set_exception", lambda *_: _report("a task"))
    after_call("multiprocessing.pool", "ApplyResult._set", _check_pool_result)
    after_call("multiprocessing.pool", "MapResult._set", _check_pool_result)
    after_call("multiprocessing.process", "BaseProcess._bootstrap", _check_exit_code)  # in the child
    after_call("multiprocessing.process", "BaseProcess.join", lambda _, child, *rest: _check_exit_code(child.exitcode))
    after_call("subprocess", "Popen.wait", _check_exit_code)
    after_call("os", "system", _check_exit_code)
    if hasattr(os, "fork"):
        after_call("os", "wait", _check_wait_status)
        after_call("os", "waitpid", _check_wait_status)


def _check_thread(_: None, failure: Any) -> None:
    if failure.exc_type is not SystemExit:
        _report("a thread")


def _check_task(task: Any) -> None:
    if task._exception is not None:  # `exception()` would keep asyncio from logging it
        _report("a task")


def _check_pool_result(_: None, result: object, index: int, outcome: tuple[bool, object]) -> None:
    has_succeeded = outcome[0]
    if not has_succeeded:
        _report("a task")


def _check_wait_status(waited: tuple[int, int], *_: object) -> None:
    status = waited[1]
    if sys.platform != "win32" and (os.WIFEXITED(status) or os.WIFSIGNALED(status)):
        _check_exit_code(os.waitstatus_to_exitcode(status))


def _check_exit_code(code: int | None, *_: object) -> None:
    if code not in (None, 0, TERMINATED):
        _report("a child process")


def _report(what: str) -> None:
    if what not in _reported:
        _reported.add(what)
        current.emit(Doubted(reason=f"{what} of its run ended in an error"))


EXTENSION = Crashes
