"""Keep a solver's Python away from the site, so that an owner's helper can neither download nor submit.

Whatever the HTTP library, the site's name is looked up, given to TLS, sent to a proxy or handed to a program.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

from .imports import around_execution
from .messages import BLOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

SITE = "adventofcode.com"
HEAD = 4096  # bytes of a request within which it names its host
DOORS = {
    "socket": ("getaddrinfo", "gethostbyname", "gethostbyname_ex")
    + tuple(f"socket.{name}" for name in ("connect", "connect_ex", "send", "sendall")),
    "ssl": ("SSLContext.wrap_socket", "SSLContext.wrap_bio"),
    "subprocess": ("Popen.__init__",),
}


class SiteBlocked(BaseException):
    """No Exception, so that a library's retries and a broad `except` let it pass."""


def install() -> None:
    os.system = _guarded(os.system)
    sys.meta_path.insert(0, _Finder())
    for name in DOORS.keys() & sys.modules.keys():
        _close(sys.modules[name])


class _Finder:
    """Closes each door as its module is imported, which most solvers never do."""

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in DOORS else None
        if spec and spec.loader and os.path.dirname(spec.origin or "") == os.path.dirname(os.__file__):
            around_execution(spec, _execute_and_close)
        return spec


def _execute_and_close(execute: Callable[[ModuleType], None], module: ModuleType) -> None:
    execute(module)
    _close(module)


def _close(module: ModuleType) -> None:
    for door in DOORS[module.__name__]:
        holder, _, name = door.rpartition(".")
        owner = getattr(module, holder) if holder else module
        setattr(owner, name, _guarded(getattr(owner, name)))


def _guarded(function: Callable[..., Any]) -> Any:
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if _names_site([args, list(kwargs.values())]):
            raise SiteBlocked(BLOCKED)
        return function(*args, **kwargs)

    guarded.__wrapped__ = function  # type: ignore[attr-defined]
    return guarded


def _names_site(value: object) -> bool:
    if isinstance(value, (tuple, list)):
        return any(map(_names_site, value))
    if isinstance(value, (bytes, bytearray, memoryview)):
        value = bytes(value[:HEAD]).decode("latin-1")
    return isinstance(value, str) and SITE in value.lower()
