"""Opens the board in fresh browsers, and fails a test whose page broke or called another host."""

from urllib.parse import urlsplit

import pytest

from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox.app.server.files import own_url

# Starting Streamlit's frame costs a browser several times as much as a whole game. So most tests start the
# board as the app's loader would, with the same files and channel, on a blank page of the same server.
BLANK_PAGE = "/_stcore/health"
START_THE_BOARD = f"""addEventListener("DOMContentLoaded", async () => {{
    if (location.pathname !== "{BLANK_PAGE}") return;
    document.body.innerHTML = "<div style='max-width: 780px; margin: auto; padding-top: 52px'></div>";
    const shadow = document.body.firstChild.attachShadow({{mode: "open"}});
    shadow.innerHTML = "<link rel=stylesheet href='/{own_url("board/board.css")}'><div class=board></div>";
    const styled = new Promise(loaded => shadow.firstChild.onload = loaded);
    const [page] = await Promise.all([import("/{own_url("board/solo/main.js")}"), styled]);
    const data = {{save: {SAVE_LIMIT}, file: {FILE_LIMIT}}};
    page.default(shadow.lastChild, {{data, signal: new AbortController().signal}});
}})"""


@pytest.fixture
def open_board(browser, server):
    """`open_board(save)` is the board in a new browser holding that save.

    `framed=True` opens the real Play page, with Streamlit around it. `beside=` makes it a second tab.
    """
    from app.driver import DESKTOP, SAVE_KEY, Board

    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"contacted {request.url}")

    def open_board(save=None, *, beside=None, url=server.url, before=None, framed=False, **options):
        if beside:
            context = beside.page.context
        else:
            stored = [{"name": SAVE_KEY, "value": save}] if save is not None else []
            state = {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]}
            options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
            context = browser.new_context(storage_state=state, **options)
            context.set_default_timeout(60_000)
            context.on("request", check_host)
            context.add_init_script(START_THE_BOARD)
            contexts.append(context)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(f"alert {dialog.message}"), dialog.dismiss()))
        page.goto(url if framed else url + BLANK_PAGE)
        return Board(page).settle()

    yield open_board
    for context in contexts:
        context.close()
    assert faults == []
