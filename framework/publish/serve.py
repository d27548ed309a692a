"""Preview a site, on loopback only."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..errors import AocError
from ..report.terminal import say


class _Handler(SimpleHTTPRequestHandler):
    # Browsers insist on these, and a system's own table may lack them.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth the user's attention."""


def serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise AocError(f"Cannot serve on port {port}: {error}. Choose another with --port.") from None
    with server:
        say(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl-C.")
        server.serve_forever()
