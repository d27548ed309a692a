"""Make every request to the site, through aocd's HTTP client with our own proxy, deadline, retry and throttle."""

import json
import os
import ssl
import string
import time
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import Future
from email.utils import getaddresses, parsedate_to_datetime
from functools import cache, partial
from importlib import resources
from importlib.metadata import PackageNotFoundError, metadata, version
from threading import Thread
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import truststore
from urllib3 import BaseHTTPResponse, PoolManager, ProxyManager, Retry, exceptions
from urllib3.connection import HTTPConnection

from ... import __version__
from ...console import note
from ...errors import AocError
from ...files import NOTICEABLE, locked, read_json, replace_json, state_dir
from ...puzzle import Puzzle

if TYPE_CHECKING:
    from aocd.examples import Example
    from aocd.utils import HttpClient

HOST = "adventofcode.com"
SITE = f"https://{HOST}"
DEADLINE = 12.0  # seconds for a request and its retry
RETRY_PAUSE = 0.5
BURST = 4  # requests that the throttle lets through with no wait
INTERVAL = 3.0  # seconds between requests after a burst
MAX_CLOCK_LEAD = 900  # seconds, beyond which the Date header is likelier to be wrong than our clock
CUT_OFF = "The reply from adventofcode.com was cut off, so nothing was stored. Try again."
NETWORK_ADVICE = "Check your network. A proxy is named by https_proxy, and its own certificate by SSL_CERT_FILE."

_lead_bounds: tuple[float, float] | None = None  # the least and the most seconds that our clock may be ahead


class SiteError(AocError):
    """The site gave us nothing useful, and another request now would fare no better."""


class UnreachableError(SiteError):
    """No request reached the site."""


class TransientError(SiteError):
    """The reply was cut off or a gateway failed, so a second try may succeed."""


def get(path: str, token: str | None, *, retry: bool = True) -> BaseHTTPResponse:
    """Return the site's reply, or raise SiteError. Retry once if the reply is cut off or a gateway fails."""
    request = partial(_http().get, SITE + path, token, redirect=False)
    _throttle()
    end = time.monotonic() + DEADLINE
    try:
        return _send_by(end, request)
    except TransientError:
        if not retry or time.monotonic() + RETRY_PAUSE + 2 * INTERVAL > end:
            raise
    time.sleep(RETRY_PAUSE)
    _throttle()
    return _send_by(end, request)


def prepare_post(path: str, token: str, fields: dict[str, str]) -> Callable[[], BaseHTTPResponse]:
    """Wait for the throttle, and return a function that posts at once. That function never retries."""
    request = partial(_http().post, SITE + path, token, fields)
    _throttle()
    return lambda: _send_by(time.monotonic() + DEADLINE, request)


def body(response: BaseHTTPResponse, ending: str) -> str:
    """Return the text of a 200 reply. A reply that does not state its length is whole only if it has this `ending`."""
    if response.status != 200:
        raise SiteError(f"adventofcode.com gave an unexpected reply (HTTP {response.status}). Try again later.")
    try:
        text = response.data.decode()
    except UnicodeDecodeError:
        raise SiteError("The reply from adventofcode.com was not text, so nothing was stored. Try again.") from None
    framed = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
    if text and not framed and not text.endswith((ending, ending + "\n")):
        raise TransientError(CUT_OFF)
    return text


def warm_up() -> None:
    """Load now what the first request and the first example would wait for."""
    _http()
    _example_table()


def hang_up() -> None:
    """Close the connections before a long wait. A router may forget an idle one, which stalls the next request."""
    _aocd_client().pool_manager.clear()


