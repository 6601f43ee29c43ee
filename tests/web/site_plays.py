"""Plays on the static site in Firefox and WebKit. It runs only when named: `.ci/run site`."""

import pytest
from app.board.browsers import plays
from support.board import SAVE_KEY
from support.site_host import SITE, Host
from support.site_visits import IS_STORED, READY

tab = plays.tab


@pytest.fixture(autouse=True)
def screenshots_of_its_own(monkeypatch):
    monkeypatch.setattr(plays, "SCREENSHOTS", plays.SCREENSHOTS / "site")


@pytest.fixture
def server():
    """In place of the app's. Each has its own port, and so its own save and service worker."""
    with Host(SITE) as host:
        yield host


def test_a_game_is_played_on_a_phone(tab, server):
    plays.test_a_game_is_played_in_one_view(tab, server, "phone")


def test_each_page_opens(tab, server):
    tab.open(server, f"{server.url}/", "phone")
    tab.settle()
    for index, (path, ready) in enumerate(READY.items(), start=1):
        tab.find("nav a")[index].click()
        tab.wait_for(lambda ready=ready: tab.find(ready))
        tab.photograph(f"{path}-phone")
        assert tab.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_it_opens_and_rolls_with_the_host_stopped(tab, server):
    tab.driver.get(f"{server.url}/")
    tab.wait_for(lambda: tab.driver.execute_script(f"return {IS_STORED}"))
    server.stop()
    tab.driver.get(f"{server.url}/adviser?open=1+4+5&roll=9")
    (answer,) = tab.wait_for(lambda: tab.find(READY["adviser"]))
    assert "4 + 5" in answer.get_property("textContent")
    tab.driver.get(f"{server.url}/")
    tab.settle()
    tab.tap(tab.button("Roll"))
    assert tab.game.state.roll


def test_a_save_of_nested_brackets_does_not_overflow_the_workers_stack(tab, server):
    tab.driver.get(f"{server.url}/no-such-page")
    tab.driver.execute_script("localStorage[arguments[0]] = arguments[1]", SAVE_KEY, '{"a":' + "[" * 100_000)
    tab.driver.get(f"{server.url}/")
    tab.settle()
    tab.tap(tab.button("Roll"))
    assert tab.game.state.roll
