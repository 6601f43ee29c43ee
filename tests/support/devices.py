"""Browsers at the Together page, driven as people drive them."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 740, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
MARKUP = "<img src=x onerror=alert(1)>"
# As over plain HTTP on a home network, and with nothing to wait for.
PLAIN = """
delete Navigator.prototype.clipboard; delete Navigator.prototype.locks; delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID; localStorage["shutbox.together.speed"] = '"instant"';
StorageManager.prototype.persist = async () => (window.askedToPersist = true);
const parse = JSON.parse;
JSON.parse = (...given) => {
  const read = parse(...given);
  if (read?.table?.code) window.table = read.table;
  return read;
};
"""


class Device:
    def __init__(self, page):
        self.page = page
        self.key = None
        self.root = page.locator(".board")
        self.status = self.root.get_by_role("status")
        self.cards = self.root.get_by_role("list", name="Scoreboard").get_by_role("listitem")

    @property
    def table(self):
        """The latest that the server has sent."""
        return self.page.evaluate("window.table")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def sees(self, text):
        expect(self.root.get_by_text(text).first).to_be_visible()

    def come_in(self, name, way):
        self.root.get_by_label("Your name").fill(name)
        self.button(way).click()
        self.page.wait_for_function("window.table")
        return self

    def create_class(self, name="Ms Lee"):
        self.root.get_by_label("Your name").fill(name)
        self.button("Create a class").click()
        self.keep_key()
        return self

    def keep_key(self):
        """Save the key as a file, and go on."""
        expect(self.button("Go on to the class")).to_be_disabled()
        with self.page.expect_download() as download:
            self.button("Save as a file").click()
        self.button("Go on to the class").click()
        self.page.wait_for_function("window.table")
        self.key = re.search(r"(\w{4} ){5}\w{4}", Path(download.value.path()).read_text(encoding="utf-8"))[0]

    def use_key(self, key):
        self.unfold("I have a teacher's key")
        self.root.get_by_label("Teacher's key").fill(key)
        self.button("Open").click()

    def come_back(self, name):
        """Ask for a seat that is on another device."""
        self.root.get_by_label("Your name").fill(name)
        self.button("Join").click()
        self.button("That is me, on another device").click()
        self.sees("to let you back in")
        return self

    def download(self, button):
        """The name and the rows of the CSV file that a button saves."""
        with self.page.expect_download() as download:
            self.button(button).click()
        lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
        return download.value.suggested_filename, list(csv.DictReader(lines))

    def unfold(self, text):
        """A fold that has just appeared under the finger ignores taps for a moment."""
        self.root.locator("summary:not([aria-disabled])", has_text=text).click()

    def confirm(self, name):
        self.root.get_by_role("dialog", name="Are you sure?").get_by_role("button", name=name).click()

    def begin_a_move(self, choice=0):
        """Roll, or make a move. Returns the step at which that was done."""
        expect(self.page.locator(".board[data-busy=false]")).to_be_visible()
        table = self.table
        board = table["match"]
        if board["phase"] == "pick":
            for tile in board["box"]["choice"]["moves"][choice]:
                self.page.keyboard.press(str(tile))
        elif board["phase"] == "roll":
            self.root.get_by_role("button", name="Roll").last.click()
        else:
            self.button(board["next_label"]).click()
        return table["step"]

    def reaches(self, step):
        self.page.wait_for_function("step => window.table?.step >= step", arg=step)

    def play_turn(self):
        while self.table["to_play"] == self.table["you"]:
            self.reaches(self.begin_a_move() + 1)


def violations(device, axe_source):
    device.page.evaluate(axe_source)
    found = device.root.evaluate("root => axe.run(root, { runOnly: ['wcag2a', 'wcag2aa'] })")
    return [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]]
