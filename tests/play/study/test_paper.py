"""The printed sheets' contents: the key against the slow solver, and the record sheet against `review`."""

import re

import pytest
from hypothesis import given
from support import slow
from support.command import as_json
from support.study_pages import UNUSUAL, any_rules

from shutbox import Rules
from shutbox._play.problems import Problem
from shutbox._play.study.paper import record_sheet
from shutbox._play.study.worksheet import MOST_PROBLEMS, typical_problems, worksheet
from shutbox._rules.parse import parse_tiles
from shutbox._rules.rolls import numbers_of


def exact_scores(solver, rules, open_tiles, roll):
    """The mean score after each choice, as a fraction."""
    if roll is None:
        return {dice: -solver.dice_value(open_tiles, dice) for dice in slow.dice_options(rules, open_tiles)}
    if isinstance(roll, int):
        dice = slow.dice_options(rules, open_tiles)
        roll = next(each for count in dice for each in slow.rolls(rules, count) if sum(each) == roll)
    moves = slow.moves(rules, open_tiles, roll)
    return {move: -solver.value(slow.without(open_tiles, move)) for move in moves}


def choice_in(text, rules):
    if dice := re.fullmatch(r"(\d) dic?e", text):
        return int(dice[1])
    return parse_tiles(text.replace(" and ", ",") + ",", rules.all_tiles)


@given(any_rules(most_tiles=5))
def test_the_key_is_the_slow_solvers(rules):
    problems, solver = typical_problems(rules), slow.Solver(rules)
    for (open_tiles, roll), exercise in zip(problems, worksheet(rules, problems).exercises, strict=True):
        scores = exact_scores(solver, rules, open_tiles, roll)
        lowest = min(scores.values())
        assert scores.pop(choice_in(exercise.best, rules)) == lowest
        assert min(scores.values()) - lowest > (0.099 if rules.scoring == "count" else 0.249)
        assert exercise.best in exercise.reason
        assert float(exercise.mean_score.replace(",", "")) == pytest.approx(lowest, abs=0.0051, rel=1e-4)
        losses = [text.split(" loses ") for text in exercise.worse if " loses " in text]
        assert losses
        for text, loss in losses:
            exactly = scores[choice_in(text, rules)] - lowest
            assert float(loss.replace(",", "")) == pytest.approx(exactly, abs=0.051)
        assert exercise.open == open_tiles
        assert all(str(number) in exercise.question for number in numbers_of(roll or ()))


def test_the_usual_worksheet_is_full_mixed_and_the_same_each_time():
    rules = Rules()
    problems = typical_problems(rules)
    assert problems == typical_problems(rules)
    assert len(set(problems)) == MOST_PROBLEMS
    assert len({roll for _, roll in problems}) > 6
    answers = [choice_in(each.best, rules) for each in worksheet(rules, problems).exercises]
    assert {1, 2} < set(answers)
    simple = [rules.moves(tiles, roll)[0] if roll else None for tiles, roll in problems]
    assert sum(answer == move for answer, move in zip(answers, simple, strict=True)) == 4


def test_a_worksheet_takes_the_faces_that_a_class_rolled_but_no_near_tie_and_stops_at_a_page():
    near_tie = Problem((1, 2, 3, 4, 5, 6, 7, 8), 12)
    exercises = worksheet(Rules(), [near_tie, *[Problem((1, 2, 3, 4, 5, 7, 9), (5, 1))] * 20]).exercises
    assert len(exercises) == MOST_PROBLEMS
    assert exercises[0].question == "You roll 5 + 1 = 6. What do you shut?"
    assert exercises[0].best == "2 + 4"
    assert exercises[0].worse[0] == "1 + 5 loses 2.1"


@pytest.mark.parametrize("rules", [Rules(), *UNUSUAL.values()], ids=["usual", *UNUSUAL])
def test_review_reads_the_record_sheet_as_typed_with_the_command_on_it(rules, tmp_path, monkeypatch):
    sheet = record_sheet(rules)
    _, game, score = sheet.example
    rows = [sheet.headings, sheet.example, ("Ben", game, score), ("", "", "")]
    (tmp_path / "FILE").write_text("".join(",".join(row) + "\n" for row in rows))
    monkeypatch.chdir(tmp_path)
    found = as_json(sheet.command.removeprefix("shutbox "))
    assert [(turn["name"], turn["score"]) for turn in found["turns"]] == [("Ben", int(score))]
    assert [turn["cost"] for turn in found["turns"]] == [0]
    assert "Left out row 2, as it is the example." in found["notes"]
    assert not set(sheet.command) & set("'\"")


def test_the_record_sheet_explains_a_roll_whose_tiles_are_not_its_dice():
    sheet = record_sheet(Rules())
    told = r"In the example, (\d)\+(\d):(\d)\+(\d) means that you rolled \1 and \2, and shut \3 and \4\."
    numbers = re.fullmatch(told, sheet.explanation).groups()
    assert set(numbers[:2]).isdisjoint(numbers[2:])
    assert "{}+{}:{}+{}".format(*numbers) in sheet.example[1].split()
    assert all(re.match(r"\d\+\d", roll) for roll in sheet.example[1].split())
