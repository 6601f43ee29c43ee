"""Practice, through its handler: what it asks, when a question comes back, and what the save keeps."""

import json
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest
from support import saves, slow
from support.study_pages import UNUSUAL, Visitor

from shutbox import Decision, Rules, SaveError, solve
from shutbox._play.practice import progress
from shutbox._play.practice.answer import answer
from shutbox._play.practice.course import course, lesson
from shutbox._play.practice.progress import PracticeRecord, Progress, choices_in
from shutbox._play.problems import Problem, losses
from shutbox._play.solo import daily
from shutbox._play.solo.document import in_plain_words, read_save, write_save
from shutbox._play.study.link import read_link, rules_link
from shutbox._rules.boxes import BOXES

CLASSIC = Rules()
OWN = "From your own games"
# 1 + 3 for a 4, then 2 + 7 for a 9, which costs more.
TWO_MISTAKES = [((2, 2), (1, 3)), ((4, 5), (2, 7))]


class Pupil(Visitor):
    """Keeps the save and the date too, as a browser does."""

    def __init__(self, link="", save=None, **state):
        self.save, self.today = save, date(2030, 1, 1)
        super().__init__(self._with_save, link, **state)

    def _with_save(self, request):
        reply = answer(
            json.dumps(json.loads(request) | {"save": self.save, "today": str(self.today)}).encode()
        )
        self.save = json.loads(reply).get("save") or self.save
        return reply

    @property
    def question(self):
        return self.view["question"]

    @property
    def problem(self):
        tiles, roll = (self.state["asked"][part] for part in ("open_tiles", "roll"))
        return Problem(tuple(tiles), tuple(roll) if isinstance(roll, list) else roll)

    def answer(self, rightly=True):
        """Answers, goes on to the next question, and returns the feedback."""
        choices = list(losses(read_link(self.link).rules, self.problem))
        feedback = self.do("choose", choice=choices[0 if rightly else -1]).question["feedback"]
        assert feedback["is_right"] == rightly
        self.do("next")
        return feedback

    def meets(self, problem, within=12):
        """Answers rightly until that problem is asked, and says whether it was."""
        for _ in range(within):
            if self.problem == problem:
                return True
            self.answer()
        return False

    def days_later(self, days):
        self.today += timedelta(days)
        return self.do(None)


def after_a_turn(script, **settings):
    """A save in which a turn that began with `script` has ended."""
    visitor = saves.Visitor(saves.new_save(script, **settings))
    visitor.finish_round()
    return visitor.text


def test_it_climbs_the_four_steps_by_itself_and_a_miss_holds_it_back():
    pupil, titles = Pupil(), []
    for number in range(24):
        titles.append(pupil.question["title"])
        pupil.answer(rightly=number != 2)
    assert Counter(titles) == {
        "Step 1 of 4: Few tiles or many?": 8,
        "Another try": 1,
        "Step 2 of 4: Which pair?": 5,
        "Step 3 of 4: One die or two?": 5,
        "Step 4 of 4: The exceptions": 5,
    }
    assert [figure["value"] for figure in pupil.view["tally"]] == ["21", "21", "23 of 24"]


def test_the_lessons_follow_the_rules():
    def lessons(rules):
        return {step.name: lesson(rules, step) for step in course(rules)}

    assert (
        "as few tiles as you can. With 3, 4 and 7 open and a roll of 7, shut 7" in lessons(CLASSIC)["tiles"]
    )
    assert "the highest tile" in lessons(CLASSIC)["pair"]
    assert "6 or less" in lessons(CLASSIC)["dice"]
    assert "keep the lowest tile" in lessons(Rules(scoring="digits"))["pair"]
    assert list(lessons(Rules.named("thai"))) == ["pair", "exceptions"]


def test_no_question_on_classic_is_a_near_tie_by_the_slow_solver():
    solver = slow.lowest(CLASSIC)
    for tiles, roll in (problem for step in course(CLASSIC) for problem in step.problems):
        if roll is None:
            values = [solver.dice_value(tiles, dice) for dice in (1, 2)]
        else:
            values = [solver.value(slow.without(tiles, move)) for move in solver.moves(tiles, (1, roll - 1))]
        best, next_best = sorted(values, reverse=True)[:2]
        assert best - next_best >= 0.25


