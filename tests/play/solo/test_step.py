"""The game as the server's step plays it: turns, modes, hints and statistics."""

import re

import pytest
from support.saves import (
    DOWN_TO_1_2_3_4,
    DOWN_TO_2_5_9,
    STUCK_ON_16,
    Visitor,
    new_save,
    save_that_rolls,
    step,
)

from shutbox import Rules, WinRound, solve
from shutbox._play.computers import LEVELS

DOWN_TO_4 = [*DOWN_TO_1_2_3_4, ((3, 3), (1, 2, 3))]


def test_a_first_visit_gets_a_solo_game_and_a_save():
    visitor = Visitor()
    assert (visitor.view["phase"], visitor.view["box"]["open"]) == ("roll", list(range(1, 10)))
    assert visitor.save.match.seed != Visitor().save.match.seed


@pytest.mark.parametrize("kind", ["load", "settings", "set_up", "statistics", "export", "reset"])
def test_looking_leaves_the_save_alone(kind):
    assert "save" not in step(new_save(), {"type": kind})


def test_a_repeated_request_rolls_the_same_dice():
    assert step(new_save(), {"type": "roll"}) == step(new_save(), {"type": "roll"})


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        (Rules(), ["You score 16 (2 + 5 + 9).", "Nothing open makes 3."]),
        (Rules(scoring="count"), ["You score 3 (3 tiles open).", "Nothing open makes 3."]),
        (Rules(scoring="digits"), ["You score 259 (2, 5 and 9 as digits).", "Nothing open makes 3."]),
        (Rules(max_tiles=3), ["You score 16 (2 + 5 + 9).", "Nothing open makes 3 in at most 3 tiles."]),
    ],
)
def test_the_end_of_a_turn_says_why_and_adds_up(rules, ending):
    visitor = Visitor(save_that_rolls((1, 2), DOWN_TO_2_5_9, rules=rules))
    assert [event["kind"] for event in visitor.do("roll")["events"]] == ["roll", "end"]
    assert visitor.view["message"][:2] == ending


def test_a_lone_tile_needs_no_adding_up():
    assert Visitor(new_save([*DOWN_TO_4, ((6,), ())])).view["message"][0] == "You score 4."


def test_shutting_the_box_is_celebrated_and_counted():
    visitor = Visitor(new_save(DOWN_TO_4, roll=(4,)))
    assert visitor.do("shut", tiles=[4])["events"][-1]["box_shut"]
    assert visitor.view["message"][0] == "You shut the box!"
    assert (visitor.record.games, visitor.record.boxes_shut) == (1, 1)


def test_an_illegal_move_is_refused_in_the_engines_words():
    visitor = Visitor(new_save(roll=(4, 4)))
    reply = visitor.attempt({"type": "shut", "tiles": [5, 2]})
    assert "makes 7, but the roll is 8" in reply["refused"]
    assert "save" not in reply


def test_solo_is_played_against_the_best_score():
    visitor = Visitor(new_save())
    scores = []
    for _ in range(30):
        visitor.finish_round()
        score = visitor.save.match.game.scores[0]
        if scores:
            best = min(scores)
            assert ("A new best" in visitor.message) == (score < best)
            assert ("equals your best" in visitor.message) == (score == best)
        scores.append(score)
        visitor.do("new_game")
    assert (visitor.record.games, visitor.record.best_score) == (30, min(scores))
    assert visitor.record.mean_score == pytest.approx(sum(scores) / 30)


def test_an_abandoned_turn_does_not_count_and_a_finished_one_counts_once():
    visitor = Visitor(new_save(DOWN_TO_2_5_9))
    visitor.start()
    assert not visitor.save.statistics
    visitor.finish_round()
    for kind in ("load", "coach", "roll", "hint", "next_round", "new_game"):
        visitor.attempt({"type": kind})
    assert visitor.record.games == 1


def test_the_save_does_not_grow_with_the_games():
    visitor = Visitor(new_save(mode="computer", rules=Rules(scoring="count")))
    sizes = []
    for _ in range(200):
        visitor.finish_round()
        visitor.do("next_round")
        sizes.append(len(visitor.text))
    assert sizes[-1] < sizes[59] + 200


@pytest.mark.parametrize("level", LEVELS)
def test_rounds_against_computers_are_scored_and_counted(level):
    visitor = Visitor(new_save(mode="computer", computers=3, level=level))
    results, wins = [], [0] * 4
    for _ in range(25):
        events = visitor.finish_round()
        assert [event["watched"] for event in events if event["kind"] == "end"] == [False, True, True, True]
        scores = visitor.save.match.game.scores
        wins = [won + (score == min(scores)) for won, score in zip(wins, scores, strict=True)]
        results.append("loss" if scores[0] > min(scores) else "tie" if scores.count(scores[0]) > 1 else "win")
        cards = visitor.view["scoreboard"]["cards"]
        assert [card["detail"] for card in cards] == [f"{won} won" for won in wins]
        assert [card["winner"] for card in cards] == [score == min(scores) for score in scores]
        visitor.do("next_round")
    record = visitor.record
    assert record.games == 25
    assert [record.wins, record.ties, record.losses] == [
        results.count(kind) for kind in ("win", "tie", "loss")
    ]


