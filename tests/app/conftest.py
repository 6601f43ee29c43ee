"""Opens the board in fresh browsers, and fails a test whose page broke or called another host."""

from urllib.parse import urlsplit

import pytest


@pytest.fixture
def open_board(browser, server):
    """`open_board(save)` is the board in a new browser holding that save; `beside=` makes it a second tab."""
    from app.driver import DESKTOP, SAVE_KEY, Board

    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"contacted {request.url}")

    def open_board(save=None, *, beside=None, url=server.url, before=None, **options):
        if beside:
            context = beside.page.context
        else:
            stored = [{"name": SAVE_KEY, "value": save}] if save is not None else []
            state = {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]}
            options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
            context = browser.new_context(storage_state=state, **options)
            context.set_default_timeout(60_000)
            context.on("request", check_host)
            contexts.append(context)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(f"alert {dialog.message}"), dialog.dismiss()))
        page.goto(url)
        return Board(page).settle()

    yield open_board
    for context in contexts:
        context.close()
    assert faults == []
