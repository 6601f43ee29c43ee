"""The line that says how a finished turn was played."""

import json
from datetime import UTC, datetime

import pytest
from support.saves import SHUT, STUCK_ON_16, STUCK_ON_43, Visitor, new_save

from shutbox import review, solve
from shutbox._play.why.answer import answer

STUCK = ((1, 1), ())
FOUR_AS_1_3 = [((2, 2), (1, 3)), ((1, 1), (2,)), STUCK]
#: With 1 4 5 6 7 8 open and a 12, the simple rule's 4 + 8 is worse than 5 + 7.
TO_A_HARD_CHOICE = [((4, 5), (9,)), ((1, 1), (2,)), ((1, 2), (3,))]


def verdict_on(script, **setup):
    return Visitor(new_save(script, **setup)).view["verdict"]


def compared(verdict):
    """The two choices that its Why? is about, once that is known to have an answer."""
    assert "reason" in json.loads(answer(json.dumps(verdict["why"]).encode()))
    return verdict["why"]["choices"]


def test_a_turn_of_forced_moves_is_luck_and_one_of_plain_best_moves_is_perfect():
    assert verdict_on(STUCK_ON_43) == {"text": "You had no choice to make, so it was all luck.", "why": None}
    assert verdict_on([*TO_A_HARD_CHOICE, STUCK]) == {"text": "Every choice was perfect!", "why": None}


def test_a_mistake_is_named_with_its_cost_and_leads_to_the_reason():
    values, verdict = solve().move_values(range(1, 10), 4), verdict_on(FOUR_AS_1_3)
    assert (
        verdict["text"] == f"Your only mistake, shutting 1 + 3, cost {values[1, 3] - values[4,]:.1f} points."
    )
    assert compared(verdict) == [[1, 3], [4]]


def test_of_several_mistakes_the_costliest_is_named():
    script = [((4, 5), (4, 5)), ((3, 3), (1, 2, 3)), STUCK]
    first, second = review(Visitor(new_save(script)).save.match.game).decisions
    assert 0 < first.cost < second.cost
    assert verdict_on(script)["text"].startswith("Your biggest mistake, shutting 1 + 2 + 3, cost ")


def test_the_wrong_number_of_dice_is_a_mistake_too():
    script = [((4, 5), (9,)), ((4, 4), (8,)), ((3, 4), (7,)), ((1,), (1,)), ((1,), ())]
    assert "mistake, rolling 1 die, cost" in verdict_on(script)["text"]
    assert compared(verdict_on(script)) == [1, 2]


def test_a_hard_choice_is_praised_unless_hint_gave_it_away():
    verdict = verdict_on([*TO_A_HARD_CHOICE, ((6, 6), (5, 7)), STUCK])
    assert verdict["text"] == "Every choice was perfect! 5 + 7 was hard to find. Well done!"
    assert compared(verdict) == [[5, 7], [4, 8]]
    visitor = Visitor(new_save(TO_A_HARD_CHOICE, roll=(6, 6)))
    while visitor.view["phase"] != "over":
        hint = visitor.do("hint")["hint"]
        visitor.do("shut", tiles=hint["tiles"]) if hint["tiles"] else visitor.do("roll", dice=hint["dice"])
    assert visitor.view["verdict"] == {"text": "Every choice was perfect, with help from Hint.", "why": None}


def test_against_the_computer_it_is_about_the_persons_turn():
    assert verdict_on(FOUR_AS_1_3, mode="computer", level="most-tiles") == verdict_on(FOUR_AS_1_3)


def test_each_turn_of_the_game_of_the_day_has_one():
    visitor = Visitor()
    visitor.do("play_daily", date=str(datetime.now(UTC).date()))
    visitor.finish_round()
    assert ("mistake" in visitor.view["verdict"]["text"]) == (visitor.save.daily.costs[0] > 0)


@pytest.mark.parametrize(
    ("script", "setup"),
    [(FOUR_AS_1_3[:2], {}), (FOUR_AS_1_3, {"own_dice": True}), (STUCK_ON_16 + SHUT, {"mode": "people"})],
)
def test_it_is_quiet_in_mid_turn_with_own_dice_and_in_pass_and_play(script, setup):
    assert verdict_on(script, **setup) is None
