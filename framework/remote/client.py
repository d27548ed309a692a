"""The one door to the site: the HTTP client of aocd, with our proxy, deadline and throttle, and no hidden retries."""

import json
import os
import ssl
import string
import time
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import Future
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from importlib import resources
from importlib.metadata import version
from threading import Thread
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import truststore
from urllib3 import BaseHTTPResponse, PoolManager, ProxyManager, Retry, exceptions
from urllib3.connection import HTTPConnection

from .. import __version__
from ..console import note
from ..errors import AocError
from ..files import NOTICEABLE, locked, read_json, replace_json, state_dir
from ..puzzle import Puzzle

if TYPE_CHECKING:
    from aocd.examples import Example
    from aocd.utils import HttpClient

HOST = "adventofcode.com"
SITE = f"https://{HOST}"
DEADLINE = 12.0  # seconds for a request and its retry
RETRY_PAUSE = 0.5
MOST_LEAD = 900  # seconds, beyond which the header is likelier to be wrong than our clock
_lead: tuple[float, float] | None = None  # the least and the most that we may be ahead
BURST = 4
INTERVAL = 3.0


def proxy() -> str | None:
    """As the standard library chooses it. Where that finds none, `http_proxy` serves, as it does for aocd."""
    url = getproxies().get("https") or os.environ.get("http_proxy")
    return url if url and not proxy_bypass(HOST) else None


def _user_agent() -> str:
    """aocd's own gives its author's address, and he does not answer for our requests."""
    words = os.fsencode(" ".join(os.environ.get("AOC_CONTACT", "").split()))
    contact = quote(words, safe=" " + "".join(set(string.punctuation) - set("()\\")))  # it must not end the comment
    comment = f" ({contact})" if contact else ""
    return f"aoc-framework/{__version__}{comment} advent-of-code-data/{version('advent-of-code-data')}"


def _new_pool(proxy: str | None, agent: str, **options: Any) -> PoolManager:
    options |= {"headers": {"User-Agent": agent}, "ssl_context": _trust()}
    if proxy is None:
        return PoolManager(**options)
    scheme, _, address = (proxy if "://" in proxy else f"http://{proxy}").partition("://")
    login, _, host = address.rpartition("@")
    headers = {"Proxy-Authorization": f"Basic {b64encode(unquote_to_bytes(login)).decode()}"} if ":" in login else {}
    return ProxyManager(f"{scheme}://{host}", proxy_headers=headers, proxy_ssl_context=_trust(), **options)


def _trust() -> ssl.SSLContext | None:
    """The system's certificates, unless the user names others, which truststore would heed only on Linux."""
    named = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    return None if named else truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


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
        return _new_pool(proxy, agent, retries=retries, timeout=DEADLINE, socket_options=at_once)
    except (exceptions.HTTPError, ValueError):
        raise UnreachableError("The proxy in https_proxy or http_proxy must be an http:// or https:// URL.") from None


def _http() -> "HttpClient":
    http = _aocd_client()
    http.pool_manager = _pool(proxy(), _user_agent())
    return http


def hang_up() -> None:
    """Before a long wait: a router may forget an idle connection, and the next request would stall on it."""
    _aocd_client().pool_manager.clear()


def get(path: str, token: str | None, *, retry: bool = True) -> BaseHTTPResponse:
    """Any whole reply but a busy site's. A reply that is cut off or a bad gateway's is asked for once more."""
    http = _http()
    _take_turn()
    end = time.monotonic() + DEADLINE
    try:
        response = _before(end, lambda: http.get(SITE + path, token, redirect=False))
        if response.status not in (502, 503, 504) or "Retry-After" in response.headers:
            return _unless_busy(response)
        failure: SiteError = _busy(response)
    except BadReplyError as error:
        failure = error
    if not retry or time.monotonic() + RETRY_PAUSE + 2 * INTERVAL > end:
        raise failure
    time.sleep(RETRY_PAUSE)
    _take_turn()
    return _unless_busy(_before(end, lambda: http.get(SITE + path, token, redirect=False)))


def prepare_post(path: str, token: str, fields: dict[str, str]) -> Callable[[], BaseHTTPResponse]:
    """Does all the waiting. The function that it returns sends at once, and never twice, whatever happens."""
    http = _http()
    _take_turn(cache(lambda: note("Waiting a few seconds to send, at the pace that the site asks for.")))
    return lambda: _unless_busy(_before(time.monotonic() + DEADLINE, lambda: http.post(SITE + path, token, fields)))


def _before(end: float, request: Callable[[], BaseHTTPResponse]) -> BaseHTTPResponse:
    """A socket's timeout bounds neither a name look-up nor a reply that trickles, so wait on a thread instead."""
    outcome: Future[BaseHTTPResponse] = Future()

    def send() -> None:
        try:
            asked, response = time.time(), request()
            _note_site_time(response.headers.get("Date"), asked)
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


def _note_site_time(date: str | None, asked: float) -> None:
    """The site wrote this Date after we `asked`, and left the fraction of a second out."""
    global _lead
    try:
        said = mktime_tz(fields) if (fields := parsedate_tz(date or "")) else 0
    except (ValueError, OverflowError):
        said = 0
    _lead = (asked - said - 1, time.time() - said) if abs(asked - said) < MOST_LEAD else None


def clock_lead(surely_fast: bool = False) -> float:
    """A wait that is long enough. It is 0 for a clock that may be right, which the header would make a second late."""
    least, most = _lead or (0, 0)
    return max(most, 0) if surely_fast or least > 0 else 0


def _debt() -> float:
    """Seconds until the whole burst is back. Bounded, so that a clock set backwards cannot stall us."""
    paid_off = read_json(state_dir() / "throttle.json")
    return min(max(paid_off - time.time(), 0), BURST * INTERVAL) if isinstance(paid_off, int | float) else 0


def throttle_delay(requests: int) -> float:
    """How long until the last of so many requests may be sent."""
    return max(_debt() + (requests - BURST) * INTERVAL, 0)


def _take_turn(on_wait: Callable[[], None] = lambda: None) -> None:
    """Sleeping under the lock means that a killed process leaves no reservation behind."""
    with locked("throttle", on_wait):
        if throttle_delay(1) > NOTICEABLE:
            on_wait()
        debt, start = _debt(), time.time()
        time.sleep(throttle_delay(1))
        replace_json(state_dir() / "throttle.json", start + debt + INTERVAL)
