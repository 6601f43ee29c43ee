"""Advice that plays for the match, in a real browser. `tests/play/test_goals.py` checks the figures."""

from playwright.sync_api import expect
from support.board import PHONE
from support.saves import new_save


def shutting(*tiles):
    return [((tile // 2, tile - tile // 2), [tile]) for tile in tiles]


SCORING_8 = [*shutting(9, 8, 7, 6, 5, 2), ((1, 1), None)]


def test_hint_plays_for_the_match_and_coach_and_scores_follow(open_board):
    script = [*SCORING_8 * 3, *shutting(9, 8, 7, 5)]
    save = new_save(script, roll=(3, 4), mode="people", rounds=2, lowest_total=True)
    board = open_board(save, viewport=PHONE)
    board.click("Hint")
    expect(board.status).to_contain_text("Shut 1 + 6")
    expect(board.status).to_contain_text("Hint plays to win the match.")
    board.press("1", "6")
    board.finish_round()
    expect(board.open("Coach")).to_contain_text("best for winning the match")
    board.press("Escape")
    chart = board.open("Scores").get_by_role("slider")
    chart.press("End")
    expect(board.panel.locator(".reading")).to_contain_text("Round 2: Player 2 scored")
