"""The odds of a match of two, against the reference figures and a slow solver."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from fractions import Fraction

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from support import slow_match
from support.reference import REFERENCE
from support.rule_sets import rule_sets, seeds

from shutbox import ArgumentError, Contestant, Match, Rules, Solution, _core, match_odds, seat_odds, solve
from shutbox._analysis.matches.odds import match_payoffs, win_matches
from shutbox._analysis.matches.standing import MatchStanding, standing_of
from shutbox._analysis.matches.work import situations_to_solve, work_to_solve
from shutbox._base.progress import watching
from shutbox._games.match import terms_of
from shutbox._games.terms import MatchTerms

TWO = ["north", "south"]
RANDOM = [Contestant(name, "random") for name in TWO]
# Every roll has a 2 in it, or makes 2.
ALWAYS_SHUT = Rules([2], sides=2, matching="one-tile", one_die="never")


@st.composite
def match_terms(draw, most_rounds=3, highest_limit=7):
    rounds, limit = {"rounds": draw(st.integers(1, most_rounds))}, draw(st.integers(1, highest_limit))
    to_limit, on_totals = {"points_limit": limit}, {"lowest_total": True}
    lengths = [to_limit, rounds, rounds | on_totals, rounds | to_limit | on_totals, to_limit | on_totals]
    terms = {
        "rotate": draw(st.booleans()),
        "shut_penalty": draw(st.sampled_from([0, 0, 1, 3, 10**6])),
        "shut_wins_match": draw(st.sampled_from([False, False, True])),
    }
    return terms | draw(st.sampled_from([*lengths, {"shut_wins_match": True}]))


def standing_at(terms, rounds_played=0, wins=None, points=(0, 0), **_):
    """A Classic match that has come to this standing."""
    played = rounds_played or int(any(points))
    match = Match(TWO, seed=1, **terms)
    saved = json.loads(match.to_json())
    saved["round"], saved["game"]["seed"] = played + 1, str(_core.random_word(1, played))
    for one, won, total in zip(saved["contestants"], wins or (played, 0), points, strict=True):
        one.update(wins=won, points=total)
    return Match.from_json(json.dumps(saved))


def leave_open(game, tiles):
    """Shuts the other tiles, one by one."""
    for tile in sorted(set(game.state.open_tiles) - set(tiles), reverse=True):
        game.enter_roll((tile // 2, tile - tile // 2) if tile > 1 else (1,))
        game.shut([tile])


@pytest.mark.parametrize("case", REFERENCE["match_odds"], ids=lambda case: json.dumps(case["terms"]))
def test_the_reference_figures(case):
    match = standing_at(**case)
    if "first" in case:
        assert match_odds(match) == pytest.approx((case["first"], 1 - case["first"]), abs=1e-9)
        return
    leave_open(match.game, {8: [1, 3, 4], 14: [1, 3, 4, 6]}[case["scores"][0]])
    match.game.enter_roll((1, 1))
    leave_open(match.game, case["open_tiles"])
    match.game.enter_roll((1, case["roll"] - 1))
    after = {
        tuple(map(int, move.split("+"))): float(Fraction(share))
        for move, share in case["second_after"].items()
    }
    assert match_odds(match)[1] == pytest.approx(max(after.values()), abs=1e-12)
    values = Solution(match.rules, match_payoffs(terms_of(match), standing_of(match, 1))).move_values(
        case["open_tiles"], case["roll"]
    )
    for move, share in after.items():
        moved = copy(match)
        moved.game.shut(move)
        assert (match_odds(moved)[1], values[move]) == pytest.approx((share, share), abs=1e-12)


@settings(max_examples=60)
@given(rule_sets(max_tiles=3), match_terms(), seeds)
@example(Rules(3), {"points_limit": 5}, 1)
@example(Rules(3), {"points_limit": 5, "rotate": True}, 2)
@example(Rules(3, shut_wins=True), {"points_limit": 5}, 3)
@example(Rules(3, shut_wins=True), {"points_limit": 5, "rotate": True}, 4)
@example(Rules(3, shut_wins=True), {"shut_wins_match": True}, 5)
@example(Rules(3, shut_wins=True), {"shut_wins_match": True, "rotate": True}, 6)
@example(Rules(2, sides=2, matching="one-tile"), {"points_limit": 3, "rotate": True}, 7)
@example(Rules(3, scoring="digits"), {"rounds": 2, "lowest_total": True, "shut_penalty": 10}, 8)
@example(ALWAYS_SHUT, {"points_limit": 5, "shut_penalty": 2}, 9)
def test_every_moment_of_a_match_agrees_with_the_slow_solver(rules, terms, seed):
    if "rounds" not in terms and not terms.get("shut_penalty") and "points_limit" in terms:
        assume(solve(rules, "shut").value() < 1)
    elif "rounds" not in terms and "points_limit" not in terms:
        assume(solve(rules, "shut").value() > 0.05)  # or the slow solver takes long to settle
    match, slow = Match(RANDOM, rules, seed=seed, **terms), slow_match.Match(rules, **terms)
    while True:
        standing, game = (match.round_number - 1, match.wins, match.points), match.game
        while True:
            roll = game.state.roll and tuple(sorted(game.state.roll))
            share = slow.in_round(standing, match.seats[0], game.scores, game.state.open_tiles, roll)
            assert match_odds(match) == pytest.approx((share, 1 - share), abs=1e-11)
            if game.is_over:
                break
            match.step()
        if match.is_over:
            break
        match.next_round()


@pytest.mark.parametrize("rules", [Rules(), Rules(shut_wins=True), Rules(5, rows=2)], ids=repr)
def test_a_match_of_one_round_is_that_round(rules):
    assert match_odds(Match(TWO, rules, rounds=1)) == pytest.approx(seat_odds(rules, 2), abs=1e-12)


def test_asking_changes_nothing_and_does_not_depend_on_what_was_asked_before():
    match = Match(RANDOM, points_limit=40, rotate=True, seed=1)
    match.play_computers()
    saved = match.to_json()
    win_matches.cache_clear()
    afresh = match_odds(match)
    win_matches.cache_clear()
    for limit in (10, 25, 50):
        match_odds(Match(TWO, points_limit=limit, rotate=True))
    assert match_odds(match) == pytest.approx(afresh, abs=1e-12)
    assert match.to_json() == saved


def test_threads_can_ask_at_once():
    matches = [Match(TWO, Rules(7), points_limit=limit) for limit in range(20, 32)]
    expected = [match_odds(match)[0] for match in matches]
    win_matches.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert [first for first, _ in threads.map(match_odds, matches)] == pytest.approx(expected, abs=1e-12)


def test_a_solve_that_was_stopped_leaves_later_answers_right():
    def stop(_):
        raise KeyboardInterrupt

    rules = Rules(12, dice=3)
    win_matches.cache_clear()
    expected = match_odds(Match(TWO, rules, points_limit=12))
    win_matches.cache_clear()
    with pytest.raises(KeyboardInterrupt), watching(stop):
        match_odds(Match(TWO, rules, points_limit=200))
    assert match_odds(Match(TWO, rules, points_limit=12)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("match", "cause"),
    [
        (Match(["north"], rounds=3), "2 contestants, not 1"),
        (Match([*TWO, "east"], rounds=3), "2 contestants, not 3"),
        (Match(TWO, rounds=3, order="rolls"), "whole turns"),
        (Match(TWO), "no end: give it rounds"),
        (Match(TWO, lowest_total=True), "no end: give it rounds"),
        (Match(TWO, Rules([1, 24]), shut_wins_match=True), "this box cannot be"),
        (Match(TWO, ALWAYS_SHUT, points_limit=5), "shut every time"),
        (Match(TWO, Rules(13), rounds=1), "playing to win covers"),
        (Match(TWO, rounds=10**15), "too long"),
        (Match(TWO, points_limit=10**18), "too long"),
        (Match(TWO, rounds=10**15, points_limit=1, lowest_total=True), "too long"),
        (Match(TWO, Rules(1), rounds=10, lowest_total=True, shut_penalty=10**18), "too long"),
        (Match(TWO, Rules(scoring="digits"), rounds=3, lowest_total=True), "too long"),
        (Match(TWO, Rules.named("two-rows"), points_limit=600), "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_match_that_is_not_covered_is_refused(match, cause):
    with pytest.raises(ArgumentError, match=cause):
        match_odds(match)


def test_a_long_match_can_be_solved_near_its_end():
    terms = MatchTerms(points_limit=10**6)
    start, near = MatchStanding(None, 0, 10**6), MatchStanding(None, 8, 10)
    assert work_to_solve(terms, near) < work_to_solve(terms, start)
    assert Solution(terms.rules, match_payoffs(terms, near)).value() == pytest.approx(
        REFERENCE["match_odds"][5]["first"], abs=1e-9
    )


@settings(max_examples=100)
@given(rule_sets(max_tiles=5), match_terms(most_rounds=6, highest_limit=40), st.data())
def test_the_work_is_never_underestimated(rules, agreed, data):
    terms = MatchTerms(rules, **agreed)
    limit = terms.points_limit
    lead = data.draw(st.integers(-60, limit - 1 if limit else 60))
    first_score = data.draw(st.sampled_from([None, *rules.possible_scores()[rules.shut_wins :]]))
    standing = MatchStanding(terms.rounds, lead, limit, first_score)
    estimate = situations_to_solve(terms, standing)
    assume(estimate < 50_000 and 0 < solve(rules, "shut").value() < 1)
    matches = _core.WinMatches(
        rules._engine, terms.is_on_points, terms.rotate, terms.shut_wins_match, terms.shut_penalty
    )
    matches.payoffs(*standing)
    assert matches.situations_kept() <= estimate
