"""The Lab in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect
from support.study_browser import SAVE_KEY, button, double_tap, expect_query

from shutbox import Prefer, simulate


def expect_run(page, player, games):
    mean = simulate(player, games=games, seed=7).mean_score
    expect(page.locator(".lab .tally")).to_contain_text(f"Games {games:,} Mean score {mean:.3f}")


def tap_during_a_run(control):
    """A redraw between a script's scroll and its event sets off the double-tap guard, so scroll first."""
    control.scroll_into_view_if_needed()
    control.tap()


def test_a_strategy_is_built_by_touch_and_keyboard_and_then_run(visit):
    page = visit("lab?seed=7", has_touch=True)
    double_tap(page, button(page, "Highest tile"))
    expect(page.locator(".building")).to_contain_text("loses 0.231 points")
    button(page, "Why?").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("Better")
    page.keyboard.press("Escape")
    page.get_by_label("Keep a tile").select_option("keep-1")
    button(page, "Safest").press("Enter")
    button(page, "Move up: Safest").press("Enter")
    expect_query(page, "tiles=1-9&strategy=prefer:highest-tile,safest,keep-1&seed=7")
    page.keyboard.press("Enter")
    button(page, "Remove: Keep the 1").press("Enter")
    expect_query(page, "tiles=1-9&strategy=prefer:safest,highest-tile&seed=7")

    player = Prefer("safest", "highest-tile")
    button(page, "1 game").tap()
    expect(page.locator(".lab .box")).to_be_visible()
    button(page, "100 games").tap()
    expect_run(page, player, 101)
    with page.expect_download() as download:
        button(page, "Scores of the run").tap()
    shut = simulate(player, games=101, seed=7).counts[0]
    assert Path(download.value.path()).read_text().splitlines()[1].startswith(f"0,{shut},")

    button(page, "On and on").tap()
    expect(page.locator(".lab .tally")).to_contain_text(re.compile(r"Games \d+,\d+"))
    tap_during_a_run(button(page, "Remove: Highest tile"))
    expect_query(page, "tiles=1-9&strategy=prefer:safest&seed=7")
    tap_during_a_run(button(page, "Stop"))
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    games = int(page.locator(".lab .tally strong").first.inner_text().replace(",", ""))
    button(page, "10 games").tap()
    expect_run(page, Prefer("safest"), games + 10)

    page.get_by_role("link", name="Play against it").tap()
    page.wait_for_function("key => localStorage[key]?.includes('prefer:safest')", arg=SAVE_KEY)


def test_a_link_about_a_result_opens_on_its_answer(visit):
    page = visit("lab?games=120&shut=9")
    expect(page.get_by_text("No: 26.6% of such runs")).to_be_in_viewport()

    page.get_by_role("textbox", name="Games").click()
    page.keyboard.type("10\n0\n")
    expect(page.get_by_text("No: 36.2% of such runs shut no box")).to_be_visible()
    expect(page.get_by_text("63.8% of all runs of 10 games")).to_be_visible()
