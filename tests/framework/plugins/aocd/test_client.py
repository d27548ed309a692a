"""Proxies, certificates and the User-Agent. No name is looked up, and no connection leaves loopback."""

import socket
from base64 import b64encode

import pytest
import trustme

from framework import __version__

LOOPBACK = """
import socket
real = socket.getaddrinfo
def getaddrinfo(host, port, *args, **options):
    assert host in ("adventofcode.com", "127.0.0.1"), host
    return real("127.0.0.1", {port} if host == "adventofcode.com" else port, *args, **options)
socket.getaddrinfo = getaddrinfo
"""


@pytest.fixture
def fetch(aoc, site):
    aoc.log_in()
    aoc.write(aoc.packages / "sitecustomize.py", LOOPBACK.format(port=site.server_port))
    del aoc.env["http_proxy"], aoc.env["https_proxy"]
    with socket.socket() as dead:  # bound, so that the port is nobody else's, but not listening
        dead.bind(("127.0.0.1", 0))
        places = {"good": f"127.0.0.1:{site.server_port}", "dead": f"127.0.0.1:{dead.getsockname()[1]}"}
        yield lambda **env: aoc("fetch 2019 1", **{name: value.format(**places) for name, value in env.items()})


@pytest.mark.parametrize(
    "env",
    [
        {"HTTPS_PROXY": "http://{good}", "http_proxy": "http://{dead}", "no_proxy": "example.com"},
        {"https_proxy": "{good}", "HTTPS_PROXY": "http://{dead}", "http_proxy": "socks5://{dead}"},
        {"http_proxy": "http://{good}"},
    ],
)
def test_the_proxy_is_used(fetch, site, env):
    assert (fetch(**env).code, site.tunnels) == (0, [None])


@pytest.mark.parametrize("env", [{"no_proxy": "example.com, .adventofcode.com"}, {"NO_PROXY": "*"}])
def test_no_proxy(fetch, site, env):
    assert (fetch(https_proxy="http://{good}", **env).code, site.tunnels, len(site.requests)) == (0, [], 2)


def test_the_proxys_password_is_sent_and_never_shown(fetch, site):
    site.proxy_login = "Basic " + b64encode("elf:s@cré/t".encode()).decode()
    for url, message in [("http://elf:hunter2@{good}", "407"), ("socks5://elf:hunter2@{good}", "http:// or")]:
        done = fetch(https_proxy=url)
        assert done.code == 1 and message in done.err and "hunter2" not in done.text
    assert fetch(https_proxy="http://elf:s%40cr%C3%A9%2Ft@{good}").code == 0


@pytest.mark.parametrize(("proxy", "named"), [("http://{good}", True), ("", False)])
def test_an_unknown_certificate_is_named(aoc, fetch, site, proxy, named):
    del aoc.env["SSL_CERT_FILE"]
    other = aoc.write("other.pem", trustme.CA().cert_pem.bytes())
    done = fetch(https_proxy=proxy, **({"SSL_CERT_FILE": str(other)} if named else {}))
    assert (
        done.code == 1
        and "certificate verify failed" in done.err
        and "SSL_CERT_FILE" in done.err
        and site.requests == []
    )


@pytest.mark.skipif("sys.platform != 'linux'", reason="only there is the system's store a file")
def test_a_python_with_no_certificates_uses_the_systems(aoc, fetch):
    bare = f"""
import ssl, truststore._openssl
ssl.get_default_verify_paths = lambda: ssl.DefaultVerifyPaths(*[None] * 6)
truststore._openssl._CA_FILE_CANDIDATES[:] = [{aoc.env.pop("SSL_CERT_FILE")!r}]
"""
    path = aoc.packages / "sitecustomize.py"
    path.write_text(path.read_text() + bare)
    done = fetch(https_proxy="http://{good}")
    assert done.code == 0 and "(1 fetched)" in done.out


@pytest.mark.parametrize(
    ("maintainers", "contact", "comment"),
    [
        ("", "", ""),
        ("", "雪)\r\nCookie: x\x1b", " (%E9%9B%AA%29 Cookie: x%1B)"),
        ("a@example.org, B <b@example.org>", "elf@example.com", " (a@example.org; b@example.org; elf@example.com)"),
    ],
)
def test_the_user_agent_names_us_our_maintainers_and_the_users_contact(aoc, fetch, site, maintainers, contact, comment):
    field = f"Maintainer-email: {maintainers}\n" if maintainers else ""
    aoc.write(aoc.packages / "aoc_framework-1.dist-info/METADATA", f"Name: aoc-framework\nVersion: 1\n{field}")
    assert fetch(https_proxy="http://{good}", AOC_CONTACT=contact).code == 0
    [agent] = site.agents
    assert agent.rpartition("/")[0] == f"aoc-framework/{__version__}{comment} advent-of-code-data"
