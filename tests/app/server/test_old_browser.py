"""Old browsers, simulated by deleting features from a new one. `board/browsers/oldest.py` goes further."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.smoke

WITHOUT_ITERATOR_HELPERS = """
for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name];
delete globalThis.Iterator;
"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def test_it_plays_without_iterator_helpers_as_on_ios_17(page, server):
    page.add_init_script(WITHOUT_ITERATOR_HELPERS)
    page.goto(server.url)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()
    expect(page.get_by_text("too old")).to_have_count(0)


def test_an_older_browser_is_told_so_though_no_other_script_runs(page, server):
    page.route("**/static/js/*", lambda route: route.abort())
    for feature in ("URL.canParse", "CSS.registerProperty", "Promise.withResolvers"):
        page.add_init_script(f"if (location.search === '?{feature}') delete {feature}")
        page.goto(f"{server.url}/?{feature}")
        expect(page.get_by_role("alert")).to_contain_text("too old for Shut the Box, which needs Chrome")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("alert")).to_have_count(0)
