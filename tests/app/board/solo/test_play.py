"""Playing in a real browser, against the real server: each mode, each key, the coach."""

import re

import pytest
from playwright.sync_api import expect
from support.board import BEFORE_EACH_ACTION, PHONE, TILE_KEYS
from support.saves import DOWN_TO_1_2_3_4, DOWN_TO_2_5_9, STUCK_ON_16, Visitor, new_save, save_that_rolls

from shutbox import Rules, solve

MARKUP = "<img src=x onerror=alert(1)>"
PRESS_ALL = "keys => keys.forEach(key => document.dispatchEvent(new KeyboardEvent('keydown', {key})))"


def test_a_first_visit_plays_a_whole_solo_game_by_hint(open_board):
    board = open_board(reduced_motion="no-preference", framed=True)
    while not board.game.is_over:
        state = board.game.state
        if state.roll is None:
            board.play_on()
            continue
        expect(board.button("Roll")).to_be_disabled()
        board.click("Hint")
        best = solve().best_move(state.open_tiles, state.roll)
        assert board.tiles(".hinted") == best
        expect(board.status).to_contain_text(f"Shut {' + '.join(map(str, best))}.")
        board.press(*(TILE_KEYS[tile] for tile in best))
    (score,) = board.game.scores
    expect(board.status).to_contain_text(f"You score {score}" if score else "You shut the box!")
    assert sum(board.open_tiles) == score
    board.click("Play again")
    assert len(board.open_tiles) == 9
    expect(board.open("Statistics").locator(".figures div").first).to_have_text("Games played1")


def test_picking_needs_no_server_and_a_move_flips_by_itself(open_board):
    count_frames = f"window.sent = 0; ({BEFORE_EACH_ACTION})(() => sent++)"
    board = open_board(new_save([((1, 1), (2,))], roll=(4, 5)), before=count_frames)
    sent = board.page.evaluate("sent")
    expect(board.tile(2)).to_be_disabled()
    board.tile(7).click()  # It leads nowhere, with the 2 shut, and still lights.
    expect(board.tile(7)).to_have_attribute("aria-pressed", "true")
    expect(board.counter).to_have_text("Selected 7 of 9")
    board.tile(3).click()
    assert board.picks == (7,)
    expect(board.counter).to_have_text("Tap a lit tile to let it go")
    board.tile(7).click()
    board.tile(4).click()
    assert board.picks == (4,)
    assert board.page.evaluate("sent") == sent
    board.tile(5).click()
    assert board.settle().open_tiles == board.game.state.open_tiles == (1, 3, 6, 7, 8, 9)
    board.tile(1).click()
    expect(board.counter).to_have_text("Roll first")


def test_under_another_matching_only_tiles_of_a_move_light(open_board):
    board = open_board(new_save(roll=(2, 5), rules=Rules(matching="each-die")))
    expect(board.counter).to_have_text("Pick the total, or a tile for each die")
    board.press("3", "2", "7")
    assert board.picks == (2,)
    board.press("5")
    assert board.game.history[-1].shut == (2, 5)


def test_every_tile_key_picks_and_drops_and_escape_drops_all(open_board):
    board = open_board(new_save(roll=(6, 6, 6, 6), rules=Rules(12, dice=4)))
    for tile, key in TILE_KEYS.items():
        board.press(key)
        assert board.picks == (tile,)
        board.press(key)
        assert board.picks == ()
    board.press("0", "=", "Alt+1")
    expect(board.counter).to_have_text("Selected 22 of 24")
    board.press("Escape")
    expect(board.counter).to_have_text("Selected 0 of 24")
    board.press("h")
    assert board.tiles(".hinted") == solve(Rules(12, dice=4)).best_move(range(1, 13), 24)
    board.press("n")
    board.click("Start")
    expect(board.button("Roll")).to_be_enabled()
    assert board.game.state.roll is None
    expect(board.root.locator(".key-line")).to_contain_text("N new game")


@pytest.mark.parametrize(("key", "dice"), [("Space", 2), ("Enter", 2), ("1", 1), ("2", 2)])
def test_keys_roll_and_choose_the_dice(open_board, key, dice):
    board = open_board(new_save(DOWN_TO_1_2_3_4))
    expect(board.button("Roll 1 die")).to_be_enabled()
    board.click("Hint")  # A clicked button must not swallow the key.
    expect(board.root.locator(".controls .hinted")).to_have_text("Roll 2 dice")
    board.press(key)
    faces = board.game.state.roll or board.game.history[-1].roll
    assert len(faces) == dice
    expect(board.root.get_by_role("img")).to_have_accessible_name(
        f"Dice showing {' and '.join(map(str, faces))}"
    )
    assert board.root.locator(".top .pip").count() == sum(faces)


def test_the_focus_follows_someone_playing_by_tab_and_enter(open_board):
    board = open_board(save_that_rolls((1, 2)))
    board.button("Roll").focus()
    board.press("Enter")
    expect(board.tile(1)).to_be_focused()
    board.press("Space", "Tab", "Enter")
    assert board.game.history[-1].shut == (1, 2)
    expect(board.button("Roll")).to_be_focused()


