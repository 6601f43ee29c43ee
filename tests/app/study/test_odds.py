"""The Odds page, read as a visitor reads it."""

import csv
import io
import re

import pytest
from hypothesis import assume, given, settings
from support.study_pages import SECTIONS, UNUSUAL, Visitor, any_rules, datasets_on, open_odds, text_of

from shutbox import Record, Rules, solve
from shutbox._play.study import choosing, figures, odds, scores
from shutbox._play.study.dataset import Column, Dataset
from shutbox._play.study.link import rules_link
from shutbox.app.study import charts


def rows_of(dataset):
    return list(csv.DictReader(io.StringIO(dataset.csv())))


def test_the_headline_and_the_spread_of_scores():
    assert [" ".join(figure.values()) for figure in Visitor(choosing.answer).view] == [
        "Mean score 11.01 with perfect play exactly 431363714383 / 39182082048",
        "Best chance to shut 9.8% 1 in 10.2, if that is all you try for exactly 956177159 / 9795520512",
    ]
    text = text_of(open_odds())
    assert "About half of all games (51.6%) end on 10 or less." in text
    assert "About a quarter of all games (27.0%) end on 5 or less." in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "score", "verdict"),
    [
        ("tiles=9", 0, "beats 90.3% of a perfect player's games, ties with 9.7% and loses to 0%"),
        ("tiles=9", 10, "beats 48.4% of a perfect player's games"),
        ("tiles=4-9", 3, "No turn can score 3 under these rules."),
        ("tiles=9", 99, "No turn can score 99 under these rules. Scores run from 0 to 45."),
        ("tiles=9", -1, "Scores run from 0 to 45."),
        ("scoring=digits", " 1,239 ", "A score of 1,239 beats"),
        ("tiles=9", "7,5", "A score is a whole number, such as 12."),
        ("tiles=9", "9" * 31, "A score is a whole number"),
    ],
)
def test_how_good_is_my_score(query, score, verdict):
    assert verdict in text_of(open_odds(query).text_input[0].set_value(str(score)).run())


def test_the_usual_boxes():
    assert (
        "9 on 11.01 9.8% 10.2 9 off 11.16 7.1% 14.0 10 on 16.57 5.4% 18.6 10 off 16.65 4.0% 24.7 "
        "12 on 35.08 0.47% 211 12 off 35.08 0.36% 276"
    ) in text_of(open_odds("tiles=9&tab=boxes"))


def test_the_usual_boxes_follow_the_other_rules_chosen():
    on, off, *_ = odds.usual_boxes(Rules(5, one_die="forced", scoring="count")).rows
    assert on[2] == solve(Rules(one_die="forced", scoring="count")).value()
    assert off[2] == solve(Rules(one_die="never", scoring="count")).value()


def test_the_named_boxes_and_the_sizes_that_two_rows_come_in():
    means = {row[0]: row[1] for row in odds.named_boxes().rows}
    assert means["Two rows"] == pytest.approx(19.427, abs=0.0005)  # as Dan Hathaway published
    assert [row[:2] for row in odds.usual_boxes(Rules(rows=2)).rows] == [
        (size, switch) for size in (9, 10) for switch in ("on", "off")
    ]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("", "Rolling one die is: a choice 11.01 9.8% 10.2 Rolling one die is: never allowed 11.16 7.1%"),
        ("&vs_tiles=12", "Tiles: 9 11.01 9.8% 10.2 Tiles: 12 35.08 0.47%"),
        ("&vs_tiles=12&vs_one_die=never", "Tiles: 12 · Rolling one die is: never allowed 35.08 0.36%"),
        ("&vs_tiles=2-6&vs_unlucky=7&vs_dice=3", "Tiles: 9 · 2 more differences 11.01"),
        ("&vs_box=first-box", "Classic 11.01"),
        ("&vs_tiles=9", "The two sets of rules are the same."),
    ],
)
def test_a_comparison_names_its_sides_by_how_they_differ(other, expected):
    assert expected in text_of(open_odds(f"tiles=9&tab=compare{other}"))


@given(any_rules(), any_rules())
def test_different_rules_get_different_names(first, second):
    assume(first != second)
    assert list(odds.by_difference(first, second).values()) == [first, second]


def test_nothing_is_compared_with_rules_that_cannot_be_opened():
    assert text_of(open_odds("tiles=9&tab=compare&vs_tiles=13")) == ""


