"""What a notebook shows, and the data frames."""

import math
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from hypothesis import given, settings
from nbclient import NotebookClient
from support import slow
from support.rule_sets import played, rule_sets

from shutbox import Game, Rules, evaluate, review, simulate, solve

LESSON = Path(__file__).parents[2] / "examples" / "probability_lesson.ipynb"


def shown(thing):
    """Its notebook form, which must be well formed: all its text, and the label of each picture."""
    page = ElementTree.fromstring(thing._repr_html_())
    pictures = page.iter("{http://www.w3.org/2000/svg}svg")
    return " ".join(page.itertext()), [picture.get("aria-label") for picture in pictures]


def test_a_game_draws_every_box():
    game = Game(Rules(3, rows=2), players=2, order="rolls")
    game.enter_roll((1, 3))
    game.shut([1, 103])
    game.enter_roll((1, 1))
    text, boxes = shown(game)
    assert "To shut 2" in text
    assert boxes == ["Open tiles: 2, 3, b1 and b2", "Open tiles: 1, 2, 3, b1, b2 and b3. Roll: 1 and 1"]
    assert shown(game.state) == (text, boxes)


@pytest.mark.parametrize("rules", [Rules(), Rules(12, scoring="digits"), Rules([24])], ids=repr)
def test_results_show_their_figures_and_a_chart(rules):
    for result in (solve(rules), evaluate("simple", rules), simulate("best", rules, games=50, seed=1)):
        text, charts = shown(result)
        assert f"{getattr(result, 'mean_score', None) or result.value():.3f}" in text
        assert charts == ["The chance of each final score"]
    assert rules.describe().splitlines()[0] in shown(rules)[0]
    game = played(rules, 1, "random")
    assert f"scored {game.scores[0]}" in shown(review(game))[0]


def test_every_chart_can_be_saved_as_an_svg_file():
    perfect, grade, run = solve(), evaluate("simple"), simulate("best", games=50, seed=1)
    for result, chances in [
        (perfect, perfect.distribution()),
        (grade, grade.distribution),
        (run, run.distribution),
    ]:
        picture = ElementTree.fromstring(chances.to_svg())
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        assert len(picture.findall("{*}rect")) == len(chances)
        assert chances.to_svg() in result._repr_html_()


@settings(max_examples=30)
@given(rule_sets(max_tiles=5))
def test_a_solutions_frame_is_the_whole_strategy(rules):
    solution = solve(rules, "shut")
    rows = {(row.open_tiles, row.roll): row for row in solution.to_frame().itertuples()}
    assert set(rows) == {
        (tiles, roll)
        for tiles in slow.positions(rules)
        for dice in rules.dice_options(tiles)
        for roll in rules.rolls(dice)
    }
    for (tiles, roll), row in rows.items():
        assert (row.value, row.best_dice) == (solution.value(tiles), solution.best_dice(tiles))
        assert row.best_move == solution.best_move(tiles, roll)
        assert (
            row.value_after == solution.move_values(tiles, roll)[row.best_move]
            if row.best_move
            else math.isnan(row.value_after)
        )


def test_the_other_frames():
    grade, run, turn = evaluate("simple"), simulate("best", games=99), review(played(Rules(), 3, "random"))
    assert grade.to_frame().cost.sum() == pytest.approx(grade.regret)
    assert turn.to_frame().cost.sum() == pytest.approx(turn.cost)
    assert dict(run.to_frame()[["score", "count"]].to_numpy()) == run.counts
    assert list(evaluate("best").to_frame().columns) == ["open_tiles", "roll", "chosen", "best", "cost"]
    assert Rules(dice=3).to_frame().set_index("name").value["dice"] == 3


@pytest.mark.slow
def test_the_lesson_runs(tmp_path):
    lesson = nbformat.read(LESSON, as_version=4)
    NotebookClient(lesson, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    assert sum("<svg" in output.get("data", {}).get("text/html", "") for output in outputs) >= 4