def test_rapid_keys_are_neither_lost_nor_doubled(open_board):
    """Each move and the next roll are typed at once, before the server has answered either."""
    visitor = Visitor(new_save(rules=Rules(12), roll=(6, 6)))
    board = open_board(visitor.text)
    while visitor.view["phase"] == "pick":
        visitor.attempt(move := visitor.next_action())
        visitor.attempt({"type": "roll"})
        board.page.evaluate(PRESS_ALL, [*(TILE_KEYS[tile] for tile in move["tiles"]), " "])
        assert board.settle().text == visitor.text
    assert len(board.game.history) > 3


def test_shutting_the_box_closes_the_lid(open_board):
    board = open_board(new_save(DOWN_TO_1_2_3_4, roll=(5, 5)))
    expect(board.root.get_by_text("Box shut!")).to_be_hidden()
    board.press("1", "2", "3", "4")
    expect(board.root.get_by_text("Box shut!")).to_be_visible()
    expect(board.status).to_contain_text("You shut the box!")
    assert board.page.evaluate("document.getAnimations().length") == 0
    assert board.root.locator(".confetti i").count() == 0  # Motion is reduced here.


def test_a_computers_turn_plays_out_and_can_be_skipped(open_board):
    board = open_board(save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="computer", computers=3, speed="slow"))
    board.button("Roll").click()
    expect(board.status).to_contain_text("You score 16 (2 + 5 + 9). Nothing open makes 3.")
    expect(board.root.get_by_text("Score to beat: 16")).to_be_visible()
    expect(board.status).to_contain_text("Computer 1 rolls")
    board.click("Skip")
    expect(board.cards.locator(".card-value")).to_have_text([str(score) for score in board.game.scores])
    expect(board.status).to_contain_text("the round with")
    wins = [f"{won} won" for won in board.save.match.wins]
    board.click("Next round")
    expect(board.cards.locator(".card-detail")).to_have_text(wins)


def test_named_people_play_a_match_and_play_on_and_a_name_stays_text(open_board):
    board = open_board(new_save(rules=Rules(3, one_die=False), speed="instant"))
    form = board.open("New game")
    board.choose("Mode", "Pass and play")
    board.choose("Computer players", "1")
    form.get_by_label("Name of player 1").fill(MARKUP)
    board.click("Add a player")
    form.get_by_label("Rounds").fill("1")
    board.click("Start")
    expect(board.cards.locator(".card-name")).to_have_text([MARKUP, "Player 2", "Player 3", "Computer"])
    expect(board.status).to_contain_text(f"{MARKUP} to roll.")
    board.finish_round()
    expect(board.status).to_contain_text("the match with")
    expect(board.open("Scores").get_by_role("columnheader").nth(1)).to_have_text(MARKUP)
    board.click("Close")
    board.open("Coach")
    board.click(MARKUP)
    expect(board.panel).to_contain_text(f"{MARKUP} scored")
    assert board.root.locator("img").count() == 0
    board.click("Close")
    board.open("Play on").get_by_label("Rounds").fill("2")
    board.click("Next round")
    expect(board.root.get_by_text("Round 2 of 2")).to_be_visible()


def test_new_game_changes_nothing_until_it_is_started(open_board):
    text, rules = new_save(roll=(4, 5)), Rules(12, matching="one-tile")
    board = open_board(text)
    board.press("4")
    board.open("New game")
    board.press("n", "5", "Enter")  # Keys are not for the box while a panel covers it.
    board.choose("Box", "Ten")
    board.click("Close")
    assert (board.text, board.picks) == (text, (4,))

    form = board.open("New game")
    expect(form.get_by_role("radio", name="Classic")).to_be_checked()
    expect(form.get_by_role("alert")).to_contain_text("throws away the turn")
    board.choose("Box", "Twelve")
    form.get_by_text("House rules").click()
    form.get_by_label("A roll shuts").select_option(label="A single tile")
    expect(form).to_contain_text(rules.describe().splitlines()[0])
    board.click("Start")
    expect(board.tile(12)).to_be_visible()
    expect(board.open("Help").get_by_role("listitem")).to_have_text(rules.describe().splitlines())


def test_a_refused_number_is_shown_in_place_of_starting(open_board):
    board = open_board(new_save(mode="people"), viewport=PHONE)
    limit = board.open("New game").get_by_label("Points limit")
    limit.fill("45-")
    board.choose("Mode", "Against the computer")
    board.click("Start")
    expect(board.panel.get_by_text("must be a whole number")).to_be_in_viewport()
    expect(limit).to_have_value("45-")
    limit.fill("45")
    board.click("Start")
    expect(board.root.get_by_text("out at 45 points")).to_be_visible()


def test_a_refused_name_says_why_even_if_settings_is_closed_at_once(open_board):
    board = open_board(new_save(mode="people", people=("Ann", "Bob")))
    board.open("Settings").get_by_label("Name of player 2").fill("Ann")
    board.panel.get_by_role("switch", name="Sound").click()
    expect(board.settle().panel.get_by_text("Ann is taken")).to_be_visible()
    board.click("Close")
    expect(board.root.locator(".notice")).to_contain_text("Nothing was changed. The name Ann is taken")


