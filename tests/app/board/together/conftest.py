"""Browsers for the Together page."""

import pytest
from support.devices import PHONE, PLAIN, Device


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
