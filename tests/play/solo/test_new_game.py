"""New game: the form, and that nothing in it counts until the game is started."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saves import STUCK_ON_16, STUCK_ON_43, Visitor, by_name, edits, new_save

from shutbox import Rules
from shutbox._play.terms import EditableTerms
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import FIELDS, matters

ROUND = [*STUCK_ON_16, *STUCK_ON_43]
VALUES = {
    "rounds": [None, 1, 5],
    "points_limit": [None, 20, 90, "45-"],
    "lowest_total": [False, True],
    "order": ["turns", "rolls"],
    "box": ["classic", "ten", "four-sided"],
    "tiles": ["4-9", "99"],
    "level": ["most-tiles", "to-win"],
    "computers_with_people": [0, 1],
    "mode": ["solo", "computer", "people"],
    "people": [["A", "B", "C"], ["A", "A"]],
    "own_dice": [False, True],
}


def test_the_form_has_the_mode_and_the_named_boxes_with_every_field_folded_beneath():
    mode, boxes, fold, *_ = Visitor().do("set_up")["controls"]
    assert [(one["label"], one["about"]) for one in boxes["options"]] == [
        (box.label, box.about) for box in BOXES
    ]
    assert (mode["value"], boxes["value"]) == ("solo", "classic")
    assert [one["name"] for one in fold["controls"]] == [name for name in FIELDS if matters(Rules(), name)]


def test_the_box_ten_and_a_limit_of_20_do_not_reach_a_match_to_45():
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", people=("A", "B", "C"), points_limit=45))
    before = visitor.text
    form = visitor.form(box="ten", points_limit=20)
    assert (form["box"]["value"], form["points_limit"]["value"], visitor.text) == ("ten", 20, before)
    visitor.finish_round()
    assert (visitor.save.match.points_limit, visitor.save.match.out) == (45, ())
    assert visitor.form()["points_limit"]["value"] == 45

    visitor.start(box="ten", points_limit=20)
    match = visitor.save.match
    assert (match.rules, match.points_limit, match.points) == (Rules.named("ten"), 20, (0, 0, 0))


@settings(max_examples=40)
@given(st.lists(st.one_of(st.tuples(st.just(name), st.sampled_from(VALUES[name])) for name in VALUES)))
def test_any_edits_leave_the_save_alone_and_then_start_what_the_form_shows_or_nothing(pairs):
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", points_limit=45))
    before, changes = visitor.text, edits(*pairs)
    form = by_name(visitor.do("set_up", changes=changes)["controls"])
    assert visitor.text == before
    visitor.do("set_up", changes=changes, start=True)
    if any(control["problem"] for control in form.values()):
        assert visitor.text == before
    else:
        assert visitor.form() == form
        match = visitor.save.match
        assert form["rules"]["value"] == match.rules.describe().splitlines()
        for name in form.keys() & {"rounds", "points_limit", "lowest_total", "order"}:
            assert getattr(match, name) == form[name]["value"]


def test_last_times_choices_are_filled_in_even_after_a_game_in_another_mode():
    visitor = Visitor()
    visitor.start(mode="people", people=["Ann", "Bob"], box="twelve", rounds=1)
    visitor.finish_match()
    visitor.do("new_game")
    assert ([card["name"] for card in visitor.cards], len(visitor.view["box"]["open"])) == (
        ["Ann", "Bob"],
        12,
    )
    visitor.start(mode="solo")
    form = visitor.form(mode="people")
    assert [form[name]["value"] for name in ("people", "box", "rounds")] == [["Ann", "Bob"], "twelve", 1]


@pytest.mark.parametrize(
    ("script", "roll", "setup", "lost"),
    [
        ([], None, {}, None),
        ([], (4, 5), {}, "the turn that you are playing"),
        (STUCK_ON_16, None, {}, None),
        (STUCK_ON_16, None, {"mode": "people"}, "in round 1"),
        ([*ROUND, *STUCK_ON_16], None, {"mode": "people"}, "in round 2"),
        (ROUND, None, {"mode": "people", "rounds": 1}, None),
    ],
)
def test_it_says_what_would_be_thrown_away_and_play_again_throws_away_nothing(script, roll, setup, lost):
    visitor = Visitor(new_save(script, roll=roll, **setup))
    losses = visitor.do("set_up")["losses"]
    assert lost in losses[0] if lost else losses == []
    assert ("refused" in visitor.attempt({"type": "new_game"})) == bool(lost)


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_every_named_box_can_be_chosen_and_played_by_hint(box):
    visitor = Visitor(new_save(mode="computer"))
    visitor.start(box=box.name)
    assert visitor.form()["box"]["value"] == box.name
    assert (visitor.save.match.rules, visitor.save.match.order) == (box.rules, box.order)
    while visitor.view["phase"] != "over":
        hint = visitor.do("hint")["hint"]
        visitor.do("shut", tiles=hint["tiles"]) if hint["tiles"] else visitor.do("roll", dice=hint["dice"])
    assert visitor.do("coach")["coach"]["mistakes"] == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules.named("two-rows"), Rules(12)], ids=repr)
def test_every_option_on_the_form_is_accepted_unless_it_is_disabled(rules):
    visitor = Visitor(new_save(mode="people", computers_with_people=1, rules=rules))
    for name, control in visitor.form().items():
        for option in control["options"] if name != "people" else ():
            shown = visitor.form(**{name: option["value"]})[name]
            assert shown["value"] == option["value"]
            assert bool(shown["problem"]) == option["disabled"], (name, option)


@pytest.mark.parametrize(("text", "tiles"), [("1 3 5 7 9", [1, 3, 5, 7, 9]), ("4-9", [4, 5, 6, 7, 8, 9])])
def test_play_starts_on_any_tiles(text, tiles):
    visitor = Visitor()
    assert visitor.form(tiles=text)["box"]["value"] is None
    visitor.start(tiles=text)
    assert visitor.view["box"]["open"] == tiles


def test_the_one_die_rule_is_switched_off_and_on():
    visitor = Visitor()
    visitor.start(single_die=False, tiles="10")
    assert visitor.save.match.rules == Rules(10, one_die=False)
    visitor.start(single_die=True)
    assert visitor.save.match.rules == Rules(10)


def test_one_way_to_end_a_match_clears_the_other_unless_the_lowest_total_wins():
    def ends(form):
        return form["rounds"]["value"], form["points_limit"]["value"]

    visitor = Visitor(new_save(mode="people", rounds=5))
    assert ends(visitor.form(points_limit=45)) == (None, 45)
    assert ends(visitor.form(points_limit=None)) == (5, None)
    visitor.start(lowest_total=True, points_limit=45)
    assert "in which someone reaches 45" in visitor.view["help"][-2]
    assert ends(visitor.form(lowest_total=False)) == (5, None)


def test_a_named_box_keeps_the_order_that_was_chosen_and_takes_back_one_that_it_brought():
    four_sided = EditableTerms().changed("box", "four-sided")
    assert four_sided.order == "rolls"
    assert [four_sided.changed("box", box).order for box in ("ten", "classic")] == ["turns", "turns"]
    assert EditableTerms(order="rolls").changed("box", "twelve").order == "rolls"
    assert Visitor(new_save(mode="people", order="rolls")).form(box="ten")["box"]["value"] == "ten"


@pytest.mark.parametrize(
    ("rules", "name", "value", "problem"),
    [
        (Rules(), "points_limit", "45-", "“Points limit” must be a whole number above 0, or empty."),
        (Rules(), "points_limit", 1e30, "“Points limit” must be a smaller number."),
        (Rules(), "rounds", 0, "“Rounds” must be a whole number above 0, or empty."),
        (Rules(), "rounds", 1000, "“Rounds” can be at most 999."),
        (
            Rules(),
            "shut_penalty",
            "ten",
            "“Penalty for the others” must be a whole number above 0, or empty.",
        ),
        (Rules(), "people", ["A", "B" * 41], "A name must have 1 to 40 characters."),
        (Rules(), "people", ["A", "A"], "The name A is taken. Every player needs a different one."),
        (Rules(), "people", ["A", "Computer"], "The name Computer is taken"),
        (Rules(), "level", "cmd:touch ran", "Level must be"),
        (Rules(), "level", "bot:mine.py", "Level must be"),
        (Rules(), "box", "no such box", "no such box"),
        (Rules(), "sides", 13, "does not go with these tiles and dice"),
        (Rules(), "tiles", "99", "A row can have up to 12 tiles here, not 99."),
        (Rules(first_tile=2), "tiles", "3-9", "That does not go with “The first move must shut: the 2”."),
    ],
)
def test_a_refused_value_stays_in_view_through_other_edits_and_no_game_starts(rules, name, value, problem):
    visitor = Visitor(new_save(rules=rules, mode="people", computers_with_people=1))
    reply = visitor.do("set_up", changes=edits((name, value), ("rotate", True)), start=True)
    control = by_name(reply["controls"])[name]
    assert problem in control["problem"]
    assert (control["value"], "save" in reply) == (value, False)


@pytest.mark.parametrize(
    ("refused", "mend", "tiles"),
    [
        (("tiles", "99"), ("tiles", "10"), 10),
        (("tiles", "99"), ("box", "twelve"), 12),
        (("tiles", "3-9"), ("first_tile", "none"), 7),
        (("rounds", "x"), ("mode", "solo"), 9),
    ],
)
def test_a_game_starts_once_a_refused_value_is_mended_or_no_longer_on_the_form(refused, mend, tiles):
    visitor = Visitor(new_save(rules=Rules(first_tile=2), mode="people"))
    assert "save" in visitor.do("set_up", changes=edits(refused, mend), start=True)
    assert len(visitor.view["box"]["open"]) == tiles
