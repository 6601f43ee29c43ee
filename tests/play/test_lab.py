"""The Lab's handlers, asked as its page asks them."""

import csv
import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod, sqrt
from statistics import NormalDist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from support.reference import REFERENCE
from support.study_pages import UNUSUAL, Visitor

from shutbox import Prefer, Rules, evaluate, simulate
from shutbox._play.lab import downloads, page, run
from shutbox._play.lab.experiment import read_experiment
from shutbox._play.lab.unusual import totals
from shutbox._play.study.link import rules_link
from shutbox._play.why import answer as why

TEN_GAMES, A_CLASS = REFERENCE["many_games"]


def ask(handler, **request):
    return json.loads(handler(json.dumps(request).encode()))


def open_lab(link=""):
    return Visitor(page.answer, link)


def play(link, games, so_far=None, **more):
    reply = {"run": so_far or {}, "games": -1}
    while reply["games"] < games:
        reply = ask(run.answer, link=link, run=reply["run"], until=games, **more)
    return reply


def verdicts(lab):
    return [comparison["verdict"] for comparison in lab.view["unusual"]["comparisons"]]


def download(link, name, so_far=None):
    reply = ask(downloads.answer, link=link, run=so_far or {}, name=name)
    return list(csv.DictReader(reply["csv"].splitlines()))


def test_one_tap_says_what_the_highest_tile_costs_and_where():
    grade = open_lab().do("edit", how="add", preference="highest-tile").view["grade"]
    assert grade["cost"] == "Your strategy loses 0.231 points a game to perfect play."
    assert grade["rows"] == [
        ["Your strategy", "11.240", "9.48%"],
        ["Simple rule", "11.188", "9.56%"],
        ["Perfect play", "11.009", "9.67%"],
    ]
    assert not grade["beats_simple_rule"]
    costliest = evaluate(Prefer("highest-tile")).mistakes[:10]
    assert [tuple(one["open"]) for one in grade["mistakes"]] == [one.open_tiles for one in costliest]


def test_safest_beats_the_simple_rule_which_is_played_until_something_is_chosen():
    lab = open_lab()
    assert "just as well as the simple rule" in lab.view["grade"]["challenge"]
    grade = lab.do("edit", how="add", preference="safest").view["grade"]
    assert (grade["challenge"], grade["beats_simple_rule"]) == (
        "It beats the simple rule by 0.056 points!",
        True,
    )


def test_edits_order_the_preferences_and_a_repeated_one_changes_nothing():
    lab = open_lab("seed=7")
    for how, name in [("add", "safest"), ("add", "keep-1"), ("raise", "keep-1"), ("add", "most-tiles")]:
        lab.do("edit", how=how, preference=name).do("edit", how=how, preference=name)
    assert lab.link == "tiles=1-9&strategy=prefer:keep-1,safest,most-tiles&seed=7"
    lab.do("edit", how="remove", preference="safest").do("edit", how="remove", preference="safest")
    lab.change("box", "twelve").change("games", 120).change("mean", " 35,5 ").change("against", "strategy")
    assert lab.link.endswith("&strategy=prefer:keep-1,most-tiles&seed=7&games=120&mean=35.5&against=strategy")
    assert open_lab(lab.link).view == lab.view
    assert "luckiest" in lab.do("edit", how="add", preference="luckiest").remark