def _send_by(end: float, request: Callable[[], BaseHTTPResponse]) -> BaseHTTPResponse:
    """Return the request's reply, or raise SiteError if it fails or the monotonic clock reaches `end`.

    The request runs in a thread, as a socket's timeout bounds neither a DNS look-up nor a reply that trickles.
    """
    outcome: Future[BaseHTTPResponse] = Future()

    def send() -> None:
        try:
            asked = time.time()
            response = request()
            _measure_clock_lead(response.headers.get("Date"), asked)
            outcome.set_result(response)
        except Exception as error:
            outcome.set_exception(error)

    thread = Thread(target=send, daemon=True)
    thread.start()
    thread.join(end - time.monotonic())
    try:
        return _unless_busy(outcome.result(timeout=0))
    except (TimeoutError, exceptions.ReadTimeoutError):
        raise SiteError(f"adventofcode.com stalled: no full reply in {DEADLINE:.0f} s. Try again soon.") from None
    except (exceptions.ProtocolError, exceptions.DecodeError):
        raise TransientError(CUT_OFF) from None
    except (exceptions.HTTPError, OSError) as error:
        cause = getattr(error, "original_error", error)  # urllib3 wraps it, to blame a proxy
        if isinstance(cause, ConnectionResetError):
            raise TransientError(CUT_OFF) from None
        raise UnreachableError(f"Cannot reach adventofcode.com: {cause.__cause__ or cause}. {NETWORK_ADVICE}") from None


def _unless_busy(response: BaseHTTPResponse) -> BaseHTTPResponse:
    if response.status < 500 and response.status != 429:
        return response
    message = f"adventofcode.com is busy (HTTP {response.status}). Try again in a minute."
    if response.status == 500:
        message += " If this lasts, the token may be malformed: run `aoc login`."
    if response.status in (502, 503, 504) and "Retry-After" not in response.headers:
        raise TransientError(message)
    raise SiteError(message)


def throttle_delay(requests: int) -> float:
    """Return the seconds until the last of so many requests may be sent."""
    return max(_throttle_debt() + (requests - BURST) * INTERVAL, 0)


def _throttle() -> None:
    """Wait until a request may be sent. Sleep under the lock, so that a killed process leaves no reservation."""
    with locked("throttle", _mention_throttle):
        if throttle_delay(1) > NOTICEABLE:
            _mention_throttle()
        debt, start = _throttle_debt(), time.time()
        time.sleep(throttle_delay(1))
        replace_json(state_dir() / "throttle.json", start + debt + INTERVAL)


@cache  # so that it is said once
def _mention_throttle() -> None:
    note(f"Waiting, as aoc spaces out its requests to one in {INTERVAL:.0f} s.")


def _throttle_debt() -> float:
    """Return the seconds until a whole burst is allowed again, capped in case the clock has been set back."""
    paid_off = read_json(state_dir() / "throttle.json")
    if not isinstance(paid_off, int | float):
        return 0
    return min(max(paid_off - time.time(), 0), BURST * INTERVAL)


def clock_lead(surely_fast: bool = False) -> float:
    """Return the most seconds that our clock may be ahead of the site's.

    Return 0 for a clock that may be right, since the header's rounding would make it up to a second late.
    """
    least, most = _lead_bounds or (0, 0)
    return max(most, 0) if surely_fast or least > 0 else 0


def _measure_clock_lead(date: str | None, asked: float) -> None:
    """Compare our clock with a Date header, which the site wrote after we `asked` and cut to whole seconds."""
    global _lead_bounds
    try:
        site_time = parsedate_to_datetime(date or "").timestamp()
    except (ValueError, OverflowError):
        site_time = 0
    _lead_bounds = (asked - site_time - 1, time.time() - site_time) if abs(asked - site_time) < MAX_CLOCK_LEAD else None


def _http() -> "HttpClient":
    http = _aocd_client()
    http.pool_manager = _pool(_proxy(), _user_agent())
    return http


@cache
def _aocd_client() -> "HttpClient":
    """Import aocd, and return an HTTP client of our own. Call this before any other import of aocd.

    aocd reads the proxy variables itself, and fails on a bad value that we may not need. So they are hidden from it.
    On Windows it starts cmd.exe for its colours, which complains in a UNC folder. So it gets no `os.system`.
    """
    hidden = {name: os.environ.pop(name) for name in ("http_proxy", "https_proxy") if name in os.environ}
    system, os.system = os.system, lambda command: 0
    try:
        from aocd.utils import HttpClient

        http = HttpClient()  # not aocd's shared one, which the program around us may use
    finally:
        os.environ.update(hidden)
        os.system = system
    # Turn aocd's throttle off, as ours covers every process.
    http._limiter = lambda: None  # type: ignore[method-assign]
    return http


