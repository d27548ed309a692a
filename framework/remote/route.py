"""How a request gets to the site: through which proxy, trusting which certificates, and under what name."""

import os
import ssl
import string
from base64 import b64encode
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import truststore
from urllib3 import PoolManager, ProxyManager

from .. import __version__

HOST = "adventofcode.com"


def proxy() -> str | None:
    """As the standard library chooses it. Where that finds none, `http_proxy` serves, as it does for aocd."""
    url = getproxies().get("https") or os.environ.get("http_proxy")
    return url if url and not proxy_bypass(HOST) else None


def user_agent() -> str:
    """aocd's own gives its author's address, and he does not answer for our requests."""
    words = os.fsencode(" ".join(os.environ.get("AOC_CONTACT", "").split()))
    contact = quote(words, safe=" " + "".join(set(string.punctuation) - set("()\\")))  # it must not end the comment
    comment = f" ({contact})" if contact else ""
    return f"aoc-framework/{__version__}{comment} advent-of-code-data/{version('advent-of-code-data')}"


def pool(proxy: str | None, agent: str, **options: Any) -> PoolManager:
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
