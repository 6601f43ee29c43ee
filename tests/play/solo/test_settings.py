"""Settings: the few things that apply at once, and that none of them changes a match."""

import json

import pytest
from support.saves import STUCK_ON_16, STUCK_ON_43, Visitor, by_name, new_save

from shutbox import Rules
from shutbox._games.terms import TERM_FIELDS
from shutbox._play.solo.new_game import Players
from shutbox._rules.fields import FIELDS


def form_of(text):
    return by_name(Visitor(text).do("settings")["controls"])


def test_it_has_only_what_applies_at_once():
    assert list(form_of(new_save(mode="computer"))) == ["sound", "speed", "hint_goal"]
    assert list(form_of(new_save(mode="people"))) == ["people", "sound", "speed", "hint_goal"]


@pytest.mark.parametrize(
    "name", sorted({"box", "single_die", *FIELDS, *TERM_FIELDS, *Players.__struct_fields__})
)
def test_nothing_that_sets_up_a_match_can_be_changed_in_it(name):
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", points_limit=45))
    for value in (20, "ten", True, ["A", "B", "C"]):
        assert visitor.attempt({"type": "change", "name": name, "value": value}).keys() >= {"refused"}
        assert "save" not in visitor.reply


@pytest.mark.parametrize("script", [[], STUCK_ON_16, [*STUCK_ON_16, *STUCK_ON_43]])
def test_every_setting_applies_and_leaves_the_match_as_it_is(script):
    visitor = Visitor(new_save(script, mode="people", rounds=1))
    match = json.loads(visitor.text)["match"]
    for name, value in [("sound", False), ("speed", "fast"), ("hint_goal", "win"), ("people", ["A", "B"])]:
        assert visitor.change(name, value)[name]["value"] == value
    assert json.loads(visitor.text)["match"] == match
    assert (visitor.status["sound"], visitor.status["speed"]) == (False, "fast")


def test_a_name_is_mended_in_mid_match_and_stays_for_the_next():
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", people=("Rde", "Blue"), rounds=1))
    visitor.change("people", [" Red ", "Blue"])
    assert (visitor.cards[0]["name"], visitor.cards[0]["value"]) == ("Red", "16")
    visitor.finish_match()
    visitor.do("new_game")
    assert [card["name"] for card in visitor.cards] == ["Red", "Blue"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (("", ""), ["Player 1", "Player 2"]),
        (("Player 2", ""), ["Player 2", "Player 3"]),
        (("", "Player 1", ""), ["Player 2", "Player 1", "Player 3"]),
    ],
)
def test_someone_who_gives_no_name_gets_one_of_their_own(typed, shown):
    visitor = Visitor(new_save(mode="people", people=typed, computers_with_people=2))
    assert [card["name"] for card in visitor.cards] == [*shown, "Computer 1", "Computer 2"]
    assert [option["label"] for option in form_of(visitor.text)["people"]["options"]] == shown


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
    assert "aim" not in Visitor(new_save(**usual)).form() | form_of(new_save(**usual))
    visitor = Visitor(new_save(roll=(6, 6), **usual, **terms))
    assert why in form_of(visitor.text)["aim"]["value"][0]
    assert "Hint plays for the lowest score." in visitor.do("hint")["hint"]["message"]


def test_new_game_says_when_a_computer_that_plays_to_win_begins_on_the_score():
    visitor = Visitor(new_save(mode="computer", level="to-win"))
    assert "aim" not in visitor.form(points_limit=45)
    assert "near its end" in visitor.form(points_limit=500)["aim"]["value"][0]
