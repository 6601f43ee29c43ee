"""The chance to win through a match, as Scores shows it."""

import pytest
from msgspec.structs import replace
from support.viewers import WATCHER, seated

from shutbox import Contestant, Match, Rules, match_odds
from shutbox._play.session import Session
from shutbox._play.sheet import MOST_ROUNDS, Sheet

SMALL = Rules(5)


def played(rules=SMALL, names="AB", most_rounds=100, watch=lambda match: None, seed=1, **terms):
    """A session at the end of its match. `watch` is called after every turn."""
    match = Match([Contestant(name, "random") for name in names], rules, seed=seed, **terms)
    session = Session(match, Sheet())
    while True:
        while not match.game.is_over:
            turns = len(match.game.scores)
            match.step()
            if len(match.game.scores) > turns:
                watch(match)
        if match.is_over or match.round_number == most_rounds:
            return session
        session.record_round()
        match.next_round()


@pytest.mark.parametrize("rules", [SMALL, Rules(4, shut_wins=True)], ids=repr)
@pytest.mark.parametrize(
    "terms",
    [
        {"rounds": 4},
        {"rounds": 5, "lowest_total": True, "rotate": True},
        {"points_limit": 20, "shut_penalty": 3, "rotate": True},
        {"points_limit": 15},
        {"shut_wins_match": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(3))
def test_it_is_the_chance_that_stood_after_each_turn(rules, terms, seed):
    odds = [match_odds(Match(["A", "B"], rules, **terms))]
    session = played(rules, watch=lambda match: odds.append(match_odds(match)), seed=seed, **terms)
    for viewer, index in (WATCHER, 0), (seated(1), 1):
        moments = session.score_sheet(viewer).chances.moments
        assert [one.chance for one in moments] == pytest.approx([pair[index] for pair in odds], abs=1e-11)
        assert [int(one.label) for one in moments if one.label] == [*range(1, session.match.round_number + 1)]


def test_it_is_worded_for_the_viewer():
    session = played(Rules(), rounds=1)
    first, second = session.match.game.scores
    mine, theirs = (session.score_sheet(viewer).chances for viewer in (seated(1), WATCHER))
    assert (mine.title, theirs.title) == ("Your chance to win the match", "The chance that A wins the match")
    assert mine.moments[1].text.startswith(f"Round 1: A scored {first}. Your chance to win was ")
    assert (
        mine.moments[2].text == f"Round 1: you scored {second}. Your chance to win was {second < first:.1%}."
    )


def test_a_round_that_is_under_way_is_left_out():
    session = played(most_rounds=2, rounds=5, rotate=True)
    before = session.score_sheet(WATCHER).chances
    session.record_round()
    session.match.next_round()
    while not session.match.game.scores:
        session.match.step()
    assert session.score_sheet(WATCHER).chances == before


@pytest.mark.parametrize(
    "terms",
    [{}, {"names": "ABC", "rounds": 2}, {"rounds": 2, "order": "rolls"}, {"points_limit": 10**6}],
    ids=str,
)
def test_there_is_none_unless_a_match_of_two_can_be_worked_out(terms):
    assert played(most_rounds=2, **terms).score_sheet(WATCHER).chances is None


@pytest.mark.parametrize(
    "terms", [{"rules": Rules(), "points_limit": 200}, {"rounds": MOST_ROUNDS + 2}], ids=str
)
def test_a_long_match_shows_its_end_and_says_so(terms):
    session = played(**terms)
    chances = session.score_sheet(WATCHER).chances
    assert 4 < len(chances.moments) < 2 * session.match.round_number
    assert chances.moments[-1].chance == match_odds(session.match)[0]
    assert "too long" in chances.note


@pytest.mark.parametrize("scores", [(None, 3), (3, None), (3, 10**18)], ids=str)
def test_it_stops_at_an_edited_round(scores):
    session = played(rounds=3)
    first, second = session.sheet.rounds
    session.sheet.rounds = replace(first, scores=scores), second
    assert len(session.score_sheet(WATCHER).chances.moments) == 5
