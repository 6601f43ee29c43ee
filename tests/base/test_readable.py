"""Figures, charts and errors that a pupil can read."""

import re

import pytest

from shutbox import Game, Rules, SaveError, WinRound, evaluate, review, simulate, solve

DIGITS = Rules(scoring="digits")


def bars(result):
    return dict(re.findall(r"<title>Score (.*?): (.*?)%</title>", result._repr_html_()))


def test_large_figures_are_written_in_full():
    turn = review(Game.from_text("5+3:1+3+4 1+2", DIGITS))
    for result in (turn, evaluate("random", DIGITS), simulate("best", DIGITS, games=1000, seed=1)):
        assert "e+" not in result._repr_html_()
    assert f"{turn.luck:,.0f}" in turn._repr_html_()


def test_digit_scores_are_charted_by_their_length():
    solution = solve(DIGITS)
    chances, drawn = solution.distribution(), bars(solution)
    assert list(drawn)[:3] == ["0", "1 to 9", "10 to 99"]
    two_tiles = sum(chance for score, chance in chances.items() if 10 <= score <= 99)
    assert float(drawn["10 to 99"]) == pytest.approx(100 * two_tiles, abs=0.05)


def test_a_chart_says_when_a_bar_holds_several_scores():
    solution = solve(Rules(7, rows=2, scoring="front-double"))
    assert "final score, 2 to a bar" in solution._repr_html_()
    assert next(iter(bars(solution))) == "0 to 1"
    assert list(bars(solve(Rules(2)))) == ["0", "1", "2", "3"]


def test_a_solution_says_which_seat_it_plays_for():
    assert "a round of 3, after 9 and 14" in solve(goal=WinRound(3, [9, 14]))._repr_html_()
    assert "a round of 2, going first" in solve(goal=WinRound(2))._repr_html_()


@pytest.mark.parametrize("text", ["8(8) 12(3+9) 2(2) 3", "5+3 8  6+6 3 9  1+1 2  1+2"])
def test_a_game_with_no_colons_is_told_how_to_write_one(text):
    with pytest.raises(SaveError, match=r"line 1, roll 1 .*a colon and the tiles"):
        Game.from_text(text)