@pytest.mark.parametrize(
    "rules", dict.fromkeys(box.rules for box in BOXES if box.name != "first-box"), ids=repr
)
def test_in_the_last_step_the_simple_rule_is_right_half_the_time_for_any_number_of_buttons(rules):
    step, holds = course(rules)[-1], Counter()
    for place in range(min(100, len(step.problems))):
        problem = step.problem(place, seed=3)
        moves = rules.moves(*problem)
        holds[min(len(moves), 8)] += 1 if solve(rules).best_move(*problem) == moves[0] else -1
    assert step.name == "exceptions"
    assert set(holds.values()) == {0}


def test_one_die_is_the_answer_as_often_as_two():
    (step,) = (step for step in course(CLASSIC) if step.name == "dice")
    assert Counter(solve().best_dice(tiles) for tiles, _ in step.problems) == {1: 10, 2: 10}


def test_neither_the_words_nor_the_order_of_the_buttons_tell_the_answer():
    pupil, wordings, places = Pupil(), set(), Counter()
    for _ in range(100):
        question = pupil.question
        if "exceptions" in question["title"]:
            wordings.add((question["lesson"], question["note"]))
        if len(question["answers"]) == 2:
            choices = [json.dumps(offered["choice"]) for offered in question["answers"]]
            places[choices.index(json.dumps(next(iter(losses(CLASSIC, pupil.problem)))))] += 1
        pupil.answer()
    assert len(wordings) == 1
    assert 0.3 < places[0] / places.total() < 0.7


def test_own_mistakes_come_first_the_costliest_before_the_rest():
    pupil = Pupil(save=after_a_turn(TWO_MISTAKES))
    assert (pupil.question["title"], pupil.problem) == (OWN, ((2, 4, 5, 6, 7, 8, 9), 9))
    assert "2 + 7" not in pupil.question["lesson"]
    assert "In your game you chose 2 + 7" in pupil.answer()["reason"]
    assert (pupil.question["title"], pupil.problem) == (OWN, (CLASSIC.all_tiles, 4))


def test_mistakes_in_the_game_of_the_day_count_and_those_of_pass_and_play_do_not(monkeypatch):
    monkeypatch.setattr(daily, "utc_today", lambda: date(2026, 12, 25))  # It begins with a 6.
    visitor = saves.Visitor()
    visitor.do("play_daily", date="2026-12-25")
    visitor.do("roll")
    visitor.do("shut", tiles=[1, 2, 3])
    visitor.finish_round()
    assert Pupil(save=visitor.text).state["asked"]["played"] == [1, 2, 3]
    assert not read_save(after_a_turn(TWO_MISTAKES, mode="people")).practice


def test_mistakes_under_other_rules_are_offered():
    pupil = Pupil(save=after_a_turn(TWO_MISTAKES, rules=Rules(10)))
    (other,) = pupil.view["elsewhere"]
    assert pupil.question["title"] != OWN
    assert Pupil(other["link"], pupil.save).question["title"] == OWN


def test_a_choice_that_is_nearly_best_has_no_button_and_is_not_called_wrong():
    problem, lost = next(
        (problem, lost)
        for tiles in slow.positions(CLASSIC)
        for problem in [Problem(tiles, 10)]
        if len(CLASSIC.moves(*problem)) > 2 and list((lost := losses(CLASSIC, problem)).values())[1] == 0
        if any(lost.values())
    )
    best, nearly, *_, worst = lost
    save = read_save(saves.new_save())
    save.practice.note_mistakes(
        CLASSIC, [Decision(problem.open_tiles, (5, 5), one, best, 1) for one in (worst, nearly)]
    )
    pupil = Pupil(save=write_save(save))
    assert list(nearly) not in [offered["choice"] for offered in pupil.question["answers"]]
    assert pupil.do("choose", choice=nearly).question["feedback"]["is_right"]