@cache
def _pool(proxy: str | None, agent: str) -> PoolManager:
    options: dict[str, Any] = {
        "headers": {"User-Agent": agent},
        "ssl_context": _ssl_context(),
        "retries": Retry(total=False, redirect=False),
        "timeout": DEADLINE,
        "socket_options": HTTPConnection.default_socket_options,  # or a POST through a proxy waits 40 ms for an ACK
    }
    if proxy is None:
        return PoolManager(**options)
    url = proxy if "://" in proxy else f"http://{proxy}"
    scheme, _, address = url.partition("://")
    login, _, host = address.rpartition("@")
    headers = {}
    if ":" in login:
        headers["Proxy-Authorization"] = f"Basic {b64encode(unquote_to_bytes(login)).decode()}"
    try:
        return ProxyManager(f"{scheme}://{host}", proxy_headers=headers, proxy_ssl_context=_ssl_context(), **options)
    except (exceptions.HTTPError, ValueError):
        raise UnreachableError("https_proxy or http_proxy must be an http:// or https:// URL.") from None


def _proxy() -> str | None:
    """Return the proxy's URL as the standard library chooses it, or else `http_proxy`, as aocd does."""
    url = getproxies().get("https") or os.environ.get("http_proxy")
    return url if url and not proxy_bypass(HOST) else None


def _user_agent() -> str:
    """Return our User-Agent. aocd's own gives the address of its author, who does not answer for our requests."""
    contacts = [*_maintainers(), " ".join(os.environ.get("AOC_CONTACT", "").split())]
    words = os.fsencode("; ".join(filter(None, contacts)))
    punctuation = set(string.punctuation) - set("()\\")  # these three could end the header's comment
    contact = quote(words, safe=" " + "".join(punctuation))
    comment = f" ({contact})" if contact else ""
    return f"aoc-framework/{__version__}{comment} advent-of-code-data/{version('advent-of-code-data')}"


@cache
def _maintainers() -> list[str]:
    """Return the email addresses under `maintainers` in pyproject.toml, from the installed package's metadata."""
    try:
        fields = metadata("aoc-framework").get_all("Maintainer-email") or []
    except PackageNotFoundError:  # a copy that runs without being installed
        return []
    return [address for _, address in getaddresses(fields)]


def _ssl_context() -> ssl.SSLContext | None:
    """Return a context that trusts the system's certificates, or None if the user names other certificates.

    truststore would heed the user's choice only on Linux.
    """
    named = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
    return None if named else truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def owner(settings: BaseHTTPResponse) -> str:
    """Return aocd's name for the account whose settings page this is.

    aocd's client is patched to return this page, because aocd would log the token if a request of its own failed.
    """
    _aocd_client()
    from aocd import utils

    real = utils.http
    utils.http = SimpleNamespace(get=lambda *args, **kwargs: settings)  # type: ignore[assignment]
    try:
        return utils.get_owner("")
    finally:
        utils.http = real


def listed_examples(puzzle: Puzzle, html: str) -> "list[Example] | None":
    """Return the examples that aocd-example-parser's table finds on the page, or None if the table cannot tell."""
    places = _example_table().get(f"{puzzle.year}/{puzzle.day:02}")
    if not places:
        return None if places is None else []
    from aocd.examples import Page
    from aocd.exceptions import ExampleParserError
    from aocd_example_parser import reference

    try:
        return list(reference(Page.from_raw(html), [])) or None  # the page may have changed since
    except (ExampleParserError, AttributeError):
        return None


@cache
def _example_table() -> Any:
    """Return aocd-example-parser's table, which has the places of each past puzzle's examples."""
    _aocd_client()
    return json.loads((resources.files("aocd_example_parser") / "examples.json").read_bytes())
