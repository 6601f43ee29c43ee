"""The answers of the Odds page, read as a visitor reads them."""

import csv
import io
import re
from urllib.parse import urlencode

import pytest
from hypothesis import assume, given, settings
from support.study_pages import UNUSUAL, any_rules

from shutbox import Match, Record, Rules, evaluate, match_odds, solve
from shutbox._play.study import figures
from shutbox._play.study.link import rules_link
from shutbox._play.study.odds.address import read_address, rules_in
from shutbox._play.study.odds.answer import Asked, Charted, Choices, Headline
from shutbox._play.study.odds.comparison import by_difference
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.endings import roll_counts
from shutbox._play.study.odds.questions import QUESTIONS, answer_to, question_in
from shutbox.app.study.charts import chart_of


def ask(query, record=None):
    address = read_address(query)
    asked = Asked(rules_in(address.link), address.other_link, address.choices, record)
    return answer_to(question_in(address), asked)


def charted(answer, name):
    return next(part for part in answer.parts if isinstance(part, Charted) and part.dataset.name == name)


def text_of(answer):
    said = [answer.finding]
    for part in answer.parts:
        match part:
            case str():
                said.append(part)
            case Choices(controls):
                said += [control.problem for control in controls]
            case Charted(dataset):
                said += [cell for row in dataset.view().rows for cell in row]
    return " ".join(" ".join(said).split())


def rows_of(dataset):
    return list(csv.DictReader(io.StringIO(dataset.csv())))


def test_the_headline_and_the_spread_of_scores():
    answer = ask("")
    assert answer.finding.startswith(
        "About half of all games (51.6%) end on 10 or less. "
        "About a quarter of all games (27.0%) end on 5 or less."
    )
    headline = next(part for part in answer.parts if isinstance(part, Headline))
    assert [(figure.value, figure.exact) for figure in headline.figures] == [
        ("11.01", "exactly 431363714383 / 39182082048"),
        ("9.8%", "exactly 956177159 / 9795520512"),
    ]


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
    assert verdict in text_of(ask(f"{query}&{urlencode({'my_score': score})}"))


def test_the_usual_boxes():
    assert (
        "9 on 11.01 9.8% 10.2 9 off 11.16 7.1% 14.0 10 on 16.57 5.4% 18.6 10 off 16.65 4.0% 24.7 "
        "12 on 35.08 0.47% 211 12 off 35.08 0.36% 276"
    ) in text_of(ask("tiles=9&tab=boxes"))


def test_the_chance_to_shut_peaks_at_three_tiles():
    answer = ask("tab=boxes")
    assert answer.finding.startswith("The chance to shut the box is highest with 3 tiles, at 33.3%.")
    chances, means = (plot.layers[0].points for plot in charted(answer, "each-number-of-tiles").plots)
    assert [point.x for point in means] == [str(size) for size in range(1, 13)]
    assert (chances[2].y, means[8].y) == pytest.approx((1 / 3, 431363714383 / 39182082048))


def test_each_size_of_box_follows_the_other_rules_chosen():
    answer = ask("tiles=5&one_die=forced&scoring=count&first_tile=2&tab=boxes")
    rules = {"scoring": "count", "first_tile": 2}
    means = {row[0]: row[1] for row in charted(answer, "each-number-of-tiles").dataset.rows}
    assert means == {size: solve(Rules(size, one_die="forced", **rules)).value() for size in range(2, 13)}
    on, off, *_ = charted(answer, "the-usual-boxes").dataset.rows
    assert (on[2], off[2]) == (means[9], solve(Rules(one_die="never", **rules)).value())


def test_the_named_boxes_and_the_sizes_that_two_rows_come_in():
    answer = ask("rows=2&tab=boxes")
    means = {row[0]: row[1] for row in charted(answer, "the-named-boxes").dataset.rows}
    assert means["Two rows"] == pytest.approx(19.427, abs=0.0005)  # as Dan Hathaway published
    assert charted(answer, "each-number-of-tiles").dataset.rows[-1][0] == 10


