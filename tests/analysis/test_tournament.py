"""Standings, pairings and replays."""

import json
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import bots
from support.replays import assert_replays_give_the_standings, games_of
from support.rule_sets import BUILT_INS, UNUSUAL, rule_sets, seeds

from shutbox import ArgumentError, Game, PlayerError, Rules, evaluate, solve, tournament

RELEASED = json.loads((Path(__file__).parents[1] / "samples" / "tournaments-v1.json").read_text())


def field(size):
    return {f"p{number}": ("simple", "most-tiles", "random")[number % 3] for number in range(size)}


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: " ".join(case["players"]))
def test_the_standings_of_the_first_release(case):
    players = [bots.last_move if name == "last_move" else name for name in case["players"]]
    result = tournament(players, Rules(**case["rules"]), deals=case["deals"], seed=int(case["seed"]))
    assert [[one.name, one.share, one.mean_score] for one in result.standings] == case["standings"]
    if len(players) == 2:
        assert [[one.low, one.high] for one in result.standings] == case["intervals"]


def test_equals_share_a_tournament_exactly():
    result = tournament(["simple", bots.first_move, "simple"], deals=50, seed=1)
    assert [(one.name, one.share) for one in result.standings] == [
        (name, 1 / 3) for name in ("simple #1", "first_move", "simple #3")
    ]


@pytest.mark.parametrize(("size", "seats"), [(2, 2), (8, 8), (9, 2), (10, 4), (64, 8)])
def test_the_interval_of_equals_is_centred_on_their_share(size, seats):
    for one in tournament(["simple"] * size, deals=20 if size < 64 else 2, seed=1, seats=seats).standings:
        assert one.low < one.share == 1 / seats < one.high
        assert one.low == 0 or (one.low + one.high) / 2 == pytest.approx(1 / seats)


@pytest.mark.parametrize("others", [1, 4, 7])
def test_intervals_cover_the_exact_share(others):
    ours, theirs = evaluate("simple").distribution, evaluate("most-tiles").distribution
    exact = 0
    for score, chance in ours.items():
        tie, worse = theirs.get(score, 0), sum(q for other, q in theirs.items() if other > score)
        # The sum over k ties of C(n, k) tie^k worse^(n - k) / (k + 1).
        exact += chance * ((tie + worse) ** (others + 1) - worse ** (others + 1)) / ((others + 1) * tie)
    results = [tournament(["simple", *["most-tiles"] * others], deals=60, seed=seed) for seed in range(100)]
    leaders = [result.standings[0] for result in results]
    assert {one.name for one in leaders} == {"simple"}
    assert sum(one.low <= exact <= one.high for one in leaders) >= 90
    assert max(one.high - one.low for one in leaders) < 0.2
    assert all(sum(one.share for one in result.standings) == pytest.approx(1) for result in results)


@pytest.mark.parametrize(("size", "seats"), [(3, 2), (9, None), (10, 3), (13, 8), (64, 2), (31, 4)])
def test_everyone_has_every_seat_in_each_deal_and_all_pairs_meet_alike(size, seats):
    result = tournament(field(size), Rules(1), deals=size - 1, seed=2, seats=seats)
    met, seats = Counter(), seats or 2
    for deal in range(1, size):
        games = result.replay(deal)
        assert len({game.seed for game in games}) == 1
        for seat in range(seats):
            assert sorted(game.names[seat] for game in games) == sorted(field(size))
        met.update(pair for game in games for pair in combinations(sorted(game.names), 2))
    even = seats * (seats - 1)
    for pair in combinations(sorted(field(size)), 2):
        assert abs(met[pair] - even) <= (seats > 2)


@pytest.mark.parametrize("rules", UNUSUAL, ids=repr)
@pytest.mark.parametrize("order", ["turns", "rolls"])
def test_replays_give_the_standings_and_ask_no_bot_again(rules, order):
    chance, asked = random.Random(1), []

    def whimsical(state):
        asked.append(state)
        return chance.choice(state.moves)

    result = tournament(["random", whimsical, "simple"], rules, deals=6, seed=3, order=order)
    asked.clear()
    assert_replays_give_the_standings(result)
    assert not asked
    assert {game.order for game in games_of(result)} == {order}


