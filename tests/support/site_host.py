"""A plain web host for a built site, and where `.ci/run site` leaves its builds."""

import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
#: The site under test. Without one, the tests in this folder are left out, and Play's use the app.
SITE = Path(os.environ["SHUTBOX_SITE"]).resolve() if os.environ.get("SHUTBOX_SITE") else None
TOOLS = Path(os.environ.get("SHUTBOX_SITE_TOOLS") or ROOT / "target" / "site").resolve()
#: Another release: the same sources, built with the made-up language, a public address and that of an app.
NEXT_SITE = TOOLS / "next"
NEXT_URL = "https://example.org/site"
SUB_PATH = "/games/box"


class Host:
    """Serves `folder` under a sub-path on loopback, with no compression and no headers but the basic ones.

    `intercept(request)` sees each request first, and returns true if it has answered it. With `tls`, an
    `SSLContext`, it speaks HTTPS.
    """

    def __init__(self, folder, tls=None):
        self.folder = folder
        self._tls = tls
        self.intercept = lambda request: False
        self.requested = []
        self.port = 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), _Request)
        self._server.host = self
        if self._tls:
            self._server.socket = self._tls.wrap_socket(
                self._server.socket, True, do_handshake_on_connect=False
            )
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A browser hangs up whenever it leaves a page."""


class _Request(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        host.requested.append(self.path)
        # Two builds may be equally old to the second, and a test may go back to the older.
        del self.headers["If-Modified-Since"]
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
        elif not host.intercept(self):
            super().do_GET()

    def translate_path(self, path):
        self.directory = str(self.server.host.folder)
        return super().translate_path(path.removeprefix(SUB_PATH))

    def log_message(self, *_):
        pass
