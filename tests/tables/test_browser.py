"""Tables as people meet them: several browsers, a poor network, and a server that dies."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from shutbox import Game, review
from shutbox._rules.fields import FIELDS

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 740, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
MARKUP = "<img src=x onerror=alert(1)>"
# As over plain HTTP on a home network, and with nothing to wait for.
PLAIN = """
delete Navigator.prototype.clipboard; delete Navigator.prototype.locks; delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID; localStorage["shutbox.together.speed"] = '"instant"';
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

    def confirm(self, name):
        self.root.get_by_role("dialog", name="Are you sure?").get_by_role("button", name=name).click()

    def begin_a_move(self):
        """Roll, or make the first move. Returns the step at which that was done."""
        expect(self.page.locator(".board[data-busy=false]")).to_be_visible()
        table = self.table
        board = table["match"]
        if board["phase"] == "pick":
            for tile in board["box"]["choice"]["moves"][0]:
                self.page.keyboard.press(str(tile))
        elif board["phase"] == "roll":
            self.page.keyboard.press("Space")
        else:
            self.button(board["next_label"]).click()
        return table["step"]

    def reaches(self, step):
        self.page.wait_for_function("step => window.table?.step >= step", arg=step)

    def play_turn(self):
        while self.table["to_play"] == self.table["you"]:
            self.reaches(self.begin_a_move() + 1)


@pytest.fixture
def device(browser):
    contexts, faults = [], []

    def device(url, viewport=PHONE):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce"))
        contexts[-1].set_default_timeout(60_000)
        contexts[-1].add_init_script(PLAIN)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        return Device(page)

    yield device
    for context in contexts:
        context.close()
    assert faults == []


def violations(device, axe_source):
    device.page.evaluate(axe_source)
    found = device.root.evaluate("root => axe.run(root, { runOnly: ['wcag2a', 'wcag2aa'] })")
    return [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]]


def test_three_devices_play_a_match_through_lag_a_drop_and_a_kill(own_server, proxy_to, device, axe_source):
    own_server.start()
    slow, flaky = proxy_to(own_server), proxy_to(own_server)
    ann = device(f"{own_server.url}/together", DESKTOP).come_in("Ann", "Create a table")
    code = ann.table["code"]
    ann.sees("shutbox --host 0.0.0.0")
    link = ann.root.get_by_label("Link to this table").input_value()
    assert link == ann.page.url == f"{own_server.url}/together?table={code}"
    bob = device(link.replace(own_server.url, flaky.url))
    bob.sees("Join Ann's table")
    bob.come_in("Bob", "Join")
    cy = device(f"{slow.url}/together", SIDEWAYS)
    cy.root.get_by_label("Table code").fill(f"{code[:4]} {code[4:]}".lower())
    cy.come_in(MARKUP, "Join")
    ann.sees(MARKUP)
    slow.lag = 0.2
    ann.root.get_by_text("Choose the match").click()
    ann.root.get_by_label("Rounds").fill("1")
    ann.root.get_by_text("Choose the box and rules").click()
    ann.root.get_by_text("House rules").click()
    ann.root.get_by_label(FIELDS["shut_wins"].label).uncheck()
    assert violations(ann, axe_source) == []
    ann.button("Start").click()

    expect(ann.page).to_have_title("Your turn · Shut the Box")
    expect(bob.page).to_have_title("Ann's turn · Shut the Box")
    flaky.cut()
    bob.sees("Waiting for the server")
    expect(ann.cards.nth(1)).to_contain_text("away")
    ann.play_turn()
    expect(ann.button("Let the computer play")).to_be_visible()
    flaky.mend()
    expect(bob.page).to_have_title("Your turn · Shut the Box")
    expect(ann.button("Let the computer play")).to_be_hidden()

    bob.reaches(bob.begin_a_move() + 1)
    own_server.kill()
    step = bob.begin_a_move()
    bob.sees("Waiting for the server")
    own_server.start()
    bob.reaches(step + 1)
    assert bob.table["step"] == step + 1
    bob.page.reload()
    bob.reaches(step + 1)
    bob.play_turn()
    expect(cy.page).to_have_title("Your turn · Shut the Box")
    expect(cy.button("Roll")).to_be_in_viewport(ratio=1)
    cy.play_turn()

    scores = [card["value"] for card in cy.table["match"]["scoreboard"]["cards"]]
    for one in (ann, bob, cy):
        one.button("Scores").click()
        expect(one.root.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
            [re.compile(rf"^{s}\b") for s in scores]
        )
        one.button("Close").click()
    bob.button("Coach").click()
    bob.sees("Perfect play averages")
    expect(bob.button("Rematch")).to_be_hidden()
    ann.button("Rematch").click()
    expect(cy.page).to_have_title("Ann's turn · Shut the Box")
    ann.button("Table").click()
    ann.button("Delete the table").click()
    ann.confirm("Delete")
    cy.sees("The host has deleted this table.")


def test_a_class_plays_and_its_csv_agrees_with_review(server, device, axe_source):
    teacher = device(f"{server.url}/together", DESKTOP).come_in("Ms Lee", "Create a class")
    teacher.root.get_by_label("Turns").select_option(label="2")
    teacher.root.get_by_label("The same dice for all").check()
    pupils = [device(teacher.page.url).come_in(name, "Join") for name in ("=Zoë", MARKUP)]
    teacher.button("Start").click()
    for finished, pupil in enumerate(pupils):
        teacher.sees(f"{finished} of 2 finished")
        expect(teacher.button("Download CSV")).to_be_hidden()
        pupil.page.wait_for_function("table.match")
        pupil.play_turn()
        pupil.reaches(pupil.begin_a_move() + 1)
        pupil.play_turn()
    pupils[0].sees("2 of 2 finished")
    with teacher.page.expect_download() as download:
        teacher.button("Download CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()))
    assert [row["Name"] for row in rows] == ["'=Zoë", "'=Zoë", MARKUP, MARKUP]
    turns = [review(Game.from_text(row["Game"])) for row in rows]
    for row, turn in zip(rows, turns, strict=True):
        assert (int(row["Score"]), float(row["Luck"]), float(row["Points lost"])) == (
            turn.score,
            turn.luck,
            turn.cost,
        )
    mean = (turns[0].score + turns[1].score) / 2
    ranks = teacher.root.get_by_role("table", name="Mean score").get_by_role("row")
    expect(ranks).to_have_text([f"1=Zoë{mean:.1f}", f"1{MARKUP}{mean:.1f}"])
    assert violations(teacher, axe_source) == []


def test_with_an_unwritable_folder_tables_say_so_and_solo_play_goes_on(own_server, device, axe_source):
    own_server.data.touch()
    own_server.start()
    ann = device(f"{own_server.url}/together?table=BBBBBBBB")
    ann.sees("There is no table with that code")
    ann.root.get_by_label("Your name").fill("Ann")
    ann.button("Create a table").click()
    ann.sees("its data folder cannot be written to")
    assert violations(ann, axe_source) == []
    ann.page.goto(own_server.url)
    ann.button("Roll").click()
    expect(ann.status).to_contain_text("You rolled")
