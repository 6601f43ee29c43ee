"""Clients that stall, hang up or fail to connect."""

import asyncio
import json
import socket
import struct
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest
from websockets.sync.client import connect

from shutbox.app.server import streamlit_internals, system

PATIENCE = 60


@pytest.mark.posix
def test_a_full_table_that_drops_logs_nothing_and_a_stalled_download_holds_up_no_shutdown(own_server):
    own_server.start()
    fill_a_table_and_drop_it(own_server)
    largest = max(
        streamlit_internals.asset_names(), key=lambda name: len(streamlit_internals.read_asset(name))
    )
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.connect(("127.0.0.1", own_server.port))
        # Several requests, so that the answers cannot all fit in the system's buffers.
        client.sendall(f"GET /static/{largest} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() * 8)
        assert client.recv(12) == b"HTTP/1.1 200"
        own_server.stop()
    assert own_server.process.returncode == 0
    assert own_server.output().endswith("Press Ctrl-C to stop.\n")


def fill_a_table_and_drop_it(server):
    url = f"ws://127.0.0.1:{server.port}/_shutbox/table"
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(url, proxy=None, max_queue=None)) for _ in range(100)]
        clients[0].send("1 create " + json.dumps({"kind": "match", "name": "Host", "secret": "0" * 64}))
        code = json.loads(clients[0].recv(PATIENCE).removeprefix("1 "))["code"]
        for number, client in enumerate(clients):
            client.send(
                "2 enter " + json.dumps({"code": code, "name": f"P{number}", "secret": f"{number:064}"})
            )
            assert "Host" in client.recv(PATIENCE)
        for client in clients:  # With this option, closing resets the connection.
            client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        for client in clients:
            client.close_socket()


def test_windows_event_loop_goes_on_listening_after_a_failed_accept():
    """That loop runs anywhere, given a stand-in for the Windows API under it."""

    async def serve(loop, proactor):
        accepts = asyncio.Queue()
        pending = lambda *_: loop.create_future()  # noqa: E731
        proactor.accept = lambda _: (accepts.put_nowait(accepted := pending()), accepted)[1]
        proactor.recv_into = pending
        system.retry_failed_accepts(loop)
        protocol, (ours, theirs) = Mock(spec=asyncio.Protocol), socket.socketpair()
        with ours, theirs, socket.create_server(("127.0.0.1", 0)) as listener:
            server = await loop.create_server(lambda: protocol, sock=listener)
            (await accepts.get()).set_exception(OSError(22, "The network name is no longer available"))
            (await accepts.get()).set_result((ours, ("127.0.0.1", 1)))
            last = await accepts.get()
            assert listener.fileno() != -1
            protocol.connection_made.call_args.args[0].abort()
            server.close()
            await asyncio.sleep(0)
            assert last.cancelled()

    def run():
        proactor = Mock()
        with closing(BaseProactorEventLoop(proactor)) as loop:
            proactor.recv = lambda *_: loop.create_future()
            loop.run_until_complete(asyncio.wait_for(serve(loop, proactor), PATIENCE))

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        thread.submit(run).result()
