"""Tables as people meet them: several browsers, a poor network, and a server that dies."""

import re

from playwright.sync_api import expect
from support.devices import DESKTOP, MARKUP, SIDEWAYS, violations

from shutbox._rules.fields import FIELDS

RESULT = "wins?|tie|share"
PRESS_REMATCH = """root => setInterval(() => {
  [...root.querySelectorAll("button")].find((one) => one.textContent.includes("Rematch"))?.click();
}, 50)"""
TIME_RESULT = f"""status => {{
  let since = 0;
  new MutationObserver(() => {{
    if (/{RESULT}/.test(status.textContent)) since ||= performance.now();
    else if (since) window.resultShownFor ||= performance.now() - since;
  }}).observe(status, {{ subtree: true, childList: true, characterData: true }});
}}"""
RECORD_AUDIO = """() => {
  window.audioStartedIn = [];
  window.AudioContext = class extends AudioContext {
    constructor() { super(); audioStartedIn.push(window.event?.type); }
  };
}"""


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
    ann.unfold("Choose the match")
    ann.root.get_by_label("Rounds").fill("1")
    ann.unfold("Choose the box and rules")
    ann.unfold("House rules")
    ann.root.get_by_label(FIELDS["shut_wins"].label).uncheck()
    assert violations(ann, axe_source) == []
    ann.button("Start").click()

    expect(ann.page).to_have_title("Your turn · Together · Shut the Box")
    expect(bob.page).to_have_title("Ann's turn · Together · Shut the Box")
    flaky.cut()
    bob.sees("Waiting for the server")
    expect(ann.cards.nth(1)).to_contain_text("away")
    ann.play_turn()
    expect(ann.button("Let the computer play")).to_be_visible()
    flaky.mend()
    expect(bob.page).to_have_title("Your turn · Together · Shut the Box")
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
    expect(cy.page).to_have_title("Your turn · Together · Shut the Box")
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
    expect(cy.page).to_have_title("Ann's turn · Together · Shut the Box")
    ann.button("Table").click()
    ann.button("Delete the table").click()
    ann.confirm("Delete the table")
    cy.sees("The host has deleted this table.")


def test_a_guest_sees_each_result_and_can_look_up_the_last_match(server, device):
    ann = device(f"{server.url}/together").come_in("Ann", "Create a table")
    bob = device(ann.page.url)
    bob.page.evaluate(RECORD_AUDIO)
    bob.come_in("Bob", "Join")
    # A guest who only waits has audio started by their tap on Join.
    assert bob.page.evaluate("audioStartedIn") in (["click"], ["pointerup"])
    ann.unfold("Choose the match")
    ann.root.get_by_label("Rounds").fill("1")
    ann.unfold("Choose the box and rules")
    ann.unfold("House rules")
    ann.root.get_by_label(FIELDS["shut_wins"].label).uncheck()
    ann.button("Start").click()
    ann.page.wait_for_function("table.match")
    ann.play_turn()
    bob.page.wait_for_function("table.to_play === table.you")
    # The host presses Rematch the moment that it appears, and the guest's screen is timed from within.
    ann.root.evaluate(PRESS_REMATCH)
    bob.status.evaluate(TIME_RESULT)
    bob.play_turn()
    assert bob.page.wait_for_function("window.resultShownFor").json_value() > 2000
    bob.button("Table").click()
    bob.button("Last match").click()
    sheet = bob.root.get_by_role("dialog", name="The last match")
    expect(sheet).to_contain_text(re.compile(RESULT))
    expect(sheet.get_by_role("row").nth(1).get_by_role("cell")).to_have_count(2)


def test_a_friend_comes_back_on_another_phone_is_told_when_they_have_no_seat_and_leaves(
    server, device, guest
):
    ann = device(f"{server.url}/together").come_in("Ann", "Create a table")
    seat = guest(ann, "Bob").view["you"]
    guest(ann, "Cy")
    bob = device(ann.page.url).come_back("bob")
    ann.button("Move their seat").click()
    expect(ann.button("Manage Bob")).to_have_count(1)  # Until the answer comes, he is listed twice.
    ann.button("Manage Bob").click()
    ann.button("Move to the watchers").click()
    ann.sees("Bob is waiting for a seat.")
    ann.button("Start").click()
    expect(bob.status).to_contain_text("You have no seat, so you are watching.")
    expect(bob.root.get_by_role("alert").filter(has_text="Ann can give you one.")).to_be_visible()
    assert bob.table["you"] == seat
    ann.button("Table").click()
    ann.button("Give a seat: Bob").click()
    bob.button("Table").click()
    bob.button("Leave the table").click()
    bob.confirm("Leave")
    expect(bob.status).to_have_text("You have left.")
    expect(bob.root.locator(".problem")).to_be_empty()


def test_with_an_unwritable_folder_tables_say_so_and_solo_play_goes_on(own_server, device, axe_source):
    own_server.data.touch()
    own_server.start()
    ann = device(f"{own_server.url}/together?table=BBBBBBBB")
    ann.sees("There is no table with that code")
    ann.root.get_by_label("Your name").fill("Ann")
    ann.button("Create a table").click()
    ann.sees("Its data folder cannot be written to")
    assert violations(ann, axe_source) == []
    ann.page.goto(own_server.url)
    ann.button("Roll").click()
    expect(ann.status).to_contain_text("You rolled")