def test_a_computers_events_retell_its_turn_and_follow_hint():
    visitor = Visitor(new_save(mode="computer"))
    events = [event for event in visitor.finish_round() if event["watched"]]
    steps = [step for step in visitor.save.match.game.history if step.seat == 1]
    assert [tuple(event["dice"]) for event in events if event["kind"] == "roll"] == [
        step.roll for step in steps
    ]
    best = [solve().best_move(step.open_tiles, step.roll) for step in steps if step.shut]
    assert [tuple(event["tiles"]) for event in events if event["kind"] == "shut"] == best
    assert events[0]["scoreboard"]["target"] == f"Score to beat: {visitor.save.match.game.scores[0]}"
    assert events[0]["scoreboard"]["cards"][1]["value"] == "\N{EN DASH}"


def test_a_tie_is_shared():
    visitor = Visitor(new_save(STUCK_ON_16 * 2, mode="people", people=("Red", "Blue")))
    assert "Red and Blue share the round with 16." in visitor.message
    assert [card["detail"] for card in visitor.view["scoreboard"]["cards"]] == ["1 won", "1 won"]


def test_pass_and_play_is_left_out_of_the_statistics():
    visitor = Visitor(new_save(mode="people", computers_with_people=1))
    visitor.finish_round()
    assert len(visitor.save.match.game.scores) == 3
    assert not visitor.save.statistics


@pytest.mark.parametrize(
    "form", [{"rounds": 3, "rotate": True}, {"points_limit": 45}, {"points_limit": 45, "lowest_total": True}]
)
@pytest.mark.parametrize("shut_wins", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_a_match_runs_to_its_end_and_counts_the_turns_taken(form, shut_wins, seed):
    rules = Rules(shut_wins=shut_wins)
    visitor = Visitor(new_save(mode="computer", computers=2, rules=rules, seed=seed, **form))
    events = visitor.finish_match()
    assert re.search(r"(wins?|share) the match\.$", visitor.view["message"][0])
    assert visitor.record.games == sum(event["kind"] == "end" and not event["watched"] for event in events)


def test_hint_gives_the_best_move_and_the_cost_of_the_next():
    (best, low), (second, high), *_ = solve().move_values(range(1, 10), (6, 6)).items()
    hint = Visitor(new_save(roll=(6, 6))).do("hint")["hint"]
    assert tuple(hint["tiles"]) == best == (3, 9)
    assert hint["message"] == [
        "Shut 3 + 9.",
        "Hint plays for the lowest score.",
        f"The next best, {' + '.join(map(str, second))}, costs {high - low:.1f} points on average.",
    ]


def test_hint_says_which_dice_to_roll():
    hint = Visitor(new_save(DOWN_TO_4)).do("hint")["hint"]
    assert (hint["dice"], hint["tiles"], hint["message"][0]) == (1, [], "Roll 1 die.")
    assert Visitor(new_save()).do("hint")["hint"]["message"][2] == "There is no choice of dice here."


@pytest.mark.parametrize("goal", ["shut", "win"])
@pytest.mark.parametrize("seed", range(10))
def test_hint_plays_for_the_goal_set(goal, seed):
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", hint_goal=goal, seed=seed))
    best = solve(Rules(), "shut" if goal == "shut" else WinRound(2, (16,)))
    while visitor.view["phase"] != "over":
        state = visitor.save.match.game.state
        hint = visitor.do("hint")["hint"]
        assert "costs -" not in hint["message"][2]
        if state.roll:
            assert tuple(hint["tiles"]) == best.best_move(state.open_tiles, state.roll)
        else:
            assert hint["dice"] == best.best_dice(state.open_tiles)
        visitor.attempt(visitor.next_action())


def test_statistics_keep_sizes_and_rule_sets_apart_and_one_record_can_be_deleted():
    visitor = Visitor()
    for name, value in [("tiles", "9"), ("one_die", "never"), ("tiles", "12"), ("box", "two-rows")]:
        visitor.start(**{name: value})
        visitor.finish_round()
    sections = visitor.do("statistics")["statistics"]["sections"]
    assert [(section["title"], len(section["records"])) for section in sections] == [
        ("9 tiles", 2),
        ("12 tiles", 1),
        ("18 tiles", 1),
    ]
    lines = [line for section in sections for line in section["records"]]
    assert len({line["rules"] for line in lines}) == 4
    assert {dict(line["figures"])["Games played"] for line in lines} == {"1"}
    visitor.do("forget", key=lines[0]["key"])
    visitor.do("forget", key=lines[0]["key"])
    assert list(visitor.save.statistics) == [
        Rules(one_die=False),
        Rules(12, one_die=False),
        Rules.named("two-rows"),
    ]


def test_a_player_with_statistics_to_lose_is_advised_once():
    visitor, advised = Visitor(new_save()), []
    for _ in range(6):
        visitor.finish_round()
        advised.append(visitor.status["advise_keeping"])
        visitor.do("new_game")
    assert advised == [False, False, True, False, False, False]
