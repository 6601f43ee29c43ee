"""Practice: its questions, its feedback and its streak."""

import pytest
from support.study_pages import UNUSUAL, Visitor

from shutbox import Rules, solve
from shutbox._play.study import practice
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.quiz import Quiz
from shutbox._play.study.survey import kept_survey


class Pupil(Visitor):
    def __init__(self, link="", **state):
        super().__init__(practice.answer, link, **state)

    def answer(self, *, rightly):
        rules = read_link(self.link).rules
        question = Quiz(**self.state).question(rules)[:2]
        move = solve(rules).best_move(*question) if rightly else rules.moves(*question)[0]
        assert list(move) in [offered["tiles"] for offered in self.view["question"]["answers"]]
        feedback = self.do("shut", tiles=move).view["question"]["feedback"]
        return f"{feedback['heading']} {feedback['reason']}"

    @property
    def tally(self):
        return [figure["value"] for figure in self.view["tally"]]


def questions(quiz, count):
    for _ in range(count):
        quiz.ask(Rules())
        yield quiz.question(Rules())[:2]


def simple_rule_is_best(question):
    values = solve().move_values(*question)
    return values[Rules().moves(*question)[0]] == pytest.approx(min(values.values()))


def test_every_question_is_one_the_simple_rule_gets_wrong_and_none_repeats_early():
    count = len(kept_survey(Rules()).exceptions)
    asked = list(questions(Quiz(""), count + 1))
    assert not any(map(simple_rule_is_best, asked))
    assert len(set(asked[:count])) == count


def test_the_order_of_the_answers_gives_nothing_away():
    firsts = set()
    for seed in range(20):
        pupil = Pupil(seed=seed)
        first = pupil.view["question"]["answers"][0]["tiles"]
        firsts.add(pupil.do("shut", tiles=first).view["question"]["feedback"]["is_right"])
    assert firsts == {True, False}


def test_ordinary_positions_can_be_mixed_in():
    assert 30 < sum(map(simple_rule_is_best, questions(Quiz("", mixed=True), 100))) < 70


def test_the_streak_grows_and_a_mistake_ends_it():
    pupil = Pupil()
    for streak in "12":
        assert "It saves" in pupil.answer(rightly=True)
        assert pupil.do("next").tally == [streak, streak, f"{streak} of {streak}"]
    assert pupil.answer(rightly=False).startswith("Not quite")
    assert pupil.tally == ["0", "2", "2 of 3"]
    assert pupil.change("tiles", "99").tally == ["0", "2", "2 of 3"]
    assert pupil.change("tiles", "10").tally == ["0", "0", "0 of 0"]


def test_the_streak_outlasts_any_link_to_the_same_rules_but_not_one_to_others():
    pupil = Pupil()
    pupil.answer(rightly=True)
    for link, tally in [("box=classic", "1 of 1"), ("tiles=10", "0 of 0")]:
        pupil.state["link"] = link
        assert pupil.do(None).tally[2] == tally


def test_only_the_first_legal_answer_counts_and_no_question_is_skipped():
    pupil = Pupil()
    question = pupil.view["question"]
    assert pupil.do("next").do("shut", tiles=[24]).view["question"] == question
    for offered in question["answers"]:
        pupil.do("shut", tiles=offered["tiles"])
    assert (pupil.state["answered"], pupil.state["answer"]) == (1, question["answers"][0]["tiles"])


def test_a_request_that_is_sent_twice_draws_the_same_question():
    assert Pupil(seed=5).reply == Pupil(seed=5).reply != Pupil(seed=6).reply


def test_a_question_that_is_not_in_the_survey_gives_way_to_one_that_is():
    assert Pupil(asked=[10**6], answer=[1]).view["question"]["feedback"] is None


def test_a_box_where_the_simple_rule_is_never_wrong_says_so():
    pupil = Pupil("tiles=3")
    assert "is never wrong" in pupil.view["question"]
    assert "The simple rule holds here." in pupil.change("mixed", True).answer(rightly=True)


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_practice_under_unusual_rules(rules):
    pupil = Pupil(rules_link(rules))
    if kept_survey(rules).exceptions:
        assert pupil.answer(rightly=True).startswith("Right")
    else:
        assert pupil.view["question"].startswith("Under these rules")