def test_back_closes_the_top_panel_and_then_leaves_the_page(open_board):
    board = open_board(new_save(), framed=True)
    page, dialogs = board.page, board.root.get_by_role("dialog")
    page.get_by_role("link", name="Adviser").click()
    expect(board.button("Settings")).to_have_count(0)
    page.get_by_role("link", name="Play", exact=True).click()
    expect(board.button("Settings")).to_be_visible()
    board.settle().press("Enter")  # The menu's link has the focus, and must not take the key.
    assert board.game.state.roll

    board.open("Settings")
    board.click("Reset")
    expect(dialogs).to_have_count(2)
    for left in (1, 0):
        board.go_back()
        expect(dialogs).to_have_count(left)
    board.open("Help")
    board.click("Close")
    board.go_back()
    expect(page).to_have_url(re.compile("adviser"))


def test_sound_is_made_only_when_it_is_on(open_board):
    count = "window.sounds = 0; AudioBufferSourceNode.prototype.start = () => window.sounds++"
    board = open_board(new_save(roll=(4, 5)), before=count)
    board.press("1")
    assert board.page.evaluate("sounds") == 1
    board.open("Settings").get_by_role("switch", name="Sound").uncheck()
    board.click("Close")
    board.press("2")
    assert board.page.evaluate("sounds") == 1


def test_the_coach_answers_in_one_tap_and_lets_a_mistake_be_retried(open_board):
    board = open_board(new_save(STUCK_ON_16), viewport=PHONE)
    coach = board.open("Coach")
    expect(coach).to_contain_text(
        re.compile(r"averages 11\.0\. The dice cost you \d+\.\d\. Your choices cost \d")
    )
    chart = coach.get_by_role("slider")
    expect(chart).to_contain_text("Expected score (points)")
    chart.press("End")
    expect(coach.locator(".reading")).to_contain_text("Roll 5: 1 + 2 = 3")
    chart.hover(position={"x": 60, "y": 60})
    expect(chart).to_have_attribute("aria-valuenow", "1")

    mistake = coach.get_by_role("group", name="Mistake 1")
    expect(mistake).not_to_contain_text("3 + 5")
    for tiles, verdict in [((1, 2, 5), "Not 1 + 2 + 5"), ((3, 5), "Yes, 3 + 5 is best")]:
        for tile in tiles:
            mistake.get_by_role("button", name=f"Tile {tile}").click()
        expect(mistake.get_by_text(verdict)).to_be_in_viewport(ratio=1)
    board.click("Show the answer")
    expect(mistake).to_contain_text("The lowest score comes from 3 + 5")
    mistake.get_by_role("button", name="Why?").click()
    expect(board.panel.get_by_role("heading", level=3)).to_have_text(["Shut 3 + 5 Better", "Shut 1 + 3 + 4"])
    board.go_back()
    expect(board.root.get_by_role("dialog")).to_have_attribute("aria-label", "Bad luck or bad play?")


def test_hint_says_why_in_one_tap_and_keys_do_not_play_behind_it(open_board):
    board = open_board(new_save(roll=(4, 5)), viewport=PHONE)
    board.click("Hint")
    expect(board.open("Why?")).to_contain_text("Shut 9 Better")
    board.press("9", "Escape")
    assert (board.tiles(".hinted"), board.game.state.roll) == ((9,), (4, 5))


def test_a_links_rules_wait_for_start_and_then_leave_the_address(open_board, play_url):
    board = open_board(new_save(roll=(4, 5)))
    board.page.goto(f"{play_url.rstrip('/')}/?box=twelve&embed=yes")
    expect(board.panel).to_contain_text("This throws away the turn")
    assert board.game.state.roll == (4, 5)
    board.click("Start")
    expect(board.tile(12)).to_be_visible()
    assert board.page.url.endswith("/?embed=yes")


def test_the_verdict_leads_to_the_reason(open_board):
    board = open_board(new_save([((2, 2), (1, 3)), ((1, 1), (2,)), ((1, 1), ())]))
    expect(board.status).to_contain_text("Your only mistake")
    expect(board.open("Why?").locator(".better")).to_contain_text("Shut 4")


def test_keys_go_by_their_place_on_an_azerty_keyboard(open_board):
    board = open_board(new_save(roll=(6, 6, 6, 6), rules=Rules(12, dice=4)))
    for key, code, shift in [("&", "Digit1", False), ("-", "Digit6", False), ("2", "Digit2", True)]:
        board.page.dispatch_event("body", "keydown", {"key": key, "code": code, "shiftKey": shift})
    assert board.settle().picks == (1, 2, 6)


def test_space_rolls_after_a_panel_is_closed_with_escape(open_board):
    board = open_board(new_save())
    board.button("Statistics").focus()
    board.press("Enter")
    expect(board.panel).to_be_visible()
    board.press("Escape", "Space")
    assert board.game.state.roll
    expect(board.panel).to_have_count(0)
