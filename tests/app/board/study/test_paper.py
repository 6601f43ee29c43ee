"""What Rules and strategy prints, read back from Chromium's PDFs."""

import pytest
from playwright.sync_api import expect
from support.paper import SHEETS, press_print, printed, squeezed
from support.study_browser import DESKTOP, LAST, button, go_to, settle, type_tiles

CROWDED = {
    "usual": "",
    "126 rolls": "tiles=2-12&dice=4&matching=each-die&scoring=digits&one_die=forced&max_tiles=3"
    "&shut_wins=yes",
    "one-die exceptions": "tiles=12&sides=12",
    "all at once": "tiles=10&rows=2&unlucky=doubles&first_tile=2&one_die_when=12&max_tiles=5",
}
# The spacing makes them wider and narrower than any usual font, whichever ones this machine has.
FONTS = {
    "wide": "font-family: 'DejaVu Sans', Verdana, monospace !important; letter-spacing: 0.08em",
    "narrow": "font-family: 'Liberation Sans Narrow', serif !important; letter-spacing: -0.04em",
}
ADD_STYLE = """(host, textContent) =>
    host.shadowRoot.append(Object.assign(document.createElement("style"), { textContent }))"""


def open_rules(visit, query="", **options):
    page = settle(visit(f"rules?{query}", DESKTOP, **options), LAST["rules"])
    page.evaluate("() => { window.print = () => { document.title = 'printing'; }; }")
    return page


@pytest.mark.parametrize("query", CROWDED.values(), ids=CROWDED)
def test_the_card_prints_alone_and_whole_on_one_page_in_any_font(visit, query):
    page = open_rules(visit, query, color_scheme="dark")
    on_screen = squeezed(page.get_by_role("region", name="Strategy card").text_content())
    for font in FONTS.values():
        page.locator("#shutbox-paper").evaluate(ADD_STYLE, f".page, .page * {{ {font} }}")
        press_print(page, "Print the card")
        for paper in ("A4", "Letter"):
            ((text, height),) = printed(page, paper)
            assert sorted(text) == sorted(on_screen)
            assert height > 0.6


def test_print_waits_for_the_rules_that_were_typed(visit):
    page = open_rules(visit)
    type_tiles(page, "12")
    press_print(page, "Print the card")
    assert squeezed("Perfect play averages 35.08") in printed(page)[0][0]


def test_the_browsers_own_command_prints_the_card_but_only_on_its_page(visit):
    page = open_rules(visit)
    ((text, _),) = printed(page)
    assert text.startswith(squeezed("Shut the Box: strategy card"))
    go_to(page, "Practice")
    settle(page, LAST["practice"]).emulate_media(media="print")
    expect(page.get_by_role("group", name="Moves")).to_be_visible()


@pytest.mark.parametrize("query", ["tiles=12&dice=4&matching=either&scoring=digits", CROWDED["all at once"]])
def test_each_sheet_prints_whole_on_a_page_of_its_own_either_way_up_in_any_font(visit, query):
    page = open_rules(visit, query)
    for font, paper in zip(FONTS.values(), ("Letter", "A4"), strict=True):
        page.locator("#shutbox-paper").evaluate(ADD_STYLE, f".page, .page * {{ {font} }}")
        for label, count in SHEETS.items():
            press_print(page, label)
            laid_out = [sorted(squeezed(text)) for text in page.locator(".page").all_text_contents()]
            assert len(laid_out) == count
            assert [sorted(text) for text, _ in printed(page, paper)] == laid_out
            assert [sorted(text) for text, _ in printed(page, paper, landscape=True)] == laid_out


def test_the_answers_are_only_on_the_keys_page(visit):
    page = open_rules(visit)
    press_print(page, "Print a worksheet and key")
    (questions, _), (key, _) = printed(page)
    assert questions.count("Answer") == 12
    assert "loses" not in questions
    assert squeezed("1 + 5 loses 2.1") in key


def test_rules_without_a_choice_have_no_worksheet(visit):
    page = open_rules(visit, "tiles=5-5&one_die=never")
    button(page, "Print a worksheet and key").click()
    expect(page.get_by_text("a worksheet has nothing to ask")).to_be_visible()
    expect(page).not_to_have_title("printing")
