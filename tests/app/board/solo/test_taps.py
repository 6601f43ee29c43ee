"""No double tap throws anything away."""

import pytest
from playwright.sync_api import expect
from support.board import PHONE, STOP_GUARDS_CLOCK
from support.saves import DOWN_TO_2_5_9, STUCK_ON_16, STUCK_ON_43, new_save, save_that_rolls

from shutbox._games.match import has_begun

LAST_ROUND = save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="computer", computers=3, rounds=1, speed="slow")
LAST_ROLL = save_that_rolls((1, 2), DOWN_TO_2_5_9)


def test_skip_twice_keeps_the_result_of_the_match(open_board):
    board = open_board(LAST_ROUND, viewport=PHONE)
    board.button("Roll").click()
    board.double_tap(board.button("Skip"))
    assert board.save.match.is_over
    board.click("Play again")
    assert not has_begun(board.save.match)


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
    assert not has_begun(board.save.match)


@pytest.mark.parametrize("speed", ["instant", "slow"])
def test_space_twice_does_not_roll_for_the_next_player(open_board, speed):
    board = open_board(save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="people", speed=speed))
    board.page.evaluate(STOP_GUARDS_CLOCK)
    board.press("Space", "Space")
    board.press("Space")
    assert (board.game.scores, board.game.state.roll) == ((16,), None)
    board.page.evaluate("restartClock()")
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
    board.open("New game")
    board.double_tap(board.button("Remove player 2"))
    board.click("Start")
    assert board.save.names == ("A", "C", "D")


def test_a_panel_stays_open_under_the_second_tap(open_board):
    board = open_board(new_save())
    board.double_tap(board.button("Help"))
    expect(board.panel).to_be_visible()


def test_new_game_twice_keeps_the_match_and_start_twice_does_not_roll(open_board):
    board = open_board(new_save([*STUCK_ON_16, *STUCK_ON_43], mode="people"), viewport=PHONE)
    board.double_tap(board.button("New game"))
    expect(board.panel).to_contain_text("throws away the match")
    assert board.save.match.wins == (1, 0)
    board.double_tap(board.button("Start"))
    expect(board.panel).to_have_count(0)
    assert not has_begun(board.save.match)


def test_new_game_warns_of_a_roll_that_is_still_on_its_way(open_board, server, proxy_to):
    network = proxy_to(server)
    board = open_board(new_save(), url=network.url)
    network.cut()
    for key in ("Space", "n", "n"):
        board.page.keyboard.press(key)
    network.mend()
    expect(board.settle().panel).to_contain_text("throws away the turn")
    expect(board.root.get_by_role("dialog")).to_have_count(1)
    assert board.game.state.roll