@pytest.mark.parametrize("rules", [Rules(6), Rules(7, shut_wins=True), Rules(4, rows=2)], ids=repr)
@pytest.mark.parametrize("seats", [3, 6])
def test_built_ins_and_solutions_are_replayed_too(rules, seats):
    players = ["best", "to-win", "random", "all-out", "random", solve(rules, lambda score: score < 5)]
    assert_replays_give_the_standings(tournament(players, deals=25, seed=4, seats=seats))


@given(rule_sets(max_tiles=5), st.lists(st.sampled_from(BUILT_INS), min_size=2, max_size=5), seeds)
def test_the_engines_deals_are_those_of_games_played_by_hand(rules, players, seed):
    assert_replays_give_the_standings(tournament(players, rules, deals=4, seed=seed))


def test_a_large_solution_is_sent_to_each_worker_only_once():
    jobs = []

    class Counting(ThreadPoolExecutor):
        def submit(self, play, job):
            jobs.append(job)
            return super().submit(play, job)

    with Counting(2) as pool:
        tournament([solve(Rules(17)), lambda state: state.moves[0]], deals=10, executor=pool)
    assert jobs == [range(5), range(5, 10)]


def test_an_executor_changes_nothing():
    players = {**field(10), "mine": bots.last_move}
    with ThreadPoolExecutor(2) as pool:
        far = tournament(players, deals=12, seed=5, seats=3, executor=pool)
    near = tournament(players, deals=12, seed=5, seats=3)
    assert far == near
    assert [game.to_json() for game in games_of(far)] == [game.to_json() for game in games_of(near)]


def test_a_result_pickles_with_its_games_whatever_played():
    result = tournament(["best", lambda state: state.moves[-1]], deals=3, seed=1)
    twin = pickle.loads(pickle.dumps(result))
    assert (twin, hash(twin)) == (result, hash(result))
    game = twin.replay(3)[1]
    assert Game.from_json(game.to_json()).history == game.history == result.replay(3)[1].history
    with pytest.raises(ArgumentError, match="deal must be from 1 to 3, not 0"):
        result.replay(0)


def test_an_error_names_its_deal_and_how_to_repeat_it():
    def stumbles(state):
        return state.moves[0] if len(state.open_tiles) > 1 else None

    with pytest.raises(
        PlayerError, match=r"'stumbles' made an illegal move .* in deal \d+ of 100,"
    ) as caught:
        tournament(["best", stumbles], deals=100, seed=7)
    deal = int(str(caught.value).split("in deal ")[1].split()[0])
    assert f"deals={deal}, seed=7" in str(caught.value)
    tournament(["best", stumbles], deals=deal - 1, seed=7)
    with pytest.raises(PlayerError, match=f"in deal {deal} of {deal},"):
        tournament(["best", stumbles], deals=deal, seed=7)


@pytest.mark.parametrize(
    ("size", "asked", "message"),
    [
        (65, {}, "2 to 64 items"),
        (3, {"seats": 4}, "seats must be from 2 to 3"),
        (20, {"seats": 9}, "seats must be from 2 to 8"),
        (2, {"timeout": 0}, "timeout must be from 0.001"),
        (2, {"timeout": float("nan")}, "timeout must be from"),
        (2, {"on_error": "ignore"}, '"raise" or "forfeit"'),
        (2, {"order": "any"}, "order"),
    ],
)
def test_refusals(size, asked, message):
    with pytest.raises(ValueError, match=message):
        tournament(field(size), **asked)


@pytest.mark.slow
def test_a_frame_and_a_notebooks_table():
    result = tournament({"<b>best</b>": "best", "other": "random"}, deals=30, seed=1)
    frame, html = result.to_frame(), result._repr_html_()
    for name in ("name", "share", "low", "high", "mean_score"):
        assert list(frame[name]) == [getattr(one, name) for one in result.standings]
    assert list(frame["forfeits"]) == [0, 0]
    assert "&lt;b&gt;best" in html
    assert "<b>best" not in html
    assert f"{result.standings[0].share:.2%}" in html
