"""The frame around the pages: links, history, themes, printing and licences."""

import re

import pytest
from playwright.sync_api import expect
from support.board import PHONE, Board
from support.paper import SHEETS, press_print, printed, squeezed
from support.site_host import NEXT_SITE, SITE
from support.site_visits import READY, expect_page, open_play

from shutbox import solve

LINKS = "links => links.map((link) => link.href)"
SERIOUS = """async () => (await axe.run()).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes.map((node) => node.html)])"""


def without_redirects(request):
    """As some hosts do, answer for a folder with its index, though the address lacks the last slash."""
    request.path = re.sub(r"/adviser\?", "/adviser/?", request.path)
    return False


@pytest.mark.parametrize("redirects", [True, False])
def test_a_link_opens_as_in_the_app_and_one_worker_serves_every_page(page, host, redirects):
    if not redirects:
        host.intercept = without_redirects
    page.goto(f"{host.url}/adviser?open=1+4+5&roll=9")
    advice = " + ".join(map(str, solve().best_move([1, 4, 5], 9)))
    expect(page.locator(READY["adviser"])).to_contain_text(advice)
    worker = page.workers[0]

    page.get_by_role("link", name="Play", exact=True).click()
    expect(Board(page).button("Settings")).to_be_visible()
    Board(page).settle().click("Roll")
    assert (page.url, page.title()) == (f"{host.url}/", "Shut the Box")
    page.go_back()
    expect(page.locator(READY["adviser"])).to_contain_text(advice)
    expect(page.get_by_role("link", name="Adviser")).to_have_attribute("aria-current", "page")
    assert (page.title(), page.workers) == ("Adviser · Shut the Box", [worker])


def test_the_apps_pages_are_linked_only_if_the_site_was_built_with_its_address(new_window, host):
    page = new_window(service_workers="block").new_page()
    own = [f"{host.url}/", *(f"{host.url}/{path}/" for path in READY)]
    page.goto(f"{host.url}/")
    assert page.locator("nav a").evaluate_all(LINKS) == own
    host.folder = NEXT_SITE
    page.reload()
    app = ["https://example.org/box/together", "https://example.org/box/odds"]
    assert page.locator("nav a").evaluate_all(LINKS) == own + app


def test_every_page_fits_a_phone_follows_the_theme_and_passes_axe(new_window, host, axe_source):
    page = new_window(viewport=PHONE, service_workers="block").new_page()
    open_play(page, host)
    page.evaluate(axe_source)
    for index, path in enumerate(READY, start=1):
        theme = "dark" if index % 2 else "light"
        page.locator("nav a").nth(index).click()
        expect_page(page, path)
        page.emulate_media(color_scheme=theme)
        expect(page.locator(".board")).to_have_attribute("data-theme", theme)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate(SERIOUS) == []
    for link in page.locator("nav a").all():
        assert min(link.bounding_box()[side] for side in ("width", "height")) >= 44


def test_the_card_and_each_sheet_print_without_the_frame(page, host):
    page.add_init_script("window.print = () => { document.title = 'printing' }")
    page.goto(f"{host.url}/rules")
    expect_page(page, "rules")
    for label, count in {"Print the card": 1, **SHEETS}.items():
        press_print(page, label)
        expect(page.locator("#shutbox-paper .page").first).to_have_css("contain", "size layout")
        texts = [text for text, _ in printed(page)]
        assert len(texts) == count
        assert all(text.startswith(squeezed("Shut the Box")) and "Licences" not in text for text in texts)


def test_the_licences_cover_what_is_bundled():
    text = (SITE / "licences.txt").read_text(encoding="utf-8")
    headings = " ".join(re.findall(r"={80}\n(.*)\n={80}", text))
    for name in ("shutbox", "Pyodide", "Python", "Emscripten", "msgspec", "pyo3", "rayon", "Rust standard"):
        assert name in headings
    assert "Mozilla Public License Version 2.0" in text
