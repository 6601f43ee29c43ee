"""Playing with no network, and moving from one release to the next."""

import pytest
from playwright.sync_api import expect
from support.saves import Visitor, new_save
from support.site_host import NEXT_SITE, SITE, SUB_PATH
from support.site_visits import (
    IS_STORED,
    READY,
    UPDATE,
    break_off,
    expect_page,
    open_play,
    release_of,
    shown_release,
)

WAIT_FOR_FILES = """async ([name, count]) => {
    for (let tries = 0; tries < 600; tries++) {
        if (await caches.has(name) && (await (await caches.open(name)).keys()).length === count) return true;
        await new Promise((later) => setTimeout(later, 100));
    }
}"""
#: Announcements come and go, so they are collected.
COLLECT_ANNOUNCEMENTS = """window.announced = [];
new MutationObserver((changes) => changes.forEach(({target, addedNodes}) => {
    if (target.parentNode?.id === "status" && target.ariaLive)
        for (const one of addedNodes) announced.push(one.textContent);
})).observe(document, {subtree: true, childList: true})"""
#: Notes each worker's address where it outlasts a reload.
COLLECT_WORKERS = """window.Worker = class extends Worker {
    constructor(url, options) {
        super(url, options);
        sessionStorage.workers = `${sessionStorage.workers ?? ""} ${url}`;
    }
}"""


def stored_play(page, host):
    board = open_play(page, host, new_save(roll=(4, 5), speed="instant"))
    page.wait_for_function(IS_STORED)
    return board


def stored_releases(page):
    return [name.split()[-1] for name in page.evaluate("caches.keys()") if name.startswith("shutbox ")]


def test_after_one_visit_every_page_opens_and_a_game_is_finished_with_the_host_stopped(page, host):
    page.add_init_script(COLLECT_ANNOUNCEMENTS)
    board = stored_play(page, host)
    page.wait_for_function("announced.length")
    assert page.evaluate("announced") == ["Ready to play with no network."]
    devtools = page.context.new_cdp_session(page)
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [one for one in problems if one["errorId"] != "in-incognito"] == []
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == f"{host.url}/"
    devtools.send("Network.clearBrowserCache")
    host.stop()

    for path in READY:
        page.goto(f"{host.url}/{path}?tiles=7")
        expect_page(page, path)
        expect(page.locator(".rules-fold > summary")).to_contain_text("7")
    page.goto(f"{host.url}/index.html")
    expected = Visitor(board.settle().text)
    expected.finish_round()
    board.finish_round()
    assert board.text == expected.text
    assert page.evaluate("announced") == []


def test_a_new_release_waits_for_a_later_start_and_keeps_the_game_under_way(page, host):
    old, new = release_of(SITE), release_of(NEXT_SITE)
    board = stored_play(page, host)
    host.folder = NEXT_SITE
    assert page.evaluate(UPDATE) == "installed"
    board.press("9")
    host.stop()

    # While the first tab is open, a second one stays with its release too.
    second = page.context.new_page()
    second.goto(f"{host.url}/adviser/")
    expect_page(second, "adviser")
    assert (shown_release(page), shown_release(second), stored_releases(page)) == (old, old, [old, new])
    second.close()

    expected = Visitor(board.text)
    page.add_init_script(COLLECT_WORKERS)
    page.goto(f"{host.url}/", wait_until="commit")
    expect(page.locator(f"script[type=module][src*='{new}']")).to_be_attached()
    assert board.settle().text == expected.text
    # The old release did not start, since its requests could hold up the new one.
    assert page.evaluate("sessionStorage.workers").split() == [f"{host.url}/files/{new}/worker.js"]
    expected.finish_round()
    board.finish_round()
    assert (board.text, stored_releases(page)) == (expected.text, [new])


def half_uploaded(request):
    """The new service worker and files, but still the old page."""
    if request.path != f"{SUB_PATH}/rules/index.html":
        return False
    request.send_response(200)
    request.end_headers()
    request.wfile.write((SITE / "rules" / "index.html").read_bytes())
    return True


def wrong_content(request):
    """As from a host that answers for a missing file with some other."""
    request.path = request.path.replace("library.bin", "glue.bin")
    return False


@pytest.mark.parametrize("fault", [break_off("interpreter.bin"), half_uploaded, wrong_content])
def test_a_release_that_does_not_arrive_whole_leaves_the_old_one_working(page, host, fault):
    board = stored_play(page, host)
    host.folder, host.intercept = NEXT_SITE, fault
    assert page.evaluate(UPDATE) == "redundant"
    board.reload()
    board.press("9")
    assert board.game.history[-1].shut == (9,)
    assert [shown_release(page)] == stored_releases(page) == [release_of(SITE)]


def test_a_cache_that_something_else_emptied_is_filled_again(page, host):
    board = stored_play(page, host)
    name = f"shutbox {host.url}/ {release_of(SITE)}"
    count = page.evaluate("async (name) => (await (await caches.open(name)).keys()).length", name)
    assert page.evaluate("(name) => caches.delete(name)", name)
    board.reload()
    assert page.evaluate(WAIT_FOR_FILES, [name, count])
    host.stop()
    board.reload()
    assert len(board.open_tiles) == 9
