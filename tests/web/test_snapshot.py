"""A later visit resumes the interpreter from the snapshot that the first one stored."""

import pytest
from playwright.sync_api import expect
from support.board import Board
from support.site_host import NEXT_SITE
from support.site_visits import alert, expect_page, open_play, release_of

#: Waits for a snapshot of that release, and resolves to a digest of it.
STORED = """async (release) => {
    let stored;
    while (!(stored = await caches.match("snapshot"))?.headers.get("Release").includes(release))
        await new Promise((later) => setTimeout(later, 50));
    return new Uint8Array(await crypto.subtle.digest("SHA-256", await stored.arrayBuffer())).join();
}"""
#: Overwrites the snapshot's memory, and any of its headers.
SPOIL = """async (changed) => {
    const stored = await caches.match("snapshot");
    const headers = {...Object.fromEntries(stored.headers), ...changed};
    const memory = new Uint8Array(await stored.arrayBuffer()).fill(255);
    await (await caches.open((await caches.keys())[0])).put("snapshot", new Response(memory, {headers}));
}"""


@pytest.fixture
def page(new_window, host):
    page = new_window(service_workers="block").new_page()
    open_play(page, host)
    page.evaluate(STORED, release_of(host.folder))
    return page


def test_later_visits_share_one_snapshot_but_not_their_dice(page, host):
    snapshot, seeds = page.evaluate(STORED, ""), set()
    for _ in range(2):
        page.evaluate("localStorage.clear()")
        board = open_play(page, host)
        board.click("Roll")
        seeds.add(board.game.seed)
    page.get_by_role("link", name="Lab").click()
    expect_page(page, "lab")
    assert (len(seeds), page.evaluate(STORED, "")) == (2, snapshot)


def test_one_from_another_release_or_browser_version_is_not_used(page, host):
    page.evaluate(SPOIL, {})
    host.folder = NEXT_SITE
    Board(page).reload()
    page.evaluate(STORED, release_of(NEXT_SITE))
    page.evaluate(SPOIL, {"functions": "1"})
    Board(page).reload()
    assert len(Board(page).open_tiles) == 9


def test_a_damaged_one_is_dropped(page):
    page.evaluate(SPOIL, {})
    page.reload()
    expect(alert(page)).to_contain_text("could not be loaded")
    page.get_by_role("button", name="Try again").click()
    assert len(Board(page).settle().open_tiles) == 9