def test_how_turns_end():
    answer = ask("tab=endings")
    assert "5.8 rolls" in answer.finding  # lpoltn27/Shut_the_Box_markov has 5.7698, and 3.301% for a lone 4
    assert "Box shut 9.7% 4 3.3% 2 3.2%" in text_of(answer)
    left = charted(answer, "tiles-left").dataset.rows
    assert sum(tile * chance for (tile,), chance in left) == pytest.approx(431363714383 / 39182082048)


@settings(max_examples=25)
@given(any_rules())
def test_the_numbers_of_rolls_have_the_engines_mean(rules):
    counts = roll_counts(rules)
    assert sum(counts) == pytest.approx(1)
    mean = sum(rolls * chance for rolls, chance in enumerate(counts, 1))
    assert mean == pytest.approx(evaluate("best", rules).mean_rolls)


def test_each_first_roll_and_each_way_to_play_it():
    answer = ask("tab=first-roll")
    rows = charted(answer, "first-rolls").dataset.rows
    assert [move for (roll,), _chance, move, *_ in rows if roll == 5] == [(5,), (2, 3), (1, 4)]
    best = [(chance, mean) for _roll, chance, _move, mean, lost in rows if not lost]
    assert sum(chance * mean for chance, mean in best) == pytest.approx(431363714383 / 39182082048)
    assert answer.finding == "The best first roll is 9, for a mean score of 7.36. The worst is 2, for 15.78."


@pytest.mark.parametrize(
    ("query", "cell", "share"),
    [
        ("match_rounds=3", (0, 3), 0.4950993923),
        ("match_rounds=3", (1, 2), 0.7471950537),
        ("match=total&match_rounds=3", (0, 3), 0.4982362529),
        ("match=total", (-10, 3), 0.297540671),
        ("match=limit", (0, 0), 0.498805011),
        ("match=limit", (35, 43), 0.7517384516),
    ],
)
def test_the_heat_maps_of_matches_have_the_reference_figures(query, cell, share):
    answer = ask(f"tab=matches&{query}")
    (cells,) = charted(answer, "chance-to-win-a-match").plots[0].layers
    shares = {(int(point.x), int(point.y)): point.chance for point in cells.points}
    assert shares[cell] == pytest.approx(share, abs=1e-9)


def test_a_large_box_has_fewer_cells_since_each_takes_a_solve():
    answer = ask("box=two-rows&tab=matches&match=total&match_rounds=2")
    assert 5 <= len(charted(answer, "chance-to-win-a-match").plots[0].x.names) < 90


def test_the_finding_about_a_match_is_that_of_match_odds():
    first, _second = match_odds(Match(["Ann", "Ben"], Rules(6), points_limit=20))
    assert figures.percent(first) in ask("tiles=6&tab=matches&match=limit&match_limit=20").finding


@pytest.mark.parametrize(
    ("query", "finding"),
    [
        ("match_rounds=13", "Type a whole number from 2 to 12."),
        ("match=limit&match_limit=x", "Type a whole number from 2 to 999."),
        ("match=limit&match_limit=999", "This match is too long to work out."),
        ("tiles=12&scoring=digits&match=total", "This match is too long to work out."),
    ],
)
def test_a_match_that_cannot_be_shown_says_why(query, finding):
    assert ask(f"tab=matches&{query}").finding.startswith(finding)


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
    assert expected in text_of(ask(f"tiles=9&tab=compare{other}"))


@given(any_rules(), any_rules())
def test_different_rules_get_different_names(first, second):
    assume(first != second)
    assert list(by_difference(first, second).values()) == [first, second]


def test_nothing_is_compared_with_rules_that_cannot_be_opened():
    assert text_of(ask("tiles=9&tab=compare&vs_tiles=13")) == "Choose the rules to compare with."


