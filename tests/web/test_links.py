"""What a link to the site gives a chat program, a search engine, a reader with no JavaScript, and a frame."""

import re
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect
from support.made_up import CODE, unmarked
from support.site_host import NEXT_SITE, NEXT_URL, SITE
from support.site_visits import READY, expect_page

from shutbox import Rules, solve


def found(pattern, document):
    return re.findall(pattern, document.read_text(encoding="utf-8"))


def test_each_page_in_each_language_has_its_own_title_description_picture_and_address():
    sitemap = ElementTree.parse(NEXT_SITE / "sitemap.xml")
    addresses = [entry.text for entry in sitemap.iterfind(".//{*}loc")]
    documents = {url: NEXT_SITE / url.removeprefix(f"{NEXT_URL}/") / "index.html" for url in addresses}
    assert set(documents.values()) == set(NEXT_SITE.rglob("index.html"))
    previews = []
    for url, document in documents.items():
        tags = dict(found(r'<meta property="og:(\w+)" content="(.+)" />', document))
        alternates = dict(found(r'rel="alternate" hreflang="(.+)" href="(.+)"', document))
        (language,), (heading,) = found('<html lang="(.+)">', document), found("<h1>(.+)</h1>", document)
        assert (
            found('rel="canonical" href="(.+)"', document) == [url] == [tags["url"]] == [alternates[language]]
        )
        assert {"en", CODE, "x-default"} <= set(alternates)
        assert set(alternates.values()) <= set(addresses)
        assert found("<title>(.+)</title>", document) == [tags["title"]]
        assert heading in tags["title"]
        with Image.open(NEXT_SITE / tags["image"].removeprefix(f"{NEXT_URL}/")) as picture:
            assert picture.size == (1200, 630)
            if language in ("en", CODE):
                previews.append((tags["title"], tags["description"], picture.tobytes()))
    assert [len(set(kind)) for kind in zip(*previews, strict=True)] == [2 * (1 + len(READY))] * 3


def test_with_no_public_address_none_is_made_up():
    assert found('rel="canonical"|og:url', SITE / "index.html") == []
    assert found('"og:image" content="(.+)"', SITE / "rules" / "index.html") == ["preview.png"]
    assert not (SITE / "sitemap.xml").exists()


def test_the_rules_the_strategy_and_the_odds_are_read_with_no_javascript(new_window, host):
    host.folder = NEXT_SITE
    page = new_window(java_script_enabled=False).new_page()
    page.goto(f"{host.url}/")
    page.get_by_role("link", name="Rules").click()
    text = page.locator("main").inner_text()
    assert all(line in text for line in Rules().describe().splitlines())
    assert "\n12\t" + " + ".join(map(str, solve().best_move(range(1, 10), 12))) in text
    assert f"\n0\t{solve().distribution()[0]:.1%}" in text
    assert f"\n12\ton\t{solve(Rules(12)).value():.2f}" in text
    page.get_by_role("link", name="Українська").click()
    expect(page.locator("html")).to_have_attribute("lang", CODE)
    assert unmarked(page.locator("main").inner_text()) == []


def test_the_rules_are_shown_once_and_the_odds_under_them_however_the_page_is_reached(page, host):
    page.goto(f"{host.url}/rules/")
    for _ in range(2):
        expect_page(page, "rules")
        expect(page.get_by_role("heading", name="How to play")).to_have_count(1)
        expect(page.get_by_role("heading", name="The usual boxes")).to_be_visible()
        page.get_by_role("link", name="Play", exact=True).click()
        expect(page.get_by_role("heading", name="The usual boxes")).to_have_count(0)
        page.get_by_role("link", name="Rules").click()


def test_in_another_sites_frame_an_embedded_page_has_no_navigation(page, host):
    page.set_content(
        f'<iframe src="{host.url}/adviser/?open=1+4+5&roll=9&embed=yes" width="360" height="600">'
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator(READY["adviser"])).to_contain_text("4 + 5")
    expect(frame.locator("body > header")).to_be_hidden()
    assert "embed=yes" in page.frames[1].url
