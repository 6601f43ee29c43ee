"""Drives the board in a browser tab, by the names and roles that a player meets."""

from playwright.sync_api import expect

from shutbox.app.play.save import read_save

SAVE_KEY = "shutbox.save"
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
TILE_KEYS = dict(enumerate("1234567890-=", start=1))


class Board:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".board")
        self.status = self.root.get_by_role("status")
        self.counter = self.root.locator(".counter")
        self.cards = self.root.get_by_role("list", name="Scoreboard").get_by_role("listitem")
        self.panel = self.root.get_by_role("dialog").last

    def settle(self):
        """Wait until everything asked for has been done and drawn."""
        expect(self.page.locator(".board[data-busy=false]")).to_be_visible()
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tile(self, number):
        return self.root.locator(".box").get_by_role("button", name=f"Tile {number}", exact=True)

    def click(self, name):
        self.button(name).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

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

    def tiles(self, which):
        """The numbers of the tiles in the box that match a selector."""
        tiles = self.root.locator(f".box .tile{which}")
        return tuple(tiles.evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.number))"))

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
        return self.save.match.game

    def play_on(self):
        """Roll, or make the first move."""
        state = self.game.state
        self.press(*([TILE_KEYS[tile] for tile in state.moves[0]] if state.roll else ["Space"]))

    def finish_round(self):
        while not self.game.is_over:
            self.play_on()