def test_a_missed_question_comes_back_soon_and_on_later_days_until_it_is_mastered():
    pupil = Pupil()
    missed = pupil.problem
    assert "will come back" in pupil.answer(rightly=False)["sequel"]
    assert not pupil.meets(missed, within=3)
    for days, sequel in [(0, "in 1 day"), (1, "in 3 days"), (3, "mastered")]:
        assert pupil.days_later(days).meets(missed, within=2)
        assert sequel in pupil.answer()["sequel"]
        assert not pupil.meets(missed, within=6)
    assert read_save(pupil.save).practice[CLASSIC].missed == []


def test_a_clock_that_was_once_far_ahead_holds_nothing_back():
    pupil = Pupil(save=after_a_turn(TWO_MISTAKES)).days_later(5000)
    own = pupil.problem
    pupil.answer()
    assert pupil.days_later(-5000).meets(own)


def test_only_the_first_answer_counts_and_no_question_is_skipped():
    pupil = Pupil()
    question = pupil.question
    assert pupil.do("next").question == question
    assert pupil.save is None
    for offered in question["answers"]:
        pupil.do("choose", choice=offered["choice"])
    assert pupil.state["chosen"] == question["answers"][0]["choice"]
    assert read_save(pupil.save).practice.answered == 1


def test_progress_goes_with_an_export_and_is_kept_apart_for_each_set_of_rules():
    pupil = Pupil()
    for _ in range(6):
        pupil.answer()
    assert pupil.change("tiles", "10").view["tally"][2]["value"] == "0 of 0"
    other_device = saves.Visitor()
    other_device.attempt(saves.import_action(saves.Visitor(pupil.save).do("export")["export"].encode()))
    assert Pupil(save=other_device.text).question["title"].startswith("Step 2")


def test_a_turn_in_play_between_a_question_and_its_answer_loses_nothing():
    pupil = Pupil()
    pupil.save = played = after_a_turn(TWO_MISTAKES)
    pupil.answer()
    assert pupil.question["title"] == OWN
    assert {**json.loads(pupil.save), "practice": None} == {**json.loads(played), "practice": None}


def test_the_record_stays_within_its_stated_size():
    record, random, today = PracticeRecord(), Random(1), date(2030, 1, 1)
    for most in range(3, 3 + progress.MOST_RULE_SETS + 2):
        rules, one = Rules(10, rows=2, max_tiles=most), Progress(seed=10**9, answered=10**9)
        for _ in range(40):
            tiles = tuple(tile for tile in rules.all_tiles if tile > 10 or random.random() < 0.9)
            one.count_answer(Problem(tiles, 10), 123.45, today)
            record.keep(rules, one)
    save = read_save(saves.new_save())
    save.practice = record
    assert len(record) == progress.MOST_RULE_SETS
    assert sum(len(one.missed) for one in record.values()) == progress.MOST_MISSED
    assert len(write_save(save)) - len(saves.new_save()) < 30_000


@pytest.mark.parametrize(
    ("place", "value"), [(0, [1, 77]), (1, 99), (1, 2), (2, -1), (3, [9]), (4, "soon"), (6, 3)]
)
def test_a_save_with_an_impossible_question_is_refused(place, value):
    document = json.loads(after_a_turn(TWO_MISTAKES))
    document["practice"][0]["progress"]["missed"][0][place] = value
    with pytest.raises(SaveError) as refusal:
        read_save(json.dumps(document))
    assert "Practice" in in_plain_words(refusal.value)


@pytest.mark.parametrize(("roll", "choice"), [(4, [9]), (4, 2), (2, [2]), (None, 2)])
def test_an_answer_or_a_question_that_cannot_be_is_refused(roll, choice):
    state = {"link": "", "asked": {"open_tiles": [1, 2, 3, 4, 9], "roll": roll, "source": "own"}}
    request = {"state": state, "today": "2030-01-01", "action": {"type": "choose", "choice": choice}}
    assert "not an answer" in json.loads(answer(json.dumps(request).encode()))["refused"]


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_practice_under_unusual_rules(rules):
    pupil = Pupil(rules_link(rules))
    if not course(rules):
        assert "nothing to practise" in pupil.question
        return
    for number in range(20):
        assert len(pupil.question["answers"]) == min(8, len(choices_in(rules, pupil.problem)))
        assert pupil.answer(rightly=number > 0)["reason"]
    assert write_save(read_save(pupil.save)) == pupil.save
