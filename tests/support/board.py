"""Drives the board in a browser tab, by the names and roles that a player meets."""

from playwright.sync_api import expect

from shutbox._play.solo.document import read_save
from shutbox._play.solo.games import on_board

SAVE_KEY = "shutbox.save"
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
TILE_KEYS = dict(enumerate("1234567890-=", start=1))

STORE = "([key, save]) => { localStorage[key] = save; dispatchEvent(new StorageEvent('storage', {key})) }"
#: Has a function called just before an action is sent, to the app's server or to the site's worker.
BEFORE_EACH_ACTION = """(act) => {
    for (const [{prototype}, method] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
        const send = prototype[method];
        prototype[method] = function (text) {
            if (text.includes("action")) act();
            send.call(this, text);
        };
    }
}"""
STOP_GUARDS_CLOCK = """() => {
    const [real, now, held] = [setTimeout, performance.now(), []];
    window.setTimeout = (act, ms) => [500, 2500].includes(ms) ? -held.push(act) : real(act, ms);
    performance.now = () => now;
    window.restartClock = () => {
        window.setTimeout = real;
        performance.now = () => Performance.prototype.now.call(performance) + 500;
        for (const act of held) act();
    };
}"""


def keys_for(move):
    return [key for tile in move for key in (["b"] if tile > 100 else []) + [TILE_KEYS[tile % 100]]]


class Board:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".board")
        self.status = self.root.get_by_role("status")
        self.counter = self.root.locator(".stage .counter")
        self.cards = self.root.get_by_role("list", name="Scoreboard").get_by_role("listitem")
        self.panel = self.root.get_by_role("dialog").last

    def settle(self):
        """Wait until everything asked for has been done and drawn."""
        expect(self.page.locator(".board[data-busy=false]")).to_be_visible()
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tile(self, number):
        return self.root.locator(f".stage .tile[data-tile='{number}']")

    def click(self, name):
        self.button(name).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def double_tap(self, control):
        """Tap a control, and the same spot again as soon as the first tap has had its effect.

        The page's clock stands still meanwhile, so the taps are as close on a slow machine as on a fast one.
        """
        control.click(trial=True)
        spot = control.bounding_box()
        self.page.evaluate(STOP_GUARDS_CLOCK)
        for _ in range(2):
            self.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
            self.settle()
        self.page.evaluate("restartClock()")

    def load(self, save):
        """Put another save on the board, as another tab would, and wait until it is laid out."""
        self.page.evaluate(STORE, [SAVE_KEY, save])
        self.settle()
        self.page.evaluate("async () => { for (const _ of 'ab') await new Promise(requestAnimationFrame) }")

    def reload(self):
        self.page.reload()
        self.settle()

    def open(self, name):
        self.click(name)
        expect(self.panel).to_be_visible()
        return self.panel

    def choose(self, group, label):
        self.panel.get_by_role("group", name=group).get_by_role("radio", name=label, exact=True).check()
        self.settle()

    def go_back(self):
        """The browser's Back."""
        self.page.evaluate("history.back()")

    def tiles(self, which):
        """The numbers of the tiles in the box that match a selector."""
        tiles = self.root.locator(f".stage .tile{which}")
        return tuple(sorted(tiles.evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.tile))")))

    @property
    def open_tiles(self):
        return self.tiles(":enabled")

    @property
    def picks(self):
        return self.tiles("[aria-pressed=true]")

    @property
    def text(self):
        return self.page.evaluate("key => localStorage.getItem(key)", SAVE_KEY)

    @property
    def save(self):
        return read_save(self.text)

    @property
    def game(self):
        return on_board(self.save).match.game

    def play_on(self):
        """Roll, or make the first move."""
        state = self.game.state
        self.press(*(keys_for(state.moves[0]) if state.roll else ["Space"]))

    def finish_round(self):
        while not self.game.is_over:
            self.play_on()
