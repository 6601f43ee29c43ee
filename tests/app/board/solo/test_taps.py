"""No double tap throws anything away."""

import pytest
from playwright.sync_api import expect
from support.board import PHONE, STOP_GUARDS_CLOCK
from support.saves import DOWN_TO_2_5_9, STUCK_ON_16, STUCK_ON_43, new_save, save_that_rolls

LAST_ROUND = save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="computer", computers=3, rounds=1, speed="slow")
LAST_ROLL = save_that_rolls((1, 2), DOWN_TO_2_5_9)


def test_skip_twice_keeps_the_result_of_the_match(open_board):
    board = open_board(LAST_ROUND, viewport=PHONE)
    board.button("Roll").click()
    board.double_tap(board.button("Skip"))
    assert board.save.match.is_over
    board.click("Play again")
    assert not board.save.has_begun


def test_roll_twice_keeps_the_result_of_a_solo_game(open_board):
    board = open_board(LAST_ROLL, viewport=PHONE)
    board.double_tap(board.button("Roll"))
    assert board.game.scores == (16,)


def test_roll_twice_does_not_roll_for_the_next_player(open_board):
    board = open_board(save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="people", speed="instant"))
    board.double_tap(board.button("Roll"))
    assert (board.game.scores, board.game.state.roll) == ((16,), None)


@pytest.mark.parametrize("focused", [False, True])
def test_space_twice_keeps_the_result(open_board, focused):
    board = open_board(LAST_ROLL)
    if focused:
        board.button("Roll").focus()
    board.page.evaluate(STOP_GUARDS_CLOCK)
    board.press("Space")
    board.press("Space")
    assert board.game.scores == (16,)
    board.page.evaluate("restartClock()")
    board.press("Space")
    assert not board.save.has_begun


@pytest.mark.parametrize("speed", ["instant", "slow"])
def test_space_twice_does_not_roll_for_the_next_player(open_board, speed):
    board = open_board(save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="people", speed=speed))
    board.page.evaluate(STOP_GUARDS_CLOCK)
    board.press("Space", "Space")
    board.press("Space")
    assert (board.game.scores, board.game.state.roll) == ((16,), None)
    board.page.evaluate("restartClock(); new Promise(done => setTimeout(done, 500))")
    board.press("Space")
    assert len(board.game.history) > 5 or board.game.state.roll


def test_tiles_tapped_before_the_dice_land_are_not_played(open_board, server, proxy_to):
    network = proxy_to(server)
    board = open_board(save_that_rolls((2, 4)), url=network.url)
    network.cut()
    board.button("Roll").click()
    for tile in (1, 2, 3):
        board.tile(tile).click()
    network.mend()
    assert (board.settle().picks, sum(board.game.state.roll), board.game.history) == ((), 6, ())
    board.press("6")
    assert board.game.history[-1].shut == (6,)


def test_remove_twice_removes_one_player(open_board):
    board = open_board(new_save(mode="people", people=("A", "B", "C", "D")), viewport=PHONE)
    board.open("Settings")
    board.double_tap(board.button("Remove player 2"))
    assert board.save.settings.people == ("A", "C", "D")


def test_a_panel_stays_open_under_the_second_tap(open_board):
    board = open_board(new_save())
    board.double_tap(board.button("Help"))
    expect(board.panel).to_be_visible()


def test_new_settings_never_clear_a_match_unasked(open_board):
    board = open_board(new_save([*STUCK_ON_16, *STUCK_ON_43], mode="people"), viewport=PHONE)
    board.open("Settings")
    last_box = board.panel.get_by_role("group", name="Box").get_by_role("radio").last
    last_box.evaluate("box => box.scrollIntoView({block: 'end'})")
    board.double_tap(last_box)
    expect(board.root.get_by_role("dialog")).to_have_count(1)
    board.double_tap(board.button("Start a new game now"))
    expect(board.panel).to_contain_text("clears the scoreboard")
    assert board.save.match.wins == (1, 0)
    board.click("Start a new game")
    expect(board.button("Start a new game now")).to_be_hidden()
    assert board.save.match.wins == (0, 0)


def test_new_game_asks_about_a_roll_that_is_still_on_its_way(open_board, server, proxy_to):
    network = proxy_to(server)
    board = open_board(new_save(), url=network.url)
    network.lag = 0.2
    board.press("Space", "n", "n")
    expect(board.root.get_by_role("dialog")).to_have_count(1)
    board.click("Cancel")
    assert board.game.state.roll
