"""The Adviser in a real browser."""

import re

from playwright.sync_api import expect
from support.saves import new_save
from support.study_browser import (
    DESKTOP,
    LAST,
    PHONE,
    SAVE_KEY,
    SIDEWAYS,
    answer,
    button,
    double_tap,
    expect_query,
    follow,
    go_to,
    key,
    settle,
    tile,
    type_tiles,
)

from shutbox import Rules

SMALLEST = [{"width": 320, "height": 553}, {"width": 568, "height": 320}]
SHUT = re.compile(r"\bshut\b")


def test_tiles_roll_and_best_move_share_one_phone_screen_either_way_up(visit):
    page = settle(visit("adviser"), LAST["adviser"])
    for query in (
        "roll=8",
        "tiles=12&dice=4&roll=24&scoring=digits",
        "tiles=12&open=2+4+8+12&roll=12&players=2",
        "tiles=10&rows=2&roll=10",
    ):
        follow(page, query)
        expect(page.get_by_role("radio", name="Winning the round")).to_be_enabled(enabled="dice" not in query)
        expect(page.get_by_text("too long to work out")).to_be_visible(visible="dice" in query)
        for viewport in (PHONE, SIDEWAYS, *([] if "dice" in query else SMALLEST)):
            page.set_viewport_size(viewport)
            advice = ".answer h2" if viewport in SMALLEST else ".answer"
            for part in (".rack", ".roll-keys", advice, ".actions"):
                expect(page.locator(part), f"{part} of {query} at {viewport}").to_be_in_viewport(ratio=1)


def test_no_tap_is_lost_on_a_slow_connection(visit, server, proxy_to):
    proxy = proxy_to(server)
    page = settle(visit("adviser", through=proxy), LAST["adviser"])
    proxy.lag = 0.2
    key(page, 9).click()
    # Both taps go before the reply to the first can come, however slow the machine.
    button(page, "Shut 9").evaluate(
        "(shut, roll) => { shut.click(); roll.click(); }", key(page, 12).element_handle()
    )
    expect(answer(page)).to_contain_text("Shut 4 + 8")
    expect(tile(page, 9)).to_have_class(SHUT)
    expect_query(page, "tiles=1-9&open=1+2+3+4+5+6+7+8&roll=12")

    proxy.cut()
    for tapped in (tile(page, 4), tile(page, 8), key(page, 7)):
        tapped.click()
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    proxy.mend()
    expect_query(page, "tiles=1-9&open=1+2+3+5+6+7&roll=7")


def test_quick_taps_and_typed_rules_all_count_and_can_be_undone_after_a_reload(visit):
    page = settle(visit("adviser"), LAST["adviser"])
    for number in (9, 8, 7, 6):
        tile(page, number).click()
    key(page, 10).click()
    expect_query(page, "tiles=1-9&open=1+2+3+4+5&roll=10")
    button(page, "Shut 1 + 4 + 5").click()
    expect_query(page, "tiles=1-9&open=2+3")
    page.reload()
    expect(tile(page, 5)).to_have_class(SHUT)
    button(page, "Undo").click()
    expect(tile(page, 5)).not_to_have_class(SHUT)
    expect_query(page, "tiles=1-9&open=1+2+3+4+5&roll=10")

    type_tiles(page, "12").get_by_role("switch", name="wins").click()
    expect_query(page, "tiles=1-12&shut_wins=yes&open=1+2+3+4+5+10+11+12&roll=10")
    for _ in range(2):
        button(page, "Undo").click()
    expect_query(page, "tiles=1-9&open=1+2+3+4+5&roll=10")


def test_a_double_tap_counts_once(visit):
    """On the last shut, on the last roll, and on a tile whose reply is slow."""
    page = settle(visit("adviser?open=9&roll=9&players=2&scores=4"), LAST["adviser"])
    double_tap(page, button(page, "Shut 9"))
    expect(answer(page)).to_contain_text("Player 2 wins")
    expect_query(page, "tiles=1-9&open=none&goal=win&players=2&scores=4")

    follow(page, "open=2+9&players=3")
    double_tap(page, key(page, 5))
    expect(answer(page)).to_contain_text("No move for 5")
    button(page, "Undo").click()
    expect_query(page, "tiles=1-9&open=2+9&goal=win&players=3")
    expect(key(page, 5)).to_be_enabled()
    key(page, 5).evaluate("key => { key.click(); key.click(); }")
    expect_query(settle(page, "No move for 5"), "tiles=1-9&open=2+9&roll=5&goal=win&players=3")

    follow(page, "tiles=9")
    tile(page, 9).evaluate("tile => { tile.click(); tile.click(); }")
    key(page, 8).click()
    tile(page, 8).evaluate("tile => { tile.click(); tile.click(); }")
    expect_query(settle(page, "Roll 2 dice"), "tiles=1-9&open=1+2+3+4+5+6+7")
    tile(page, 7).click()
    correction = button(page, "Correct the box: mark 7 as shut")
    expect(correction).to_be_in_viewport(ratio=1)
    correction.click()
    expect_query(page, "tiles=1-9&open=1+2+3+4+5+6")


def test_why_compares_any_two_moves_and_the_link_keeps_them(visit, axe_source):
    position = "tiles=1-9&open=1+4+5+6+7+8&roll=12"
    page = settle(visit(f"adviser?{position}"), LAST["adviser"])
    double_tap(page, button(page, "Why? Shut 4 + 8"))
    panel = page.get_by_role("dialog", name="Why?")
    expect(panel).to_contain_text("3 rolls in 36. After 4 + 8, 13 rolls in 36 do.")
    panel.get_by_label("One choice").select_option(label="1 + 5 + 6")
    expect_query(page, f"{position}&compare=1+5+6&with=4+8")
    page.reload()
    expect(panel.get_by_role("img", name="Open tiles: 4, 7 and 8")).to_be_in_viewport(ratio=1)
    page.evaluate(axe_source)
    assert panel.evaluate("async panel => (await axe.run(panel)).violations.map(one => one.id)") == []
    page.keyboard.press("Escape")
    expect_query(page, position)
    expect(button(page, "Undo")).to_be_disabled()


def test_work_under_way_keeps_its_rules_when_play_uses_others(visit):
    page = settle(visit("adviser?open=1+4+5&players=3&scores=12", DESKTOP), LAST["adviser"])
    go_to(page, "Practice")
    settle(page, LAST["practice"])
    page.evaluate("save => localStorage.setItem(...save)", [SAVE_KEY, new_save(rules=Rules(12))])
    go_to(page, "Adviser")
    expect_query(page, "tiles=1-9&open=1+4+5&goal=win&players=3&scores=12")


def test_back_takes_one_press_and_finds_the_box_as_it_was_left(visit):
    page = settle(visit("rules", DESKTOP), LAST["rules"])
    go_to(page, "Adviser")
    tile(page, 9).click()
    key(page, 8).click()
    expect_query(page, "tiles=1-9&open=1+2+3+4+5+6+7+8&roll=8")
    go_to(page, "Odds")
    settle(page, LAST["odds"]).go_back()
    expect(answer(page)).to_contain_text("Shut 8")
    expect(tile(page, 9)).to_have_class(SHUT)
    page.go_back()
    settle(page, LAST["rules"])
