"""What Rules and strategy prints, read back from Chromium's PDFs."""

from playwright.sync_api import expect
from support.paper import SHEETS, press_print, printed, squeezed
from support.study_browser import DESKTOP, LAST, button, follow, go_to, settle, type_tiles

CROWDED = {
    "usual": "tiles=9",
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


def open_rules(visit, **options):
    page = settle(visit("rules", DESKTOP, **options), LAST["rules"])
    page.evaluate("() => { window.print = () => { document.title = 'printing'; }; }")
    return page


def in_each_font(page):
    for font in FONTS.values():
        page.locator("#shutbox-paper").evaluate(ADD_STYLE, f".page, .page * {{ {font} }}")
        yield


def test_the_card_prints_alone_and_whole_on_one_page_in_any_font(visit):
    page = open_rules(visit, color_scheme="dark")
    for query in CROWDED.values():
        on_screen = squeezed(follow(page, query).get_by_role("region", name="Strategy card").text_content())
        for _ in in_each_font(page):
            press_print(page, "Print the card")
            for paper in ("A4", "Letter"):
                ((text, height),) = printed(page, paper)
                assert sorted(text) == sorted(on_screen), query
                assert height > 0.6, query


def test_each_sheet_prints_whole_on_a_page_of_its_own_either_way_up_in_any_font(visit):
    page = open_rules(visit)
    for query in ("tiles=12&dice=4&matching=either&scoring=digits", CROWDED["all at once"]):
        for _, paper in zip(in_each_font(follow(page, query)), ("Letter", "A4"), strict=True):
            for label, count in SHEETS.items():
                press_print(page, label)
                laid_out = [sorted(squeezed(text)) for text in page.locator(".page").all_text_contents()]
                assert len(laid_out) == count
                assert [sorted(text) for text, _ in printed(page, paper)] == laid_out
                assert [sorted(text) for text, _ in printed(page, paper, landscape=True)] == laid_out


def test_what_is_printed_follows_the_button_the_rules_and_the_page(visit):
    page = open_rules(visit)
    ((by_the_browsers_own_command, _),) = printed(page)
    assert by_the_browsers_own_command.startswith(squeezed("Shut the Box: strategy card"))

    press_print(page, "Print a worksheet and key")
    (questions, _), (key, _) = printed(page)
    assert questions.count("Answer") == 12
    assert "loses" not in questions
    assert squeezed("1 + 5 loses 2.1") in key

    type_tiles(page, "12")
    press_print(page, "Print the card")
    assert squeezed("Perfect play averages 35.08") in printed(page)[0][0]

    follow(page, "tiles=5-5&one_die=never").evaluate("document.title = ''")
    button(page, "Print a worksheet and key").click()
    expect(page.get_by_text("a worksheet has nothing to ask")).to_be_visible()
    expect(page).not_to_have_title("printing")

    go_to(page, "Practice")
    settle(page, "nothing to practise").emulate_media(media="print")
    expect(page.get_by_text("nothing to practise")).to_be_visible()
