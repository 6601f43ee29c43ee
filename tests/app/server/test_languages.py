"""Each visitor is answered in their own language."""

import json
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect
from support import made_up
from support.board import PHONE
from support.club import play
from websockets.sync.client import connect

from shutbox._base.language import worded_in

PATIENCE = 60


@pytest.mark.parametrize(
    ("query", "headers", "code", "kept"),
    [
        ("", {}, "en", False),
        ("", {"Accept-Language": "cy, uk-UA;q=0.9, en;q=0.8"}, "uk", False),
        ("", {"Accept-Language": "en-GB,uk;q=0.9"}, "en", False),
        ("", {"Accept-Language": "en", "Cookie": "shutbox-lang=uk"}, "uk", False),
        ("?lang=en", {"Cookie": "shutbox-lang=uk"}, "en", True),
        ("?lang=uk", {}, "uk", True),
        ("?lang=UK-ua", {}, "uk", True),
        ("?lang=%3Cb%3E", {"Accept-Language": "uk"}, "uk", False),
    ],
)
def test_the_address_decides_then_an_earlier_choice_then_the_browser(server, query, headers, code, kept):
    request = Request(f"{server.url}/adviser{query}", headers=headers)
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        document = response.read().decode()
    assert f'<html lang="{code}">' in document
    assert (made_up.made_up("That is too large to send.") in document) == (code == made_up.CODE)
    assert response.headers.get("Set-Cookie", "").startswith(f"shutbox-lang={code};") == kept


def test_the_switch_keeps_the_page_and_its_link_and_the_choice_lasts(browser, server):
    with browser.new_context(viewport=PHONE, locale="uk-UA") as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(f"{server.url}/adviser?open=1+4+5&roll=9")
        page.get_by_role("button", name=made_up.made_up("Language")).click()
        page.get_by_role("button", name="English").click()
        expect(page.locator(".answer h2")).to_contain_text("Shut 4 + 5")
        expect(page).to_have_title("Adviser · Shut the Box")
        page.goto(server.url)
        expect(page.get_by_role("button", name="Roll", exact=True)).to_be_visible()


def test_each_connection_has_its_own_language(server):
    url = f"ws://127.0.0.1:{server.port}/_shutbox/channel?lang="
    with connect(url + made_up.CODE, proxy=None) as first, connect(url + "en", proxy=None) as second:
        for socket, worded in [(first, made_up.made_up), (second, str), (first, made_up.made_up)]:
            socket.send("nonsense")
            assert json.loads(socket.recv(PATIENCE)[2:])["refused"] == worded("That is not a request.")


def test_people_at_one_table_read_different_languages(club):
    ann, bob = club.table("Ann", "Bob", matching="one-tile")
    bob.drop()
    with worded_in(made_up.language()):
        bob.enter()
    ann.do("new_game")
    play([ann, bob])
    for client, own, other in [(ann, " and ", " і "), (bob, " і ", " and ")]:  # noqa: RUF001
        rolls = [one for notice in client.heard for one in notice.get("events", []) if one["kind"] == "roll"]
        boards = [notice["table"]["match"] for notice in client.heard if notice.get("events")]
        for shown in (rolls, [board for board in boards if board["phase"] == "pick"]):
            said = " ".join(one["message"][0] for one in shown)
            assert own in said
            assert other not in said
