import itertools
from fractions import Fraction

import pytest
from support.command import as_csv, as_json, run

from shutbox import Rules, WinRound, seat_odds, solve
from shutbox._rules.saved import rules_from_dict


def test_odds():
    assert "9.76% (1 in 10.2)" in run("odds --distribution --players 2")
    found = as_json("odds --players 3 --distribution")
    assert Fraction(found["mean_score_exact"]) == solve().exact()
    assert found["shut_chance"] == solve(goal="shut").value()
    assert tuple(found["seat_odds"]) == seat_odds(Rules(), 3)
    assert {int(score): chance for score, chance in found["distribution"].items()} == solve().distribution()
    assert as_json("odds --tiles 17")["mean_score_exact"] is None
    assert "0.077% (1 in 1,296.0)" in run("odds --dice 4 --one-die never --open 4")
    assert "0.00%" in run("odds --tiles 13,14")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("--open 1,4,5,6,7,8 --roll 12", "Shut 5 + 7."),
        ("--open 1 4 5 6 7 8 --roll 6 6", "Shut 5 + 7."),
        ("--open 145678 --roll 6+6", "Shut 5 + 7."),
        ("--open 124", "Roll 1 die."),
        ("--open 124 --goal shut", "Roll 2 dice."),
        ("--open 2468 --roll 10 --scores 3", "Shut 4 + 6."),
        ("--open 24 --roll 4 --matching one-tile", "Shut 4."),
        ("--open 2,5,9 --roll 3", "Nothing open makes 3. The final score is 16."),
        ("--open ''", "The box is shut."),
    ],
)
def test_hint(line, first):
    assert run(f"hint {line}").splitlines()[0] == first


def test_hint_as_json():
    found = as_json("hint --open 2468 --roll 4,6 --players 3 --scores 3")
    values = solve(goal=WinRound(3, [3])).move_values([2, 4, 6, 8], 10)
    assert [(tuple(one["move"]), one["value"]) for one in found["moves"]] == list(values.items())
    assert (found["best_move"], as_json("hint --open 124")["best_dice"]) == ([4, 6], 1)


def test_odds_as_csv():
    rows = as_csv("odds --distribution --players 2")
    assert rows[0]["exactly"] == str(solve().exact()).replace("/", " over ")
    chances = {int(row["of"]): float(row["value"]) for row in rows if row["figure"] == "score_chance"}
    assert chances == solve().distribution()
    assert [float(row["value"]) for row in rows[-2:]] == list(seat_odds(Rules(), 2))


def test_two_rows():
    assert "19.427" in run("odds --box two-rows")  # as Dan Hathaway published
    assert str(solve(Rules.named("two-rows")).exact()) in run("odds --box two-rows")
    assert "with 1, b1 and b9 open" in run("odds --box two-rows --open 1 b1 B9")
    assert "Shut 1 + b9 " in run("hint --box two-rows --roll 10")
    assert "Shut 1 + b9 " not in run("hint --box two-rows --roll 10 --no-reach-behind")
    assert as_json("hint --rows 2 --open b1-b9 --roll 9")["open_tiles"] == list(range(101, 110))


@pytest.mark.parametrize("flags", ["", "--matching each-die", "--box times-tables", "--unlucky doubles"])
def test_hint_gives_each_rolls_chance_and_that_of_the_end(flags):
    found = as_json(f"hint --open 1,2,6 {flags}")
    rules = rules_from_dict(found["rules"])
    for dice in (1, 2):
        throws = list(itertools.product(range(1, 7), repeat=dice))
        ends = sum(not rules.moves([1, 2, 6], faces) for faces in throws) / len(throws)
        rolls = [roll for roll in found["rolls"] if roll["dice"] == dice]
        assert found["end_chances"][str(dice)] == pytest.approx(ends)
        assert sum(roll["chance"] for roll in rolls) == pytest.approx(1)
        assert sum(roll["chance"] for roll in rolls if not roll["best_move"]) == pytest.approx(ends)
    assert found["end_chance"] == found["end_chances"][str(found["best_dice"])]
    assert len(as_csv(f"hint --open 1,2,6 {flags}")) == len(found["rolls"])


def test_hint_for_a_roll_gives_its_chance():
    found = as_json("hint --open 1,2,3 --roll 3")
    assert found["roll_chances"] == {"1": pytest.approx(1 / 6), "2": pytest.approx(2 / 36)}
    assert (found["best_move"], found["end_chances_after"]) == ([3], [0.5, pytest.approx(5 / 6)])
    assert "5.56% with 2 dice" in run("hint --box thai --roll 6,1")
    assert [row["move"] for row in as_csv("hint --open 1,2,3 --roll 3")] == ["3", "1 + 2"]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("--open 1-9 --roll 1", "one die is not allowed here"),
        ("--open 1-4 --roll 9 --one-die forced", "must roll just one die"),
        ("--open 1-4 --roll 1,2 --one-die forced", "must roll just one die"),
        ("--open 1-6 --roll 1", None),
    ],
)
def test_hint_notes_a_roll_that_cannot_come(line, note):
    noted = as_json(f"hint {line}")["note"]
    assert note in noted and noted in run(f"hint {line}") if note else noted is None


def test_covered_tiles_that_are_left_out_are_asked_for():
    assert "--open must list the covered tiles" in run("hint --box two-rows --open 1,2,b5", 1)
