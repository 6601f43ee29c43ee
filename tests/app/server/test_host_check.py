"""The names to which the server answers."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from starlette.responses import PlainTextResponse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from shutbox.app.server import host_check
from shutbox.app.server.options import Options

PAGES = ["", "odds", "odds/", "manifest.webmanifest", "_shutbox/files/1/board/dom.js", "_stcore/health"]
SOCKETS = ["_stcore/stream", "_shutbox/table", "_shutbox/channel"]


def answer(server, host, path):
    """The status and text from a test's own server, when it is called by another name."""
    if path in PAGES:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("GET", f"/{path}", headers={"Host": host})
            response = connection.getresponse()
            return response.status, response.read().decode()
    connection = socket.create_connection(("127.0.0.1", server.port))
    try:
        with connect(f"ws://{host}/{path}", sock=connection, origin=f"http://{host}", open_timeout=60):
            return 101, ""
    except InvalidStatus as refusal:
        return refusal.response.status_code, refusal.response.body.decode()


@pytest.mark.smoke
def test_every_route_refuses_a_strange_name_and_says_what_to_do(server):
    logged = server.output()
    for path in PAGES + SOCKETS:
        assert answer(server, f"localhost:{server.port}", path)[0] < 400
        status, text = answer(server, f"example.org:{server.port}", path)
        assert status == 403
        assert "--public-url" in text
    assert server.output() == logged


@pytest.mark.smoke
@pytest.mark.parametrize(
    "setting",
    [{"SHUTBOX_PUBLIC_URL": "https://box.example.org"}, {"STREAMLIT_SERVER_ALLOWED_HOSTS": "*.example.org"}],
    ids=["public address", "allowed hosts"],
)
def test_every_route_takes_the_name_that_it_is_given(own_server, setting):
    own_server.environment |= setting
    own_server.start()
    for path in PAGES + SOCKETS:
        assert answer(own_server, "box.example.org:8450", path)[0] < 400
        assert answer(own_server, "example.com", path)[0] == 403


@pytest.mark.parametrize(
    ("bound_to", "reached_at", "public", "listed", "allowed", "refused"),
    [
        (
            *("127.0.0.1", "127.0.0.1", None, []),
            ["localhost", "LOCALHOST.:80", "box.localhost", "127.0.0.2:8450", "[::1]:8450"],
            ["example.org", "localhost.example.org", "127.0.0.1.example.org", "0.0.0.0", "", "[", "a..b"],
        ),
        ("::1", "::1", "https://Würfel.example/box", [], ["xn--wrfel-kva.example", "[::1]"], ["example"]),
        ("laptop", "127.0.1.1", None, [], ["laptop:8450", "localhost"], ["example.org"]),
        ("192.0.2.7", "192.0.2.7", None, [], ["pi.local"], []),
        ("0.0.0.0", "127.0.0.1", "https://example.org", [], ["pi.local"], []),
        ("0.0.0.0", "192.0.2.7", None, ["*.Example.org"], ["a.b.example.org"], ["example.org", "localhost"]),
        ("127.0.0.1", "127.0.0.1", None, ["*"], ["example.org"], []),
    ],
)
def test_which_names_are_allowed(monkeypatch, bound_to, reached_at, public, listed, allowed, refused):
    config = {"server.address": bound_to, "server.allowedHosts": listed}
    monkeypatch.setattr(host_check.st, "get_option", config.get)
    check = host_check.HostCheck(PlainTextResponse("ok"), Options(public_url=public))

    async def status(host):
        sent = asyncio.Queue()
        scope = {"type": "http", "server": (reached_at, 8450), "headers": [(b"host", host.encode())]}
        await check(scope, None, sent.put)
        return sent.get_nowait()["status"]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        statuses = {host: thread.submit(asyncio.run, status(host)).result() for host in allowed + refused}
    assert statuses == dict.fromkeys(allowed, 200) | dict.fromkeys(refused, 403)