def test_the_strategies():
    assert (
        "Lowest score 11.01 9.7% All out to shut 11.06 9.8% Simple rule 11.19 9.6% "
        "Any move 20.40 2.4% Most tiles 24.22 1.1%"
    ) in text_of(open_odds("tiles=9&tab=strategies"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("tiles=9", "2 49.68% 50.32% 3 33.02% 33.28% 33.70% 4 24.71% 24.85% 25.06% 25.38%"),
        ("tiles=12", "With 4 players"),
        ("shut_wins=yes", "With 4 players seat 1 does best"),
        ("tiles=13+20", "With 3 players the round is fair: every seat gets 33.33%."),
        ("tiles=12&scoring=digits", "a round of 2, 3 or 4 players would take too long"),
    ],
)
def test_whether_the_round_is_fair(query, expected):
    assert expected in text_of(open_odds(f"{query}&tab=seats"))


@pytest.mark.slow
@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_every_section_works_under_unusual_rules(rules):
    for section in SECTIONS:
        page = open_odds(f"{rules_link(rules)}&tab={section.lower()}")
        assert text_of(page)
        assert datasets_on(page) or "too long" in text_of(page)


@settings(max_examples=25)
@given(any_rules())
def test_no_strategy_beats_the_perfect_ones(rules):
    best, all_out, *others = odds.strategies(rules).rows
    assert best[1] == pytest.approx(solve(rules).value())
    assert all(best[1] <= row[1] * (1 + 1e-9) and all_out[2] >= row[2] * (1 - 1e-9) for row in others)


def test_downloads_hold_full_figures_that_a_spreadsheet_leaves_alone():
    rows = rows_of(odds.usual_boxes(Rules()))
    assert float(rows[0]["Mean score"]) == solve().value()
    assert rows[0]["Exact chance to shut"] == "956177159 over 9795520512"
    assert not any(re.search(r"^[=+\-@]|\d[/-]\d", cell) for row in rows for cell in row.values())


def test_a_download_keeps_text_as_text():
    assert rows_of(Dataset("", "", [Column("<i>")], [["=<b>"]])) == [{"<i>": "'=<b>"}]


def test_own_results_include_scores_that_perfect_play_never_makes():
    distribution, record = solve().distribution(), Record({0: 3, 44: 1})
    assert 44 not in distribution
    rows = {row["Score"]: row for row in rows_of(scores.score_chances(distribution, record))}
    assert (rows["0"]["Your games"], rows["44"]["Your games"], rows["44"]["Chance"]) == ("3", "1", "0.0")
    assert "4 games is 11.00, against 11.01" in scores.own_results(distribution, record)


def test_one_game_of_your_own_does_not_flatten_the_chart():
    distribution = solve().distribution()
    bars, dots = charts.score_chart(distribution, {12: 1.0}, None, huge_scores=False)["layer"]
    (dot,) = dots["data"]["values"]
    assert dot["y"] < 2 * max(bar["y"] for bar in bars["data"]["values"])
    assert (dot["said"], dot["shape"]) == ("100%", "triangle-up")


def test_a_comparison_of_thousands_of_scores_is_drawn_to_the_pixel():
    spread = dict.fromkeys(range(5000), 1 / 5000)
    chart = charts.comparison_chart({"one": spread, "other": spread}, huge_scores=True)
    line = [(point["x"], point["y"]) for point in chart["layer"][0]["data"]["values"] if point["of"] == "one"]
    assert (line[0][0], line[-1][0]) == (0, 4999)
    assert chart["height"] / 2 < len(line) < 2 * chart["height"]
    assert all(chance == pytest.approx((score + 1) / 5000) for score, chance in line)


def test_huge_scores_are_charted_by_their_length():
    assert scores.by_length({0: 0.25, 7: 0.25, 1234: 0.25, 9999: 0.25}) == {0: 0.25, 1: 0.25, 4: 0.5}
    rules = UNUSUAL["huge scores"]
    chart = charts.score_chart(
        solve(rules).distribution(), {}, None, huge_scores=scores.has_huge_scores(rules)
    )
    assert chart["layer"][0]["encoding"]["x"]["title"] == "Length of the final score (digits)"


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (3.14e-7, "0.000031%"), (0.0047, "0.47%"), (0.5, "50.0%"), (0.99999, "99.9%"), (1, "100%")],
)
def test_a_chance_never_rounds_to_impossible_or_certain(chance, text):
    assert figures.percent(chance) == text
