"""Other boxes and ways to play, in a real browser."""

import re

from playwright.sync_api import expect
from support.board import PHONE
from support.saves import DOWN_TO_1_2_3_4, STUCK_ON_16, Visitor, new_save, save_that_rolls

from shutbox import Rules

TWO_ROWS = Rules.named("two-rows")


def test_a_back_tile_is_covered_until_its_front_one_goes_with_it(open_board):
    board = open_board(new_save(roll=(4, 6), rules=TWO_ROWS), viewport=PHONE)
    assert board.tiles(".covered") == tuple(range(101, 110))
    board.click("Back tile 8, covered")
    assert board.picks == (108,)  # 2 and b8 make 10.
    board.press("Escape")
    board.click("Back tile 1, covered")
    board.click("Back tile 2, covered")
    expect(board.counter).to_have_text("b2 is covered by 8")
    board.press("Escape", "1", "b", "9")
    assert board.game.history[-1].shut == (1, 109)
    expect(board.status).to_contain_text("You shut 1 + b9.")


def test_a_number_key_takes_the_back_tile_once_the_front_one_is_down(open_board):
    board = open_board(new_save([((2, 3), (5,))], roll=(2, 3), rules=TWO_ROWS))
    expect(board.button("Back tile 5")).to_be_enabled()
    board.press("5")
    assert board.game.history[-1].shut == (105,)


def test_a_pick_that_could_grow_waits_for_the_players_word(open_board):
    board = open_board(new_save(roll=(4, 5), rules=Rules(12, targets=("sum", "product"))), viewport=PHONE)
    expect(board.counter).to_have_text("Selected 0 of 9 or 20")
    board.press("9")
    assert board.game.history == ()
    board.press("-")
    assert board.game.history[-1].shut == (9, 11)

    board.load(new_save(roll=(3, 6), rules=Rules(matching="either")))
    board.tile(3).click()
    board.click("Shut 3 or pick more")
    assert board.game.history[-1].shut == (3,)


def test_in_rotation_the_box_passes_on_after_each_move(open_board):
    board = open_board(new_save(roll=(4, 5), mode="people", order="rolls", speed="instant"))
    board.press("9")
    expect(board.status).to_contain_text("Player 2 to roll. Player 1 shut 9.")
    assert len(board.open_tiles) == 9
    expect(board.cards.first.get_by_role("img")).to_have_accessible_name(
        "Open tiles: 1, 2, 3, 4, 5, 6, 7 and 8"
    )


def test_real_dice_are_tapped_in_and_taken_back(open_board):
    board = open_board(new_save(DOWN_TO_1_2_3_4, own_dice=True, speed="instant"), viewport=PHONE)
    board.double_tap(board.button("Die 6"))
    expect(board.status).to_contain_text("You score 10")
    board.click("Undo")
    board.click("Die 5")
    board.click("Undo")
    board.click("Die 3")
    board.click("One die")
    assert board.game.state.roll == (3,)
    board.press("u", "2", "1")
    assert board.game.state.roll == (2, 1)


def test_typed_tiles_count_without_enter(open_board):
    board = open_board()
    form = board.open("New game")
    form.get_by_text("House rules").click()
    form.get_by_label("Tiles", exact=True).fill("1 3 5 7 9")
    board.click("Start")
    assert board.open_tiles == (1, 3, 5, 7, 9)


def test_the_game_of_the_day_is_played_shared_and_left(open_board):
    clipboard = ["clipboard-read", "clipboard-write"]
    share_sheet = "navigator.share = async (data) => { window.shared = data }"
    board = open_board(new_save(roll=(4, 5), speed="instant"), permissions=clipboard, before=share_sheet)
    board.open("Daily")
    board.click("Play today's game")
    expect(board.button("Hint")).to_be_hidden()
    ahead = Visitor(board.text)
    while not ahead.save.daily.result:
        all_but_the_last_action = ahead.text
        ahead.attempt({"type": "next_round"} if ahead.view["next"] else ahead.next_action())
    board.load(all_but_the_last_action)
    board.play_on()
    board.click("Copy")
    expect(board.panel).to_contain_text("Copied.")
    copied = board.page.evaluate("navigator.clipboard.readText()")
    assert f"Score {board.save.daily.result.score}, with" in copied
    assert copied.endswith("?daily")
    board.click("Share")
    assert board.page.evaluate("shared.text") == copied
    board.panel.get_by_role("button", name="Back to my game").click()
    expect(board.counter).to_have_text("Selected 0 of 9")


def test_the_coach_gives_a_game_as_text_and_reviews_a_pasted_one(open_board):
    board = open_board(new_save(STUCK_ON_16))
    coach = board.open("Coach")
    expect(coach.get_by_label("This game as text")).to_have_value(board.game.to_text())
    coach.get_by_text("Review a written game").click()
    coach.get_by_label("A game to review").fill("8:8 7:9")
    board.click("Review")
    expect(coach).to_contain_text(re.compile("roll 2"))
    coach.get_by_label("A game to review").fill("5+3:8 12:3+9 2:2 3")
    board.click("Review")
    expect(board.panel).to_contain_text("You scored 23")


def test_the_felt_rolls(open_board):
    board = open_board(save_that_rolls((4, 5)))
    board.root.locator(".felt").click()
    expect(board.counter).to_have_text("Selected 0 of 9")
