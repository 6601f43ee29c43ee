"""Settings: the form, and what a change does to the match on the board."""

import pytest
from support.saves import STUCK_ON_16, STUCK_ON_43, Visitor, by_name, new_save, step

from shutbox import Rules
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import FIELDS, matters

ROUND = [*STUCK_ON_16, *STUCK_ON_43]


def form_of(text):
    return by_name(Visitor(text).do("settings")["settings"])


def test_the_form_opens_on_the_named_boxes_with_every_field_folded_beneath():
    boxes, fold, *_ = Visitor().do("settings")["settings"]
    assert [(one["label"], one["about"]) for one in boxes["options"]] == [
        (box.label, box.about) for box in BOXES
    ]
    assert boxes["value"] == "classic"
    assert [one["name"] for one in fold["controls"]] == [name for name in FIELDS if matters(Rules(), name)]


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_every_named_box_can_be_chosen_and_played_by_hint(box):
    visitor = Visitor(new_save(mode="computer"))
    assert visitor.change("box", box.name)["box"]["value"] == box.name
    assert (visitor.save.match.rules, visitor.save.match.order) == (box.rules, box.order)
    while visitor.view["phase"] != "over":
        hint = visitor.do("hint")["hint"]
        visitor.do("shut", tiles=hint["tiles"]) if hint["tiles"] else visitor.do("roll", dice=hint["dice"])
    assert visitor.do("coach")["coach"]["mistakes"] == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules.named("two-rows"), Rules(12)], ids=repr)
def test_every_option_on_the_form_is_accepted_unless_it_is_disabled(rules):
    text = new_save(mode="people", computers_with_people=1, rules=rules)
    for name, control in form_of(text).items():
        for option in control["options"]:
            reply = step(text, {"type": "change", "name": name, "value": option["value"]})
            if name not in ("level", "hint_goal"):
                assert ("refused" in reply) == option["disabled"], (name, option)
            assert option["disabled"] or by_name(reply["settings"])[name]["value"] == option["value"]


@pytest.mark.parametrize(("text", "tiles"), [("1 3 5 7 9", [1, 3, 5, 7, 9]), ("4-9", [4, 5, 6, 7, 8, 9])])
def test_play_starts_on_any_tiles(text, tiles):
    visitor = Visitor()
    assert visitor.change("tiles", text)["box"]["value"] is None
    assert visitor.view["box"]["open"] == tiles


@pytest.mark.parametrize("one_die", ["forced", "optional"])
def test_the_one_die_rule_comes_back_as_it_was(one_die):
    visitor = Visitor(new_save(rules=Rules(one_die=one_die)))
    for _ in range(2):
        assert visitor.change("single_die", False)["one_die"]["value"] == "never"
    visitor.change("tiles", "10")
    visitor.change("single_die", True)
    assert visitor.save.match.rules == Rules(10, one_die=one_die)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"rules": Rules(12, scoring="digits")}, "too costly"),
        ({"points_limit": 100}, "decided on points"),
        ({"rounds": 5, "lowest_total": True}, "decided on points"),
        ({"order": "rolls"}, "one roll each"),
    ],
)
def test_the_lowest_score_is_played_for_where_the_round_is_not_the_thing(terms, why):
    usual = {"mode": "computer", "level": "to-win", "hint_goal": "win"}
    assert not form_of(new_save(**usual))["level"]["options"][-1]["disabled"]
    text = new_save(roll=(6, 6), **usual, **terms)
    form = form_of(text)
    assert form["level"]["options"][-1]["disabled"]
    assert why in form["notes"]["value"][0]
    assert Visitor(text).save.match.contestants[1].player == "best"
    assert "points on average" in Visitor(text).do("hint")["hint"]["message"][1]


def test_new_rules_apply_at_once_only_if_nothing_would_be_lost():
    visitor = Visitor()
    visitor.change("box", "twelve")
    assert not visitor.status["waiting"]
    visitor.do("roll")
    game = visitor.save.match.game.to_json()
    visitor.change("tiles", "10")
    assert visitor.status["waiting"]
    assert visitor.save.match.game.to_json() == game
    visitor.do("new_game")
    assert (len(visitor.view["box"]["open"]), visitor.status["waiting"]) == (10, False)