def test_the_strategies():
    assert (
        "Lowest score 11.01 9.7% All out to shut 11.06 9.8% Simple rule 11.19 9.6% "
        "Any move 20.40 2.4% Most tiles 24.22 1.1%"
    ) in text_of(ask("tiles=9&tab=strategies"))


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
    assert expected in text_of(ask(f"{query}&tab=seats"))


@pytest.mark.slow
@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_every_question_has_an_answer_under_unusual_rules(rules):
    short_matches = ["matches&match=total&match_rounds=2", "matches&match=limit&match_limit=5"]
    for question in [*QUESTIONS, *short_matches]:
        answer = ask(f"{rules_link(rules)}&tab={question}")
        plots = [plot for part in answer.parts if isinstance(part, Charted) for plot in part.plots]
        assert text_of(answer)
        assert plots or re.search("too long|never ends", answer.finding)
        assert all(chart_of(plot, "")["layer"] for plot in plots)


@settings(max_examples=25)
@given(any_rules())
def test_no_strategy_beats_the_perfect_ones(rules):
    best, all_out, *others = charted(answer_to("strategies", Asked(rules)), "strategies").dataset.rows
    assert best[1] == pytest.approx(solve(rules).value())
    assert all(best[1] <= row[1] * (1 + 1e-9) and all_out[2] >= row[2] * (1 - 1e-9) for row in others)


def test_downloads_hold_full_figures_that_a_spreadsheet_leaves_alone():
    rows = rows_of(charted(ask("tab=boxes"), "the-usual-boxes").dataset)
    assert float(rows[0]["Mean score"]) == solve().value()
    assert rows[0]["Exact chance to shut"] == "956177159 over 9795520512"
    assert not any(re.search(r"^[=+\-@]|\d[/-]\d", cell) for row in rows for cell in row.values())


def test_a_download_keeps_text_as_text():
    assert rows_of(Dataset("", "", [Column("<i>")], [["=<b>"]])) == [{"<i>": "'=<b>"}]


def test_own_results_include_scores_that_perfect_play_never_makes():
    assert 44 not in solve().distribution()
    answer = ask("", Record({0: 3, 44: 1}))
    rows = {row["Score"]: row for row in rows_of(charted(answer, "chance-of-each-score").dataset)}
    assert (rows["0"]["Your games"], rows["44"]["Your games"], rows["44"]["Chance"]) == ("3", "1", "0.0")
    assert "4 games is 11.00, against 11.01" in text_of(answer)
    assert "4 games" not in text_of(ask("my_games=no", Record({0: 3, 44: 1})))


def test_one_game_of_your_own_does_not_flatten_the_chart():
    bars, *_, arrows = charted(ask("", Record({12: 1})), "chance-of-each-score").plots[0].layers
    (arrow,) = arrows.points
    assert arrow.y < 2 * max(bar.y for bar in bars.points)
    assert arrow.reading == {"Score": "12", "My games": "100%"}


def test_a_comparison_of_thousands_of_scores_is_drawn_to_the_pixel():
    compared = charted(ask("tiles=12&scoring=digits&tab=compare"), "chance-of-a-score-or-less")
    line, exact = compared.plots[0].layers[0].points, solve(Rules(12, scoring="digits")).distribution()
    assert len(line) < 400 < 2000 < len(exact) < len(compared.dataset.rows)
    assert (line[0].x, line[-1].y) == (0, pytest.approx(1))
    assert all(point.y == pytest.approx(1 - exact.above(point.x)) for point in line[::20])


def test_scores_are_charted_by_their_length_if_any_reaches_a_thousand():
    def places(tiles):
        return charted(ask(f"tiles={tiles}&scoring=digits"), "chance-of-each-score").plots[0].x.names

    assert places(3)[:3] == ["0", "1", "2"]
    assert places(9)[:3] == ["0", "1 digit", "2 digits"]


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (3.14e-7, "0.000031%"), (0.0047, "0.47%"), (0.5, "50.0%"), (0.99999, "99.9%"), (1, "100%")],
)
def test_a_chance_never_rounds_to_impossible_or_certain(chance, text):
    assert figures.percent(chance) == text
