"""Browsers for the Together page."""

from contextlib import ExitStack

import pytest
from support.club import SocketClient
from support.devices import PHONE, PLAIN, Device
from websockets.sync.client import connect


@pytest.fixture
def device(browser):
    contexts, faults = [], []

    def device(url, viewport=PHONE):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce"))
        contexts[-1].set_default_timeout(60_000)
        contexts[-1].add_init_script(PLAIN)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        return Device(page)

    yield device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def guest(server):
    """Joins someone who needs no browser to the table on a device's screen."""
    with ExitStack() as sockets:

        def guest(device, name, secret=None):
            url = f"ws://127.0.0.1:{server.port}/_shutbox/table"
            client = SocketClient(
                sockets.enter_context(connect(url, proxy=None, max_queue=None)), device.table["code"]
            )
            client.secret = secret or client.secret
            client.enter(name)
            return client

        yield guest
