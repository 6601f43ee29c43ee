"""Each visitor gets the site in their own language. `NEXT_SITE` has the made-up one."""

import shutil

import pytest
from playwright.sync_api import expect
from support.board import PHONE
from support.made_up import CODE, made_up, unmarked
from support.site_host import NEXT_SITE, Host
from support.site_visits import READY, UPDATE, expect_page, release_of

STORED = made_up("Ready to play with no network.")


@pytest.fixture
def host():
    with Host(NEXT_SITE) as own:
        yield own


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def switch(page, name):
    page.locator(".language-button").click()
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize(
    ("locale", "asked", "shown"),
    [
        ("uk-UA", "/rules/?tiles=7", "/uk/rules/?tiles=7"),
        ("uk-UA", "/index.html", "/uk/index.html"),
        ("uk-UA", "/?lang=en", "/"),
        ("uk-UA", "/?lang=%3Cb%3E", "/uk/?lang=%3Cb%3E"),
        ("cy", "/", "/"),
        ("en-GB", "/uk/", "/uk/"),
        ("en-GB", "/rules/?lang=UK-ua&tiles=7", "/uk/rules/?tiles=7"),
    ],
)
def test_the_address_decides_and_then_the_browser(new_window, host, locale, asked, shown):
    page = new_window(locale=locale).new_page()
    page.add_init_script("window.Worker = class {}")
    page.goto(host.url + asked, wait_until="commit")
    expect(page.locator(".language-button")).to_be_visible()
    assert page.url == host.url + shown


def test_the_switch_keeps_the_page_and_the_game_and_the_choice_lasts(new_window, host):
    page = new_window(viewport=PHONE, service_workers="block").new_page()
    page.goto(f"{host.url}/")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()
    save = page.evaluate("localStorage['shutbox.save']")
    assert [path for path in host.requested if f"-{CODE}." in path or f"/{CODE}/" in path] == []

    page.goto(f"{host.url}/adviser/?open=1+4+5&roll=9")
    switch(page, "Українська")
    expect_language(page, CODE)
    expect(page.locator(READY["adviser"])).to_contain_text("4 + 5")
    assert unmarked(page.locator(READY["adviser"]).inner_text() + page.title()) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.goto(f"{host.url}/", wait_until="commit")
    expect_language(page, CODE)
    expect(page.locator(".stage")).to_be_visible()
    assert page.evaluate("localStorage['shutbox.save']") == save

    switch(page, "English")
    expect_language(page, "en")
    page.goto(f"{host.url}/{CODE}/", wait_until="commit")
    expect(page).to_have_url(f"{host.url}/")


def another_release(folder):
    """A copy of `NEXT_SITE` under another release's name."""
    old, new = release_of(NEXT_SITE), "0" * 12
    shutil.copytree(NEXT_SITE, folder)
    (folder / "files" / old).rename(folder / "files" / new)
    for path in [folder / "service-worker.js", *folder.rglob("*.html")]:
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    return folder


def test_a_visitors_language_works_with_no_network_even_after_an_upgrade(new_window, host, tmp_path):
    page = new_window(locale="uk").new_page()
    page.goto(f"{host.url}/", wait_until="commit")
    expect(page.get_by_text(STORED)).to_be_visible()
    host.folder = another_release(tmp_path / "later")
    assert page.evaluate(UPDATE) == "installed"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.stop()

    page.goto(f"{host.url}/rules/", wait_until="commit")
    expect(page.locator(f"script[type=module][src*='{release_of(host.folder)}']")).to_be_attached()
    expect_page(page, "rules")
    expect(page.locator(".strategy")).to_contain_text(made_up("Shut them all and you have shut the box."))


def test_a_language_that_is_not_stored_says_that_it_needs_a_network_and_is_not_kept(page, host):
    page.goto(f"{host.url}/adviser/")
    expect(page.get_by_text("Ready to play with no network.")).to_be_visible()
    assert [path for path in host.requested if f"-{CODE}." in path or f"/{CODE}/" in path] == []
    host.stop()
    switch(page, "Українська")
    expect(page.get_by_text("To get that language, you need a network.")).to_be_visible()
    expect_page(page, "adviser")
    assert page.evaluate("localStorage['shutbox.site.language']") is None
