"""Practice in a real browser."""

import json
import re

from playwright.sync_api import expect
from support.saves import new_save
from support.study_browser import LAST, SAVE_KEY, answer, button, double_tap, follow, settle, tile

MARKS = "faces => faces.map(face => getComputedStyle(face, '::after').content).join('')"


def stored(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", SAVE_KEY))


def test_a_wrong_answer_on_the_tiles_gets_no_tick_but_a_reason_and_is_counted_once(visit):
    page = settle(visit("practice"), LAST["practice"])
    for query in ("rows=2", "tiles=9"):
        labels = (
            follow(page, query).get_by_role("group", name="Answers").get_by_role("button").all_inner_texts()
        )
        for name in max(labels, key=lambda label: label.count("+")).split(" + "):
            tile(page, 100 + int(name[1:]) if name.startswith("b") else name).click()
        expect(answer(page)).to_have_text(re.compile("^Not quite"))
        assert set(page.locator(".tile .face").evaluate_all(MARKS)) & set("★✕✓") == set("★✕")
    expect(button(page, "Next question")).to_be_in_viewport()
    button(page, "Why?").click()
    expect(page.get_by_role("dialog", name="Why?")).to_contain_text("Better")
    page.keyboard.press("Escape")
    double_tap(page, button(page, "Next question"))
    expect(page.get_by_role("group", name="Answers")).to_be_visible()
    page.reload()
    expect(page.locator(".tally")).to_contain_text("0 of 1")


def test_practice_in_one_tab_and_play_in_another_lose_nothing(visit):
    page = settle(visit("practice", save=new_save(roll=(4, 5))), LAST["practice"])
    play = page.context.new_page()
    play.goto(page.url.partition("practice")[0])
    tile(play, 9).click()
    expect(tile(play, 9)).to_have_class(re.compile(r"\bshut\b"))
    play.wait_for_function("key => localStorage.getItem(key).includes('\"shut\":[9]')", arg=SAVE_KEY)
    page.get_by_role("group", name="Answers").get_by_role("button").first.click()
    settle(page, "Next question")
    assert stored(page)["practice"][0]["progress"]["answered"] == 1
    assert '"shut": [9]' in json.dumps(stored(page)["match"])