@pytest.mark.parametrize("rounds", [1, 2])
def test_no_setting_replaces_a_result(rounds):
    visitor = Visitor(new_save(ROUND, mode="people", rounds=rounds))
    message = visitor.message
    for name, value in [
        ("box", "ten"),
        ("sound", False),
        ("rotate", True),
        ("mode", "solo"),
        ("speed", "fast"),
    ]:
        visitor.change(name, value)
        assert visitor.message == message


def test_sound_leaves_a_finished_solo_game_on_show_though_other_settings_wait():
    visitor = Visitor(new_save(roll=(4, 5)))
    visitor.change("box", "ten")
    visitor.finish_round()
    visitor.change("sound", False)
    assert visitor.view["phase"] == "over"


@pytest.mark.parametrize(
    ("script", "roll", "settings", "asks"),
    [
        ([], None, {}, False),
        ([], (4, 5), {}, True),
        (STUCK_ON_16, None, {}, False),
        (STUCK_ON_16, None, {"mode": "people"}, True),
        (ROUND, None, {"mode": "people"}, True),
        (ROUND, None, {"mode": "people", "rounds": 1}, False),
    ],
)
def test_a_new_game_asks_first_if_anything_unfinished_would_go(script, roll, settings, asks):
    reply = step(new_save(script, roll=roll, **settings), {"type": "new_game", "ask_first": True})
    assert ("question" in reply, "save" in reply) == (asks, not asks)


def test_raising_the_rounds_plays_on_even_after_the_end():
    visitor = Visitor(new_save(ROUND * 3, mode="people", rounds=3))
    assert visitor.view["next"] == "new_game"
    visitor.change("rounds", 5)
    assert (visitor.view["next"], visitor.status["waiting"]) == ("next_round", False)
    visitor.do("next_round")
    assert (visitor.view["scoreboard"]["title"], visitor.save.match.wins) == ("Round 4 of 5", (3, 0))


def test_an_end_that_the_match_has_passed_waits_for_the_next():
    visitor = Visitor(new_save(ROUND * 3, mode="people", rounds=5))
    visitor.change("rounds", 2)
    assert (visitor.status["waiting"], visitor.save.match.rounds) == (True, 5)


def test_points_in_place_of_rounds_leave_a_result_as_it_is():
    visitor = Visitor(new_save(ROUND, mode="people", rounds=1))
    visitor.change("points_limit", 100)
    assert (visitor.view["message"][0], visitor.status["waiting"]) == (
        "Player 1 wins the match with 16.",
        True,
    )


def test_the_lowest_total_may_have_both_ends():
    visitor = Visitor(new_save(mode="people", rounds=5, lowest_total=True))
    visitor.change("points_limit", 45)
    assert "after 5 rounds or with the round in which someone reaches 45" in visitor.view["help"][-1]
    assert visitor.change("lowest_total", False)["points_limit"]["value"] is None


def test_one_way_to_end_a_match_replaces_the_other():
    form = Visitor(new_save(mode="people", rounds=5)).change("points_limit", 45)
    assert (form["rounds"]["value"], form["points_limit"]["value"]) == (None, 45)


def test_a_name_is_mended_in_mid_match_but_no_seat_goes_to_someone_else():
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", people=("Rde", "Blue", "Green")))
    visitor.change("people", ["Red", "Blue", "Green"])
    assert (visitor.cards[0]["name"], visitor.cards[0]["value"]) == ("Red", "16")
    assert not visitor.status["waiting"]
    visitor.change("people", ["Blue", "Green"])
    visitor.change("people", ["Blue", "Green", "Player 3"])
    assert [card["name"] for card in visitor.cards] == ["Red", "Blue", "Green"]
    assert visitor.status["waiting"]


@pytest.mark.parametrize(
    ("rules", "name", "value", "refusal"),
    [
        (Rules(), "points_limit", "45-", "Points limit must be a whole number above 0, or left out."),
        (Rules(), "points_limit", 1e30, "Points limit must be a smaller number."),
        (Rules(), "rounds", 1000, "Rounds must be at most 999."),
        (Rules(), "people", ["A", ""], "A name must have 1 to 40 characters."),
        (Rules(), "tiles", "99", "The app takes boxes of 1 to 12 tiles, not 99."),
        (Rules(first_tile=2), "tiles", "3-9", 'That does not go with "The first move must shut: the 2".'),
    ],
)
def test_a_refusal_uses_the_words_of_the_form(rules, name, value, refusal):
    reply = step(new_save(rules=rules), {"type": "change", "name": name, "value": value})
    assert reply["refused"] == refusal
