"""Plays a game and opens each page in Firefox and WebKit. It runs only when named: `.ci/run browsers`.

Screenshots go to `target/screenshots`, for a person to look at.
"""

from pathlib import Path

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait
from support import other_browsers as engines
from support.board import SAVE_KEY

from shutbox._play.solo.document import read_save

SCREENSHOTS = Path(__file__).parents[4] / "target" / "screenshots"
SIZES = {"phone": (360, 640), "sideways": (740, 360), "desktop": (1200, 720)}
#: What each page beside Play shows once it is drawn.
READY = {
    "together": ".board input",
    "adviser": ".answer h2",
    "practice": ".quiz h2",
    "lab": ".lab .tally strong",
    "odds": ".vega-embed :is(svg, canvas)",
    "rules": ".study-card",
}

# A window cannot be made as small as a phone, so the app is put in a frame, on a page of its own origin.
FRAME = """
const [address, width, height] = arguments;
const frame = Object.assign(document.createElement("iframe"), { src: address, width, height });
frame.style.border = "0";
document.body.style.margin = "0";
document.body.replaceChildren(frame);
const faults = (window.faults ??= []);
frame.contentWindow.addEventListener("error", (event) => faults.push(event.message));
frame.contentWindow.addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
return frame;
"""
FIND = """
const within = (root) => [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(arguments[0]) && element.getClientRects().length ? [element] : []),
    ...(element.shadowRoot ? within(element.shadowRoot) : []),
]);
return within(document);
"""
AFTER_PAINTING = """
const frame = () => new Promise(requestAnimationFrame);
const roots = [document, ...[...document.querySelectorAll("*")].flatMap((one) => one.shadowRoot ?? [])];
const moving = roots.flatMap((root) => root.getAnimations());
const ending = moving.filter((one) => one.effect.getComputedTiming().endTime < Infinity);
Promise.allSettled(ending.map((one) => one.finished)).then(frame).then(frame).then(arguments[0]);
"""
IS_IN_VIEW = """
const { top, left, bottom, right } = arguments[0].getBoundingClientRect();
return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
"""


class Tab:
    def __init__(self, driver, engine):
        self.driver, self.engine = driver, engine

    def open(self, server, address, size):
        self.driver.switch_to.default_content()
        self.driver.get(f"{server.url}/_stcore/health")
        self.frame = self.driver.execute_script(FRAME, address, *SIZES[size])
        self.driver.switch_to.frame(self.frame)

    def find(self, selector):
        """The elements that are laid out, in shadow roots too."""
        return self.driver.execute_script(FIND, selector)

    def wait_for(self, condition):
        wait = WebDriverWait(self.driver, engines.PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def settle(self):
        self.wait_for(lambda: self.find(".board[data-busy=false]:not([data-guarded])"))

    def button(self, label):
        buttons = self.find(".board button")
        return next(one for one in buttons if one.get_property("textContent").strip().startswith(label))

    def tap(self, element):
        assert self.driver.execute_script(IS_IN_VIEW, element)
        element.click()
        self.settle()

    @property
    def game(self):
        return read_save(self.driver.execute_script("return localStorage[arguments[0]]", SAVE_KEY)).match.game

    def photograph(self, name):
        """Also checks that no script has failed."""
        self.driver.execute_async_script(AFTER_PAINTING)
        self.driver.switch_to.default_content()
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        self.driver.save_screenshot(SCREENSHOTS / f"{self.engine}-{name}.png")
        assert [
            one for one in self.driver.execute_script("return faults") if "ResizeObserver" not in one
        ] == []
        self.driver.switch_to.frame(self.frame)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def tab(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as driver:
            driver.set_window_size(1300, 950)
            yield Tab(driver, request.param)


@pytest.mark.parametrize("size", SIZES)
def test_a_game_is_played_in_one_view(tab, server, size):
    tab.open(server, server.url, size)
    tab.settle()
    if tab.game.is_over:
        tab.tap(tab.button("Play again"))
    while not (game := tab.game).is_over:
        if game.state.roll is None:
            tab.tap(tab.button("Roll"))
            continue
        for tile in game.state.moves[0]:
            tab.tap(*tab.find(f".stage .tile[data-tile='{tile}']"))
        assert tab.game.history[-1].shut == game.state.moves[0]
    shown = [int(tile.get_dom_attribute("data-tile")) for tile in tab.find(".stage .tile:enabled")]
    assert tuple(shown) == game.state.open_tiles
    (status,) = tab.find(".board [role=status]")
    assert (f"You score {game.scores[0]}" if game.scores[0] else "shut the box") in status.get_property(
        "textContent"
    )
    tab.photograph(f"play-{size}")

    tab.open(server, server.url, size)
    tab.settle()
    assert tab.game.history == game.history
    for panel in ("Coach", "Settings"):
        tab.tap(tab.button(panel))
        (dialog,) = tab.wait_for(lambda: tab.find("dialog[open]"))
        tab.photograph(f"{panel.lower()}-{size}")
        tab.driver.execute_script("arguments[0].close()", dialog)
        tab.settle()


def test_each_page_opens(tab, server):
    tab.open(server, server.url, "desktop")
    tab.settle()
    addresses = {link.get_property("href") for link in tab.find("[data-testid=stTopNavLink]")}
    assert {address.rpartition("/")[2] for address in addresses} == {"", *READY}
    for page, ready in READY.items():
        for size in ("phone", "desktop"):
            tab.open(server, f"{server.url}/{page}", size)
            tab.wait_for(lambda ready=ready: tab.find(ready))
            tab.photograph(f"{page}-{size}")
            assert tab.find("[data-testid=stException]") == []
            assert tab.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert "Traceback" not in server.output()
