"""Play on: a match that has ended goes on to a later end."""

import pytest
from support.saves import SHUT, STUCK_ON_16, STUCK_ON_43, Visitor, by_name, edits, new_save

PAIR = {"mode": "people", "people": ("Red", "Blue")}
ROUND = [*STUCK_ON_16, *STUCK_ON_43]


def form_of(visitor, **changes):
    return by_name(visitor.do("play_on", changes=edits(*changes.items()))["controls"])


@pytest.mark.parametrize(
    ("script", "terms", "title"),
    [
        (ROUND * 3, {"rounds": 3}, "Round 4 of 5"),
        (ROUND * 2, {"points_limit": 45}, "Round 3, out at 90 points"),
        (ROUND, {"points_limit": 10}, "Round 2, out at 50 points"),
        (ROUND, {"rounds": 1, "points_limit": 99, "lowest_total": True}, "Round 2 of 3, ends at 99 points"),
        (ROUND, {"rounds": 9, "points_limit": 40, "lowest_total": True}, "Round 2 of 9, ends at 80 points"),
        ([*SHUT, *STUCK_ON_16], {"shut_wins_match": True}, "Round 2"),
        ([*SHUT, *STUCK_ON_16], {"shut_wins_match": True, "rounds": 5}, "Round 2 of 5"),
    ],
)
def test_however_a_match_ended_it_goes_on_with_its_scores(script, terms, title):
    visitor = Visitor(new_save(script, **PAIR, **terms))
    ended, rows = visitor.save.match, visitor.do("sheet")["sheet"]["rows"]
    assert (visitor.view["next"], visitor.view["play_on"]) == ("new_game", True)
    visitor.do("play_on", start=True)
    match = visitor.save.match
    assert (visitor.view["scoreboard"]["title"], visitor.view["play_on"]) == (title, False)
    assert (match.wins, match.points) == (ended.wins, ended.points)
    assert [row["cells"] for row in visitor.do("sheet")["sheet"]["rows"]] == [row["cells"] for row in rows]


def test_it_is_the_match_that_a_later_end_would_have_given_and_the_next_is_as_first_chosen():
    short, long = (Visitor(new_save(mode="computer", rounds=rounds, rotate=True)) for rounds in (1, 4))
    short.finish_match()
    short.do("play_on", changes=edits(("rounds", 4)), start=True)
    for visitor in (short, long):
        visitor.finish_match()
    assert short.view == long.view
    assert short.save.statistics.to_json() == long.save.statistics.to_json()
    short.do("new_game")
    assert short.save.match.rounds == 1


@pytest.mark.parametrize(
    ("terms", "name", "least"),
    [
        ({"rounds": 2}, "rounds", 3),
        ({"points_limit": 45}, "points_limit", 87),
        ({"points_limit": 45, "lowest_total": True}, "points_limit", 87),
    ],
)
def test_an_end_that_leaves_no_round_to_play_is_refused_in_view(terms, name, least):
    visitor = Visitor(new_save(ROUND * 2, **PAIR, **terms))
    assert list(form_of(visitor)) == [name, "notes"]
    for value in (least - 1, None):
        assert form_of(visitor, **{name: value})[name]["problem"] == f"To play on, make it {least} or more."
    assert "whole number" in form_of(visitor, **{name: "9x"})[name]["problem"]
    assert "save" not in visitor.do("play_on", changes=edits((name, least - 1)), start=True)
    assert "save" in visitor.do("play_on", changes=edits((name, least)), start=True)


def test_it_says_who_comes_back_in_under_a_higher_limit():
    script = [*STUCK_ON_16, *STUCK_ON_16, *STUCK_ON_43, *STUCK_ON_16, *STUCK_ON_43]
    visitor = Visitor(new_save(script, mode="people", people=tuple("ABC"), points_limit=40))
    assert form_of(visitor)["notes"]["value"][1:-1] == [
        "C went out earlier, and comes back in with 43 points."
    ]
    visitor.do("play_on", changes=edits(("points_limit", 50)), start=True)
    assert visitor.save.match.seats == (0, 2)


def test_no_other_term_changes_with_it():
    visitor = Visitor(new_save(ROUND, **PAIR, rounds=1))
    visitor.do("play_on", changes=edits(("box", "ten"), ("points_limit", 20)), start=True)
    assert (len(visitor.view["box"]["open"]), visitor.save.match.points_limit) == (9, None)


@pytest.mark.parametrize(
    "text", [new_save(STUCK_ON_16), new_save(ROUND, **PAIR, rounds=2)], ids=["solo", "on"]
)
def test_only_a_match_that_has_ended_offers_it(text):
    visitor = Visitor(text)
    assert not visitor.view["play_on"]
    assert "has ended" in visitor.attempt({"type": "play_on", "start": True})["refused"]
