"""Needs Chromium on PATH, and `npm install --prefix tests/browser` for Pyodide."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.reader import PYODIDE

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium and PYODIDE.is_dir(), __doc__
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def visit(aoc, browser):
    """Build the user's site, serve it under a sub-path, and open a page of it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=aoc.folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    context, errors = browser.new_context(), []

    def open_page(path, pyodide=PYODIDE):
        assert aoc("site sub/path", *["--pyodide", pyodide] * bool(pyodide)).code == 0
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://127.0.0.1:{server.server_port}/sub/path/{path}")
        return page

    yield open_page
    context.close()
    server.shutdown()
    server.server_close()
    assert errors == []
