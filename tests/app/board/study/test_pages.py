"""The study pages in a real browser, on a phone and on a desktop."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.saves import new_save
from support.study_browser import (
    DESKTOP,
    LAST,
    PHONE,
    SAVE_KEY,
    button,
    expect_query,
    follow,
    go_to,
    settle,
    tile,
    type_tiles,
)

from shutbox import Rules
from shutbox._play.solo.document import write_save
from shutbox._play.solo.save import Save
from shutbox._play.study.odds.questions import QUESTIONS
from shutbox.app.pages import PAGES

STUDY = {page.path: page.title for page in PAGES if page.path in LAST}
UNUSUAL = "tiles=2-12&dice=4&matching=each-die&scoring=digits&one_die=forced&max_tiles=3&shut_wins=yes"
CHARTS = dict.fromkeys(QUESTIONS, 1) | {"endings": 3, "strategies": 2, "boxes": 2}
EASY_TO_TAP = """targets => targets
    .every(target => !target.checkVisibility() || Math.min(target.offsetWidth, target.offsetHeight) >= 44)"""
SERIOUS = """async main => (await axe.run(main)).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .flatMap(found => found.nodes.map(node => `${found.id}: ${node.html} ${node.failureSummary}`))"""


def ask(page, question):
    label = QUESTIONS[question][0]
    button(page, label).click()
    return settle(page, label)


def expect_to_fit(page):
    main = page.get_by_test_id("stMain")
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function("main => main.scrollWidth <= main.clientWidth", arg=main.element_handle())
        targets = main.locator("[data-testid*=Button] button, .board :is(button, summary)")
        page.wait_for_function(EASY_TO_TAP, arg=targets.element_handles())


@pytest.mark.parametrize("query", ["", UNUSUAL], ids=["usual", "unusual"])
def test_every_page_opens_fits_and_can_be_tapped(visit, query):
    page = visit(f"adviser?{query}", DESKTOP)
    for path, title in STUDY.items():
        if path != "adviser":
            go_to(page, title)
        expect_to_fit(settle(page, LAST[path]))
        expect(page).to_have_url(re.compile("tiles=2-12" if query else "tiles=1-9"))
        for name in QUESTIONS if path == "odds" else ():
            panel = ask(page, name).get_by_test_id("stMain")
            if name in ("seats", "matches") and query:
                expect(panel).to_contain_text("too long to work out")
            else:
                expect(panel.locator("svg.marks")).to_have_count(CHARTS[name])
            expect_to_fit(page)


def test_axe_finds_nothing_serious_in_the_pages_own_parts_in_either_theme(visit, axe_source):
    page = visit("adviser?open=1-5+8&roll=8", DESKTOP, reduced_motion="reduce")
    page.evaluate(axe_source)
    for path, title in STUDY.items():
        if path != "adviser":
            go_to(page, title)
        settle(page, LAST[path])
        if path == "practice":
            page.get_by_role("group", name="Answers").get_by_role("button").first.click()
            settle(page, "Next question")
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator(f".board:not([data-theme={theme}])")).to_have_count(0)
            assert settle(page, LAST[path]).get_by_test_id("stMain").evaluate(SERIOUS) == []


def test_rules_and_the_position_carry_from_page_to_page_until_play_uses_others(visit):
    page = settle(visit("odds", DESKTOP), LAST["odds"])
    field = type_tiles(page, "12").get_by_role("textbox", name="Tiles")
    field.press("Enter")
    settle(page, "35.08")
    expect(field).to_be_visible()
    go_to(page, "Adviser")
    tile(page, 12).click()
    expect(page).to_have_url(re.compile("open="))
    go_to(page, "Rules and strategy")
    settle(page, "Perfect play averages 35.08")
    expect_query(page, "tiles=1-12")
    go_to(page, "Adviser")
    expect(tile(page, 12)).to_have_accessible_name("Tile 12, shut")

    page.evaluate("([key, save]) => localStorage.setItem(key, save)", [SAVE_KEY, new_save(rules=Rules(10))])
    for title in ("Practice", "Odds"):
        go_to(page, title)
        expect_query(page, "tiles=1-10")
    settle(page, "16.57")


def test_the_address_holds_the_question_and_the_comparison(visit):
    page = settle(visit("odds", DESKTOP), LAST["odds"])
    ask(page, "compare")
    type_tiles(page, "12", "Other rules").get_by_role("textbox", name="Tiles").press("Enter")
    settle(page, "35.08")
    expect_query(page, "tiles=1-9&tab=compare&vs_tiles=1-12&vs_one_die=never")
    assert page.evaluate("history.length") == 2
    page.reload()
    settle(page, "35.08")

    ask(page, "matches").get_by_text("Points limit").click()
    page.get_by_role("textbox", name="Points limit").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator(".vega-embed")).to_contain_text("20")
    expect(page).to_have_url(re.compile("tab=matches&match=limit&match_limit=20"))


def test_a_link_that_names_no_rules_opens_on_classic_for_everyone(visit):
    page = visit("odds?tab=compare&vs_box=two-rows", save=new_save(rules=Rules(12)))
    settle(page, "from 11.01 to 19.43")


def test_a_damaged_link_gets_a_message_in_plain_text_and_a_way_on(visit):
    markup = "<i>a</i>**b**[c](/odds)"
    damaged = urlencode({"scoring": markup})
    page = visit(f"odds?{damaged}", DESKTOP)
    for path in ("odds", "adviser"):
        if path == "adviser":
            go_to(page, "Adviser")
            follow(settle(page, LAST[path]), damaged)
        settle(page, "Start again")
        expect(page.get_by_role("alert").filter(has_text="cannot be opened")).to_contain_text(markup)
        button(page, "Start again").click()
        settle(page, LAST[path])


def test_own_results_are_on_the_chart_and_it_downloads_as_figures_and_as_a_picture(visit):
    save = Save.new()
    for score in (0, 12, 12):
        save.statistics.record_turn(Rules(), score)
    page = settle(visit("odds", save=write_save(save), has_touch=True), "Your mean over 3 games is 8.00")
    expect(page.locator(".vega-embed")).to_contain_text("My games")
    button(page, "Show as a table").tap()
    expect(page.get_by_role("columnheader", name="Your games")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download as CSV").tap()
    header, shut, *_ = Path(download.value.path()).read_text().splitlines()
    assert download.value.suggested_filename == "shutbox-chance-of-each-score.csv"
    assert header == "Score,Chance,This or less,Your games"
    assert re.fullmatch(r"0,0\.0966\d+,0\.0966\d+,1", shut)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download as PNG").tap()
    assert download.value.suggested_filename == "shutbox-chance-of-each-score.png"
    with Image.open(download.value.path()) as picture:
        colours = {colour: count for count, colour in picture.convert("RGB").getcolors(2**24)}
        assert colours[0x2F, 0x8A, 0x5E] > 0.02 * picture.width * picture.height  # the bars' green


def test_odds_carries_on_after_a_restart(visit, own_server):
    own_server.start()
    page = settle(visit("odds?tiles=12&tab=strategies", DESKTOP, through=own_server), "Most tiles")
    own_server.stop()
    with page.expect_download() as download:
        button(page, "Download as CSV").click()
    assert Path(download.value.path()).read_text().startswith("Strategy,Mean score")
    button(page, "What if there are more or fewer tiles?").click()
    own_server.start()
    settle(page, "The named boxes")
    expect(page.locator(".question[aria-current=true]")).to_contain_text("fewer tiles")
