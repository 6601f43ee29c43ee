"""The coach's report, and what it adds to the statistics."""

import re
from itertools import combinations

import pytest
from support import made_up
from support.saves import DOWN_TO_1_2_3_4, DOWN_TO_2_5_9, STUCK_ON_16, STUCK_ON_43, Visitor, new_save

from shutbox import Rules, review, solve
from shutbox._base.language import worded_in
from shutbox._play.solutions import is_best


def test_the_verdict_splits_the_score_into_luck_and_choices():
    visitor = Visitor(new_save(STUCK_ON_16))
    turn = review(visitor.save.match.game)
    report = visitor.do("coach")["coach"]
    assert turn.luck < 0 < turn.cost
    said = re.fullmatch(
        r"Perfect play averages 11.0. The dice cost you (.+)\. Your choices cost (.+)\.", report["verdict"]
    )
    assert [float(figure) for figure in said.groups()] == pytest.approx([-turn.luck, turn.cost], abs=0.1)


def test_the_verdicts_rounded_figures_add_up_to_the_score():
    for seed in range(100):
        visitor = Visitor(new_save(seed=seed))
        visitor.finish_round()
        verdict = visitor.do("coach")["coach"]["verdict"]
        expected, luck, *cost = (int(tenths.replace(".", "")) for tenths in re.findall(r"\d+\.\d", verdict))
        total = expected + (-luck if "saved" in verdict else luck) + sum(cost)
        assert total == 10 * visitor.save.match.game.scores[0], verdict


def test_a_score_in_digits_is_written_as_the_board_writes_it():
    visitor = Visitor(new_save(STUCK_ON_43, rules=Rules(scoring="digits")))
    assert visitor.message.startswith("You score 13456789")
    assert visitor.do("coach")["coach"]["summary"].startswith("You scored 13456789.")


def test_a_pasted_game_that_cannot_be_read_is_refused_in_the_readers_language():
    with worded_in(made_up.language()):
        refusal = Visitor().attempt({"type": "review", "text": "3+4:9"})["refused"]
    gist, detail = refusal.split(" (Line 1, ")
    assert not made_up.unmarked(gist)
    assert "the roll is 7" in detail


def test_a_game_copied_as_text_is_reviewed_alike_when_pasted():
    visitor = Visitor(new_save(STUCK_ON_16))
    report = visitor.do("coach")["coach"]
    assert Visitor(new_save()).do("review", text=report["text"])["coach"] == report


def test_a_pasted_game_may_have_totals_and_several_players():
    reply = Visitor(new_save()).do("review", text="5+3:8 12:3+9 2:2 3\n2:2 2", seat=0)
    assert "save" not in reply
    assert [turn["name"] for turn in reply["coach"]["turns"]] == ["Player 1", "Player 2"]
    assert reply["coach"]["summary"].startswith("Player 1 scored 23")
    assert reply["coach"]["rolls"][1]["text"].startswith("Roll 2: 12 took")


@pytest.mark.parametrize(("text", "cause"), [("8:8 7:9", "roll 2"), ("8:8", "not finished"), ("", "")])
def test_a_pasted_game_that_is_wrong_is_refused_with_its_cause(text, cause):
    assert cause in Visitor(new_save()).attempt({"type": "review", "text": text})["refused"]


def test_a_mistake_is_a_puzzle_whose_wrong_answers_do_not_give_it_away():
    (mistake,) = Visitor(new_save(STUCK_ON_16)).do("coach")["coach"]["mistakes"]
    best = solve().best_move((1, 2, 3, 4, 5, 9), (4, 4))
    assert mistake["question"] == "You rolled 4 + 4 = 8 and shut 1 + 3 + 4. Can you find a better move?"
    assert [tuple(attempt["choice"]) for attempt in mistake["attempts"] if attempt["right"]] == [best]
    named = " + ".join(map(str, best))
    assert named in mistake["answer"][0]["text"]
    assert all((named in attempt["verdict"]["text"]) == attempt["right"] for attempt in mistake["attempts"])