def test_only_other_rules_another_strategy_or_new_dice_end_a_run():
    lab = open_lab("seed=1000000")
    before = lab.view["run_link"]
    assert lab.change("shut", 1).view["run_link"] == before
    assert lab.do("new_dice").view["run_link"] != before


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("strategy=prefer:luckiest", "luckiest"),
        ("seed=-1", "'-1' is not a whole number"),
        ("seed=1&seed=2", "seed just once"),
        ("games=10001", "from 1 to 10,000"),
        ("mean=1,234.5", "not a mean score"),
        ("against=me", "'me'"),
        ("tiles=20", "up to 12"),
        ("colour=red", "colour"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    assert cause in ask(page.answer, state={"link": link})["refused"]


@settings(max_examples=10)
@given(some.lists(some.integers(0, 1500), min_size=1, max_size=4), some.integers(0, 2**64 - 1))
def test_a_run_has_the_games_of_simulate_however_it_is_divided(lots, seed):
    link, reply, player = f"strategy=prefer:safest&seed={seed}", {"run": {}, "games": 0}, Prefer("safest")
    for lot in [1, *lots]:
        reply = play(link, reply["games"] + lot, reply["run"])
    expected = simulate(player, games=1 + sum(lots), seed=seed)
    assert {
        score: count for score, count in enumerate(reply["histogram"]["counts"]) if count
    } == expected.counts
    assert reply["running_mean"]["means"][-1][1] == pytest.approx(expected.mean_score)
    for row in download(link, "running-mean", reply["run"])[::7]:
        assert float(row["Mean score"]) == pytest.approx(
            simulate(player, games=int(row["Games"]), seed=seed).mean_score
        )


def test_the_band_is_two_standard_errors_and_the_expected_histogram_is_for_the_whole_run():
    reply, exact = play("seed=1", 5, goal=10_000), evaluate("simple")
    variance = sum(chance * (score - exact.mean_score) ** 2 for score, chance in exact.distribution.items())
    chart = reply["running_mean"]
    reach = 2 * sqrt(variance / 10_000)
    assert chart["labels"][-1] == "10,000"
    assert chart["band"][-1][1:] == pytest.approx([exact.mean_score + reach, exact.mean_score - reach])
    assert reply["histogram"]["expected"][0] == pytest.approx(10_000 * exact.shut_chance)


def test_a_request_plays_only_part_of_a_long_run_and_refuses_a_run_that_is_not_its_own():
    assert 0 < ask(run.answer, link="seed=1", run={}, until=10**12)["games"] < 10**12
    for other in ({"counts": {"99": 1}, "means": [99]}, {"counts": {"4": 5}}):
        assert "another run" in ask(run.answer, link="seed=1", run=other, until=9)["refused"]


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_every_part_works_under_unusual_rules(rules):
    lab = open_lab(f"{rules_link(rules)}&strategy=prefer:most-tiles&games=7&shut=1&mean=1.5")
    assert all(verdicts(lab))
    for mistake in lab.view["grade"]["mistakes"]:
        assert "refused" not in ask(why.answer, **mistake["why"])
    reply = play(lab.link, 1, replay=True)
    left = set(rules.all_tiles).difference(*(roll["shut"] for roll in reply["replay"]["rolls"]))
    assert reply["run"]["counts"] == {str(rules.score(left)): 1}
    assert reply["histogram"]["counts"][reply["histogram"]["latest"]] == 1
    reply = play(lab.link, 300, reply["run"])
    files = {one["name"]: download(lab.link, one["name"], reply["run"]) for one in lab.view["downloads"]}
    assert sum(int(row["Games"]) for row in files["scores"]) == 300
    assert float(files["strategies"][0]["Points lost"]) == pytest.approx(
        evaluate(Prefer("most-tiles"), rules).regret, abs=1e-6, rel=1e-9
    )


def test_the_chance_of_a_shut_box_in_ten_games_needs_no_tap():
    runs = open_lab().view["unusual"]["runs"]
    assert f"{TEN_GAMES['at_least_one_shut']:.1%} of all runs of 10 games shut at least one box" in runs


def test_nine_boxes_in_120_games_is_not_unusual():
    lab = open_lab().change("games", 120).change("shut", 9)
    assert verdicts(lab) == ["No: 26.6% of such runs shut 9 boxes or fewer."]
    chart = lab.view["unusual"]["comparisons"][0]["chart"]
    assert chart["labels"][chart["place"]] == "9"
    row = download(lab.link, "all-runs")[9]
    assert float(row["Chance of at most"]) == pytest.approx(A_CLASS["at_most_9_shut"], abs=1e-9)


@pytest.mark.parametrize("shut", [0, 5, 6, 12, 18, 19, 24])
def test_the_verdict_on_boxes_is_the_binomial_tail_on_the_results_side(shut):
    p = evaluate("best").shut_chance
    chances = [comb(120, k) * p**k * (1 - p) ** (120 - k) for k in range(121)]
    tail = min(sum(chances[: shut + 1]), sum(chances[shut:]))
    (verdict,) = verdicts(open_lab(f"games=120&shut={shut}"))
    answer, percent = verdict.split("%")[0].split(": ")
    assert (answer, float(percent)) == ("Yes" if tail < 0.025 else "No", pytest.approx(100 * tail, rel=0.05))
    assert ("or more" in verdict) == (shut > 120 * p)


def test_the_spread_of_a_mean_is_that_of_every_sequence_of_scores_and_tends_to_the_normal():
    one, expected = evaluate(Prefer("most-tiles"), Rules(4)).distribution, Counter()
    for scores in product(one, repeat=3):
        expected[sum(scores)] += prod(one[score] for score in scores)
    link = "tiles=4&strategy=prefer:most-tiles&against=strategy&games=3"
    assert +Counter(totals(read_experiment(link), "mean")) == pytest.approx(expected)
    # A rounded mean still counts the total that it stands for.
    (verdict,) = verdicts(open_lab(f"{link}&mean=0.33"))
    assert f" {expected[0] + expected[1]:.1%} of such runs have a mean of 0.33 or less" in verdict

    best, many = totals(read_experiment("games=1"), "mean"), totals(read_experiment("games=10000"), "mean")
    assert many.mean == pytest.approx(10_000 * Fraction(REFERENCE["best_play"][0]["mean_score"]))
    normal = NormalDist(10_000 * best.mean, 100 * best.std)
    assert many.below(111_000) == pytest.approx(normal.cdf(110_999.5), abs=1e-3)


def test_a_result_that_cannot_be_is_kept_and_answered_and_a_typo_changes_nothing():
    lab = open_lab("seed=1").change("shut", 12).change("mean", "46")
    assert verdicts(lab) == [
        "There cannot be more boxes shut than games.",
        "The mean cannot be over 45, the score of the full box.",
    ]
    assert verdicts(lab.change("games", 120).change("mean", ""))[0].startswith("No: ")
    for name, typo in [("games", None), ("games", 0), ("shut", 1.5), ("mean", "nan"), ("shut", [1])]:
        assert lab.change(name, typo).remark
        assert lab.link == "tiles=1-9&seed=1&games=120&shut=12"
    assert verdicts(lab.change("shut", 120))[0].startswith("Yes: <0.0001% of such runs")
