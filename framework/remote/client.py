"""The one door to the site: aocd's HTTP client, with a deadline, our throttle, and no redirects or hidden retries."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Thread
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from urllib3 import BaseHTTPResponse, Retry, exceptions

from .. import __version__
from ..errors import AocError
from . import throttle

if TYPE_CHECKING:
    from aocd.examples import Example
    from aocd.utils import HttpClient

SITE = "https://adventofcode.com"
DEADLINE = 12.0  # seconds for a request and its retry
RETRY_PAUSE = 0.5


class SiteError(AocError):
    """The site gave us nothing useful, and another request now would fare no better."""


class UnreachableError(SiteError):
    pass


class BadReplyError(SiteError):
    pass


@cache
def _http() -> "HttpClient":
    try:
        from aocd.utils import http
    except exceptions.HTTPError:
        raise UnreachableError("The proxy in http_proxy or https_proxy must be an http:// or https:// URL.") from None
    pool: Any = http.pool_manager
    pool.headers["User-Agent"] += f" via aoc-framework/{__version__}"
    pool.connection_pool_kw.update(retries=Retry(total=False, redirect=False), timeout=DEADLINE)
    vars(http)["_limiter"] = lambda: None  # ours covers every process
    return http


def hang_up() -> None:
    """Before a long wait: a router may forget an idle connection, and the next request would stall on it."""
    _http().pool_manager.clear()


def get(path: str, token: str | None, *, retry: bool = True) -> BaseHTTPResponse:
    """Any whole reply but a busy site's. A reply that is cut off or a bad gateway's is asked for once more."""
    http = _http()
    throttle.take_turn()
    end = time.monotonic() + DEADLINE
    try:
        response = _before(end, lambda: http.get(SITE + path, token, redirect=False))
        if response.status not in (502, 503, 504) or "Retry-After" in response.headers:
            return _unless_busy(response)
        failure: SiteError = _busy(response)
    except BadReplyError as error:
        failure = error
    if not retry or time.monotonic() + RETRY_PAUSE + 2 * throttle.INTERVAL > end:
        raise failure
    time.sleep(RETRY_PAUSE)
    throttle.take_turn()
    return _unless_busy(_before(end, lambda: http.get(SITE + path, token, redirect=False)))


def post(path: str, token: str, fields: dict[str, str], just_before: Callable[[], None]) -> BaseHTTPResponse:
    """Sent at most once, whatever happens."""
    http = _http()
    throttle.take_turn()
    just_before()
    return _unless_busy(_before(time.monotonic() + DEADLINE, lambda: http.post(SITE + path, token, fields)))


def _before(end: float, request: Callable[[], BaseHTTPResponse]) -> BaseHTTPResponse:
    """A socket's timeout bounds neither a name look-up nor a reply that trickles, so wait on a thread instead."""
    outcome: Future[BaseHTTPResponse] = Future()

    def send() -> None:
        try:
            outcome.set_result(request())
        except Exception as error:
            outcome.set_exception(error)

    thread = Thread(target=send, daemon=True)
    thread.start()
    thread.join(end - time.monotonic())
    try:
        return outcome.result(timeout=0)
    except (TimeoutError, exceptions.ReadTimeoutError):
        raise SiteError(f"adventofcode.com stalled: no full reply in {DEADLINE:.0f} s. Try again soon.") from None
    except (exceptions.ProtocolError, exceptions.DecodeError):
        raise _cut_off() from None
    except exceptions.SSLError:
        raise UnreachableError(
            "No secure connection to adventofcode.com. Check the network's proxy or login."
        ) from None
    except (exceptions.HTTPError, OSError) as error:
        if isinstance(getattr(error, "original_error", None), ConnectionResetError):  # urllib3 blames a proxy
            raise _cut_off() from None
        raise UnreachableError("Cannot reach adventofcode.com. Check your network and any proxy.") from None


def _unless_busy(response: BaseHTTPResponse) -> BaseHTTPResponse:
    if response.status >= 500 or response.status == 429:
        raise _busy(response)
    return response


def _busy(response: BaseHTTPResponse) -> SiteError:
    doubt = " If this lasts, the token may be malformed: run `aoc login`." if response.status == 500 else ""
    return SiteError(f"adventofcode.com is busy (HTTP {response.status}). Try again in a minute.{doubt}")


def _cut_off() -> BadReplyError:
    return BadReplyError("The reply from adventofcode.com was cut off, so nothing was stored. Try again.")


def body(response: BaseHTTPResponse, ending: str) -> str:
    """The text of a 200. A reply that does not state its length must show, by its `ending`, that it is whole."""
    if response.status != 200:
        raise SiteError(f"adventofcode.com gave an unexpected reply (HTTP {response.status}). Try again later.")
    try:
        text = response.data.decode()
    except UnicodeDecodeError:
        raise BadReplyError("The reply from adventofcode.com was not text, so nothing was stored.") from None
    framed = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
    if text and not framed and not text.endswith((ending, ending + "\n")):
        raise _cut_off()
    return text


def owner(settings: BaseHTTPResponse) -> str:
    """aocd's name for the account of this settings page. aocd must not ask for it, as it logs a token that fails."""
    from aocd import utils

    real = utils.http
    vars(utils)["http"] = SimpleNamespace(get=lambda *args, **kwargs: settings)
    try:
        return utils.get_owner("")
    finally:
        utils.http = real


def guess_examples(html: str) -> "list[Example]":
    """What aocd takes for the examples of this puzzle page."""
    from aocd.examples import Page
    from aocd.exceptions import ExampleParserError
    from aocd_example_parser import reference, simple

    try:
        page = Page.from_raw(html)
    except (ExampleParserError, AttributeError):
        return []
    return list(reference(page, []) or simple(page, []))
