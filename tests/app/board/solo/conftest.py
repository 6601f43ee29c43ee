"""Opens the board in a browser, and fails a test whose page broke or called another host.

The board is the app's or, if `SHUTBOX_SITE` names a built one, the static site's.
"""

from urllib.parse import urlsplit

import pytest
from support.site_host import SITE, Host

from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox.app.server.files import own_url

# Starting Streamlit's frame costs a browser several times as much as a whole game. So most tests start the
# board as the app's loader would, with the same files and channel, on a blank page of the same server.
BLANK_PAGE = "/_stcore/health"
START_THE_BOARD = f"""addEventListener("DOMContentLoaded", async () => {{
    if (location.pathname !== "{BLANK_PAGE}" || location.search) return;
    document.body.innerHTML = "<div style='max-width: 780px; margin: auto; padding-top: 52px'></div>";
    const shadow = document.body.firstChild.attachShadow({{mode: "open"}});
    shadow.innerHTML = "<link rel=stylesheet href='/{own_url("board/board.css")}'><div class=board></div>";
    const styled = new Promise(loaded => shadow.firstChild.onload = loaded);
    const [page] = await Promise.all([import("/{own_url("board/solo/main.js")}"), styled]);
    const data = {{save: {SAVE_LIMIT}, file: {FILE_LIMIT}}};
    page.default(shadow.lastChild, {{data, signal: new AbortController().signal}});
}})"""


KEEP_ONLY = """([key, save]) => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    if (save !== null) localStorage[key] = save;
}"""


def new_context(browser, **options):
    from support.board import DESKTOP

    usual = {"viewport": DESKTOP, "reduced_motion": "reduce", "service_workers": "block" if SITE else "allow"}
    context = browser.new_context(**usual | options)
    context.set_default_timeout(60_000)
    context.add_init_script(START_THE_BOARD)
    return context


@pytest.fixture(scope="session")
def play_url(request):
    if SITE:
        with Host(SITE) as host:
            yield host.url
    else:
        yield request.getfixturevalue("server").url


@pytest.fixture(scope="session")
def common_tab(browser):
    """A new window is costly too, so tests that need nothing special take turns in this one."""
    context = new_context(browser)
    yield context.new_page()
    context.close()


@pytest.fixture
def open_board(browser, play_url, common_tab):
    """`open_board(save)` is the board in a browser that holds only that save.

    `framed=True` opens the real Play page, with Streamlit around it. `before=` is a script to run first,
    `beside=` makes it a second tab, and `alone=True` or any option of a context gives it a new window.
    """
    from support.board import DESKTOP, SAVE_KEY, Board

    faults, pages = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"contacted {request.url}")

    listeners = {
        "request": check_host,
        "pageerror": lambda error: faults.append(error.stack),
        "dialog": lambda dialog: (faults.append(f"alert {dialog.message}"), dialog.dismiss()),
    }

    def open_board(
        save=None, *, url=play_url, framed=False, before=None, beside=None, alone=False, **options
    ):
        if beside:
            page = beside.page.context.new_page()
        elif alone or before or pages or options.keys() - {"viewport"}:
            page = new_context(browser, **options).new_page()
        else:
            page = common_tab
            page.set_viewport_size(options.get("viewport", DESKTOP))
        pages.append(page)
        if not beside:
            page.goto(f"{url}{BLANK_PAGE}?empty")
            page.evaluate(KEEP_ONLY, [SAVE_KEY, save])
        if before:
            page.add_init_script(before)
        for event, listener in listeners.items():
            page.on(event, listener)
        page.goto(url if framed or SITE else url + BLANK_PAGE)
        return Board(page).settle()

    yield open_board
    for page in pages:
        if page is common_tab:
            for event, listener in listeners.items():
                page.remove_listener(event, listener)
            page.goto(f"{play_url}{BLANK_PAGE}?empty")
        else:
            (page if page.context is common_tab.context else page.context).close()
    assert faults == []
