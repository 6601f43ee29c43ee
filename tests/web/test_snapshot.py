"""A later visit resumes the interpreter from the files and the snapshot that the first one stored."""

import pytest
from support.board import Board
from support.site_host import NEXT_SITE
from support.site_visits import expect_page, open_play, release_of

#: Waits for a snapshot of that release, and resolves to a digest of it.
STORED = """async (release) => {
    let stored;
    while (!(stored = await caches.match("snapshot"))?.headers.get("Release").includes(release))
        await new Promise((later) => setTimeout(later, 50));
    return new Uint8Array(await crypto.subtle.digest("SHA-256", await stored.arrayBuffer())).join();
}"""
#: Overwrites a stored entry's content, and any of its headers.
SPOIL = """async ([name, changed, fitsChecksum]) => {
    const stored = await caches.match(name);
    const headers = {...Object.fromEntries(stored.headers), ...changed};
    const memory = new Uint8Array(await stored.arrayBuffer()).fill(255);
    if (fitsChecksum) headers.checksum = `${memory.length} ${-(memory.length >> 2)}`;
    await (await caches.open((await caches.keys())[0])).put(name, new Response(memory, {headers}));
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
    page.evaluate(SPOIL, ["snapshot", {}, True])
    host.folder = NEXT_SITE
    Board(page).reload()
    page.evaluate(STORED, release_of(NEXT_SITE))
    page.evaluate(SPOIL, ["snapshot", {"functions": "1"}, True])
    Board(page).reload()
    assert len(Board(page).open_tiles) == 9


def test_a_later_visit_downloads_none_of_the_runtime(page, host):
    host.requested.clear()
    Board(page).reload()
    assert [path for path in host.requested if path.endswith(".bin")] == []


@pytest.mark.parametrize("name", ["snapshot", "interpreter", "glue"])
def test_what_is_damaged_is_not_used(page, name):
    page.evaluate(SPOIL, [name, {}, False])
    Board(page).reload()
    assert len(Board(page).open_tiles) == 9