def test_a_wrong_choice_of_dice_is_a_mistake_too():
    script = [*DOWN_TO_1_2_3_4, ((3, 4), (3, 4)), ((6, 6), ())]
    report = Visitor(new_save(script)).do("coach")["coach"]
    assert report["mistakes"][-1]["question"] == "You rolled 2 dice here. What is better?"
    assert report["rolls"][-1]["dice_cost"] > 0


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(12, scoring="digits"), Rules(10, dice=3, matching="each-die"), Rules.named("two-rows")],
)
@pytest.mark.parametrize("seed", range(5))
def test_the_chart_runs_unbroken_from_the_average_to_each_seats_score(rules, seed):
    visitor = Visitor(new_save(mode="computer", level="random", rules=rules, seed=seed))
    visitor.finish_round()
    assert visitor.do("coach")["coach"]["seat"] == 0
    for seat, score in enumerate(visitor.save.match.game.scores):
        report = visitor.do("coach", seat=seat)["coach"]
        height = report["expected"]
        for roll in report["rolls"]:
            assert roll["before"] == pytest.approx(height)
            height = roll["rolled"] + roll["move_cost"]
        assert height == pytest.approx(score, abs=1e-6)


def test_there_is_no_report_on_an_unfinished_turn():
    assert "finished turn" in Visitor(new_save(DOWN_TO_2_5_9)).attempt({"type": "coach"})["refused"]


def position_where_the_goals_part():
    """A script to a position, a roll, and a move that is best for shutting the box but not for the score."""
    score, shut = solve(), solve(Rules(), "shut")
    faces = {total: (total // 2, total - total // 2) for total in range(2, 13)}
    for gone in combinations(range(2, 10), 2):
        left = tuple(tile for tile in range(1, 10) if tile not in gone)
        for roll in faces.values():
            move = shut.best_move(left, roll)
            if move and not is_best(score, left, roll, move):
                return [(faces[tile], (tile,)) for tile in reversed(gone)], roll, move
    raise AssertionError("the goals never part")


def test_a_move_best_for_hints_goal_is_no_mistake_but_its_points_stay():
    script, roll, move = position_where_the_goals_part()
    reports, records = {}, {}
    for goal in ("score", "shut"):
        visitor = Visitor(new_save(script, roll=roll, hint_goal=goal))
        position = visitor.view["box"]["open"]
        visitor.do("shut", tiles=list(move))
        visitor.finish_round()
        reports[goal], records[goal] = visitor.do("coach")["coach"], visitor.record
    assert position in [mistake["box"]["open"] for mistake in reports["score"]["mistakes"]]
    assert position not in [mistake["box"]["open"] for mistake in reports["shut"]["mistakes"]]
    assert reports["score"]["verdict"] == reports["shut"]["verdict"]
    assert records["shut"].best_choices > records["score"].best_choices
    assert records["shut"].points_lost == records["score"].points_lost > 0


def test_hinted_choices_are_left_out_of_the_statistics():
    unaided, hinted = Visitor(new_save(roll=(4, 5))), Visitor(new_save(roll=(4, 5)))
    hinted.do("hint")
    hinted.do("hint")
    for visitor in (unaided, hinted):
        visitor.do("shut", tiles=[2, 3, 4])
        visitor.finish_round()
    turn = review(unaided.save.match.game)
    assert (unaided.record.choices, hinted.record.choices) == (len(turn.decisions), len(turn.decisions) - 1)
    assert unaided.record.points_lost == pytest.approx(turn.cost)
    assert hinted.record.points_lost == pytest.approx(turn.cost - turn.decisions[0].cost)
    hinted.do("new_game")
    assert not hinted.save.hinted


def test_a_blunder_in_a_round_that_is_already_won_is_still_a_mistake():
    first_turn = [((1, 1), (2,)), ((1, 1), ())]
    visitor = Visitor(new_save([*first_turn, ((4, 5), (9,))], roll=(4, 4), mode="people", hint_goal="win"))
    position = visitor.view["box"]["open"]
    visitor.do("shut", tiles=[1, 3, 4])
    visitor.finish_round()
    assert position in [mistake["box"]["open"] for mistake in visitor.do("coach")["coach"]["mistakes"]]
