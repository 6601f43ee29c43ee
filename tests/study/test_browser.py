"""The study pages in a real browser, on a phone and on a desktop."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from app.driver import DESKTOP, PHONE, SAVE_KEY
from playwright.sync_api import expect
from study.kit import SECTIONS

from shutbox import Rules
from shutbox.app.play.save import Save, write_save
from shutbox.app.study import PAGES

UNUSUAL = "tiles=2-12&dice=4&matching=each-die&scoring=digits&one_die=forced&max_tiles=3&shut_wins=yes"
# Something that each page draws late.
LAST = {
    "adviser": "copy it to share them",
    "practice": "Rules: tiles",
    "odds": "Every score, as a table",
    "rules": "Sudden victory",
}
CHARTS = {"Scores": 1, "Boxes": 0, "Compare": 1, "Strategies": 2, "Seats": 1}
FLAWS = """main => [
    ...(main.scrollWidth > main.clientWidth ? ["the page scrolls sideways"] : []),
    ...[...main.querySelectorAll("[data-testid*=Button] button, .stHtml button, [role=tab]")]
        .filter(target => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
        .map(target => `too small to tap: ${target.textContent}`),
]"""
SERIOUS = """async main => (await axe.run(main)).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .flatMap(found => found.nodes.map(node => `${found.id}: ${node.html} ${node.failureSummary}`))"""


@pytest.fixture
def visit(browser, server):
    """`visit("odds?tiles=12")` is a tab in a new browser. The test fails if a script in it does."""
    contexts, faults = [], []

    def visit(address, viewport=PHONE, save=None, **options):
        stored = [{"name": SAVE_KEY, "value": save}] if save else []
        state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": stored}]}
        contexts.append(browser.new_context(viewport=viewport, storage_state=state, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{server.url}/{address}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def settle(page, text):
    expect(page.get_by_text(text).filter(visible=True).last).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton").filter(visible=True)).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)
    return page


def go_to(page, title):
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()


def key(page, rack, name):
    return page.locator(f".st-key-{rack}").get_by_role("button", name=str(name), exact=True)


def answer(page):
    return page.locator(".study-answer")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("query", ["", UNUSUAL], ids=["usual", "unusual"])
@pytest.mark.parametrize("url_path", [page.url_path for page in PAGES])
def test_every_page_opens_fits_and_can_be_tapped(visit, url_path, query, viewport):
    page = settle(visit(f"{url_path}?{query}", viewport), LAST[url_path])
    main = page.get_by_test_id("stMain")
    assert main.evaluate(FLAWS) == []
    for section in SECTIONS if url_path == "odds" else ():
        page.get_by_role("tab", name=section).click()
        panel = page.get_by_role("tabpanel", name=section)
        if section == "Seats" and query:
            expect(panel).to_contain_text("too costly")
        else:
            expect(panel.locator("table")).to_be_attached()
            expect(panel.locator("svg.marks, canvas.marks")).to_have_count(CHARTS[section])
        settle(page, "Best chance to shut")
        assert main.evaluate(FLAWS) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_pages_own_parts(visit, axe_source, theme):
    page = visit("adviser?open=1-5+8&roll=8", DESKTOP, color_scheme=theme, reduced_motion="reduce")
    for study_page in PAGES:
        if study_page.url_path != "adviser":
            go_to(page, study_page.title)
        settle(page, LAST[study_page.url_path]).evaluate(axe_source)
        if study_page.url_path == "practice":
            page.locator(".st-key-answers button").first.click()
            settle(page, "Next position")
        assert page.get_by_test_id("stMain").evaluate(SERIOUS) == []


@pytest.mark.parametrize(
    "query", ["roll=8", "tiles=12&dice=4&roll=24&scoring=digits", "tiles=12&open=2+4+8+12&roll=12&players=3"]
)
def test_the_advisers_tiles_roll_and_best_move_share_one_phone_screen(visit, query):
    page = settle(visit(f"adviser?{query}"), LAST["adviser"])
    for part in (".st-key-tiles", ".st-key-keypad", ".study-answer", ".st-key-apply"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_quick_taps_all_count_and_the_address_holds_the_position(visit):
    page = settle(visit("adviser"), LAST["adviser"])
    for tile in (9, 8, 7, 6):
        key(page, "tiles", tile).click()
    key(page, "keypad", 10).click()
    expect(page).to_have_url(re.compile(r"\?tiles=1-9&open=1\+2\+3\+4\+5&roll=10$"))
    page.reload()
    expect(answer(page)).to_contain_text("Shut 1 + 4 + 5")
    key(page, "actions", "Shut 1 + 4 + 5").click()
    expect(key(page, "tiles", 5)).to_have_attribute("aria-pressed", "false")
    key(page, "actions", "Undo").click()
    expect(key(page, "tiles", 5)).to_have_attribute("aria-pressed", "true")
    expect(page).to_have_url(re.compile("roll=10$"))
    page.go_back()
    expect(answer(page)).to_contain_text("Roll 1 die")


def test_rules_and_the_position_carry_from_page_to_page(visit):
    page = settle(visit("odds", DESKTOP), LAST["odds"])
    page.get_by_text("Rules: tiles 1-9").click()
    page.get_by_role("textbox", name="Tiles").fill("12")
    page.keyboard.press("Enter")
    settle(page, "35.08")
    expect(page.get_by_role("textbox", name="Tiles")).to_be_visible()
    go_to(page, "Adviser")
    key(settle(page, LAST["adviser"]), "tiles", 12).click()
    expect(page).to_have_url(re.compile("open="))
    go_to(page, "Rules and strategy")
    settle(page, "The box has tiles 1 to 12")
    expect(page).to_have_url(re.compile(r"/rules\?tiles=1-12$"))
    go_to(page, "Adviser")
    expect(key(page, "tiles", 12)).to_have_attribute("aria-pressed", "false")


def test_text_in_a_link_stays_text(visit):
    markup = "<i>a</i> **b** [c](/odds)"
    page = settle(visit(f"adviser?{urlencode({'scoring': markup})}"), "Start afresh")
    expect(page.get_by_role("alert")).to_contain_text(markup)
    page.get_by_role("button", name="Start afresh").click()
    expect(answer(page)).to_contain_text("Roll 2 dice")


def test_own_results_are_laid_over_the_chart_and_download(visit):
    save = Save.new()
    for score in (0, 12, 12):
        save.statistics.record_turn(Rules(), score)
    page = settle(visit("odds", save=write_save(save)), "Your mean over 3 games is 8.00")
    expect(page.locator(".vega-embed")).to_contain_text("My games")
    page.get_by_text(LAST["odds"]).click()
    with page.expect_download() as download:
        # By the keyboard, as the button moves while the table unfolds.
        page.get_by_role("button", name="Download as CSV").filter(visible=True).press("Enter")
    header, shut, *_ = Path(download.value.path()).read_text().splitlines()
    assert download.value.suggested_filename == "shutbox-chance-of-each-score.csv"
    assert header == "Score,Chance,This or less,Your games"
    assert re.fullmatch(r"0,0\.0966\d+,0\.0966\d+,1", shut)


@pytest.mark.parametrize("query", ["", "tiles=12&dice=4", UNUSUAL], ids=["usual", "24 totals", "126 rolls"])
def test_the_card_prints_alone_on_one_page(visit, query):
    page = settle(visit(f"rules?{query}", color_scheme="dark"), LAST["rules"])
    page.evaluate("() => { window.print = () => { document.title = 'printing'; }; }")
    page.get_by_role("button", name="Print the card").click()
    expect(page).to_have_title("printing")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    expect(page.locator(".study-card")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_text("How to play")).to_be_hidden()
