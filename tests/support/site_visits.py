"""Steps and texts that the site's tests share."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect
from support.board import SAVE_KEY, Board

#: Something that each page beside Play shows once it has had its answer.
READY = {
    "adviser": ".answer h2",
    "practice": ".quiz h2",
    "lab": ".lab .tally strong",
    "rules": ".strategy table",
}
IS_STORED = "navigator.serviceWorker.controller?.state === 'activated'"
#: Resolves to how the download of the release that the host has now has ended.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((changed) => worker.onstatechange = changed);
    return worker?.state ?? "redundant";
}"""


def shown_release(page):
    return page.locator("script[type=module]").get_attribute("src").split("/")[2]


def release_of(folder):
    (release,) = (folder / "files").iterdir()
    return release.name


def open_play(page, host, save=None):
    if save is not None:
        page.goto(f"{host.url}/no-such-page")
        page.evaluate("([key, save]) => { localStorage[key] = save }", [SAVE_KEY, save])
    page.goto(f"{host.url}/")
    return Board(page).settle()


def expect_page(page, path):
    expect(page.locator(READY[path]).first).to_be_visible()


def alert(page):
    return page.locator("#status").get_by_role("alert")


@contextmanager
def holding_back(host, ending):
    """Within the block, requests whose address ends so get no answer."""
    released = threading.Event()
    host.intercept = lambda request: request.path.endswith(ending) and not released.wait()
    try:
        yield
    finally:
        released.set()


def break_off(ending):
    """For `Host.intercept`: a download that stops after its first bytes."""

    def intercept(request):
        if not request.path.endswith(ending):
            return False
        with request.send_head() as file:
            request.wfile.write(file.read(1000))
        return True

    return intercept
