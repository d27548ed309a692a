"""The one door to the site: aocd's HTTP client, with a deadline, our throttle, and no redirects or hidden retries."""

import json
import os
import ssl
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from importlib import resources
from threading import Thread
from types import SimpleNamespace
from typing import TYPE_CHECKING

from urllib3 import BaseHTTPResponse, PoolManager, Retry, exceptions
from urllib3.connection import HTTPConnection

from ..errors import AocError
from ..notices import note
from ..puzzle import Puzzle
from . import clock, route, throttle

if TYPE_CHECKING:
    from aocd.examples import Example
    from aocd.utils import HttpClient

SITE = f"https://{route.HOST}"
DEADLINE = 12.0  # seconds for a request and its retry
RETRY_PAUSE = 0.5


class SiteError(AocError):
    """The site gave us nothing useful, and another request now would fare no better."""


class UnreachableError(SiteError):
    pass


class BadReplyError(SiteError):
    pass


@cache
def _aocd_client() -> "HttpClient":
    """Every import of aocd starts here. It reads the proxy variables itself, and fails on one that we may not need."""
    hidden = {name: os.environ.pop(name) for name in ("http_proxy", "https_proxy") if name in os.environ}
    try:
        from aocd.utils import HttpClient

        http = HttpClient()  # not aocd's shared one, which the program around us may use
    finally:
        os.environ.update(hidden)
    vars(http)["_limiter"] = lambda: None  # ours covers every process
    return http


@cache
def _pool(proxy: str | None, agent: str) -> PoolManager:
    retries = Retry(total=False, redirect=False)
    at_once = HTTPConnection.default_socket_options  # through a proxy, a POST's body would wait 40 ms for an ACK
    try:
        return route.pool(proxy, agent, retries=retries, timeout=DEADLINE, socket_options=at_once)
    except (exceptions.HTTPError, ValueError):
        raise UnreachableError("The proxy in https_proxy or http_proxy must be an http:// or https:// URL.") from None


def _http() -> "HttpClient":
    http = _aocd_client()
    http.pool_manager = _pool(route.proxy(), route.user_agent())
    return http


def hang_up() -> None:
    """Before a long wait: a router may forget an idle connection, and the next request would stall on it."""
    _aocd_client().pool_manager.clear()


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


def prepare_post(path: str, token: str, fields: dict[str, str]) -> Callable[[], BaseHTTPResponse]:
    """Does all the waiting. The function that it returns sends at once, and never twice, whatever happens."""
    http = _http()
    throttle.take_turn(cache(lambda: note("Waiting a few seconds to send, at the pace that the site asks for.")))
    return lambda: _unless_busy(_before(time.monotonic() + DEADLINE, lambda: http.post(SITE + path, token, fields)))


def _before(end: float, request: Callable[[], BaseHTTPResponse]) -> BaseHTTPResponse:
    """A socket's timeout bounds neither a name look-up nor a reply that trickles, so wait on a thread instead."""
    outcome: Future[BaseHTTPResponse] = Future()

    def send() -> None:
        try:
            asked, response = time.time(), request()
            clock.hear(response.headers.get("Date"), asked)
            outcome.set_result(response)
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
    except (exceptions.HTTPError, OSError) as error:
        raise _no_connection(getattr(error, "original_error", error)) from None  # urllib3 wraps it, to blame a proxy


def _no_connection(cause: Exception) -> SiteError:
    if isinstance(cause, ConnectionResetError):
        return _cut_off()
    if any(isinstance(each, ssl.SSLCertVerificationError) for each in (cause, *cause.args)):
        return UnreachableError(
            "The certificate of adventofcode.com could not be verified. Check this computer's clock and its trusted "
            "certificates. If a proxy signs with its own, name that in SSL_CERT_FILE."
        )
    if isinstance(cause, exceptions.SSLError):
        return UnreachableError("No secure connection to adventofcode.com. Check the network's proxy or login.")
    if "Tunnel connection failed: 407" in str(cause):
        return UnreachableError("The proxy wants a name and password (HTTP 407). Check those in https_proxy.")
    return UnreachableError("Cannot reach adventofcode.com. Check your network and any proxy.")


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
    _aocd_client()
    from aocd import utils

    real = utils.http
    vars(utils)["http"] = SimpleNamespace(get=lambda *args, **kwargs: settings)
    try:
        return utils.get_owner("")
    finally:
        utils.http = real


@cache
def _listed() -> dict[str, bool]:
    """Whether each puzzle of the table has an example."""
    _aocd_client()
    table = json.loads((resources.files("aocd_example_parser") / "examples.json").read_bytes())
    return {key: bool(places) for key, places in table.items()}


def listed_examples(puzzle: Puzzle, html: str) -> "list[Example] | None":
    """The examples of a past puzzle, as aocd-example-parser's table finds them on its page. None for any other."""
    if not (has_any := _listed().get(f"{puzzle.year}/{puzzle.day:02}")):
        return None if has_any is None else []
    from aocd.examples import Page
    from aocd.exceptions import ExampleParserError
    from aocd_example_parser import reference

    try:
        return list(reference(Page.from_raw(html), [])) or None  # the page may have changed since
    except (ExampleParserError, AttributeError):
        return None


def warm_up() -> None:
    """Do now what the first request and the first example would wait for."""
    _http()
    _listed()
