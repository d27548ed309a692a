"""Keep a solver's Python away from the site, so that an owner's helper can neither download nor submit.

Whatever the HTTP library, the site's name is looked up, given to TLS, sent to a proxy or handed to a program.
"""

from __future__ import annotations

from .messages import BLOCKED
from .patching import before_call

SITE = "adventofcode.com"
HEAD = 4096  # bytes of a request within which it names its host
DOORS = {
    "socket": ("getaddrinfo", "gethostbyname", "gethostbyname_ex")
    + tuple(f"socket.{name}" for name in ("connect", "connect_ex", "send", "sendall")),
    "ssl": ("SSLContext.wrap_socket", "SSLContext.wrap_bio"),
    "subprocess": ("Popen.__init__",),
    "os": ("system",),
}


class SiteBlocked(BaseException):
    """No Exception, so that a library's retries and a broad `except` let it pass."""


def install() -> None:
    for module, functions in DOORS.items():
        for function in functions:
            before_call(module, function, _refuse_site)


def _refuse_site(*arguments: object) -> None:
    if _names_site(arguments):
        raise SiteBlocked(BLOCKED)


def _names_site(value: object) -> bool:
    if isinstance(value, (tuple, list)):
        return any(map(_names_site, value))
    if isinstance(value, (bytes, bytearray, memoryview)):
        value = bytes(value[:HEAD]).decode("latin-1")
    return isinstance(value, str) and SITE in value.lower()
