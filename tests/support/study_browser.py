"""Ways about the study pages in a real browser."""

import re

from playwright.sync_api import expect
from support.board import DESKTOP, PHONE, SAVE_KEY

__all__ = ["DESKTOP", "PHONE", "SAVE_KEY"]

SIDEWAYS = {"width": 740, "height": 360}
# Something that each page draws late.
LAST = {
    "adviser": "copy the page's address",
    "practice": "Rules: ",
    "lab": "The more games you play",
    "odds": "Show as a table",
    "rules": "Sudden victory",
}
FOLLOW = """query => {
    history.replaceState(history.state, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


def settle(page, text):
    expect(page.get_by_text(text).filter(visible=True).last).to_be_visible()
    expect(page.locator(".study[aria-busy=false]").first).to_be_attached()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton").filter(visible=True)).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)
    return page


def follow(page, query):
    """Open another link on the same page, as Back does, which costs far less than loading it."""
    page.evaluate(FOLLOW, query)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page


def go_to(page, title):
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def key(page, number):
    return button(page.get_by_role("group", name="Your roll"), str(number))


def tile(page, number):
    return page.locator(f".tile[data-tile='{number}']")


def answer(page):
    return page.locator(".answer[role=status]")


def expect_query(page, query):
    expect(page).to_have_url(re.compile(re.escape(f"?{query}") + "$"))


def type_tiles(page, text, form="Rules"):
    """Open a rules form and type in its Tiles, without Enter."""
    fold = page.locator("details", has=page.get_by_text(re.compile(f"^{form}:")))
    fold.locator("summary").first.click()
    fold.get_by_text("House rules").click()
    fold.get_by_role("textbox", name="Tiles").fill(text)
    return fold


def double_tap(page, target):
    """Two taps on one spot, the second as soon as the page has answered the first."""
    target.click(trial=True)
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The guard's timers stand still, so that a slow machine cannot turn this into two separate taps.
    page.evaluate(
        "() => { window.timer = setTimeout; window.held = []; setTimeout = (...one) => -held.push(one); }"
    )
    for _ in range(2):
        page.mouse.click(*spot)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.evaluate("() => { setTimeout = timer; for (const one of held) setTimeout(...one); }")
