"""Practice: its questions, its marking and its streak."""

from random import Random

import pytest
from study.kit import UNUSUAL, open_page, query_for, text_of

from shutbox import Rules, solve
from shutbox.app.study.quiz import Quiz
from shutbox.app.study.survey import survey


def questions(quiz, count):
    for _ in range(count):
        quiz.ask()
        yield quiz.question


def simple_rule_is_best(rules, question):
    values = solve(rules).move_values(question.open_tiles, question.roll)
    return values[rules.moves(question.open_tiles, question.roll)[0]] == pytest.approx(min(values.values()))


def answer(page, *, rightly):
    quiz = page.session_state["practice"]
    open_tiles, roll, moves = quiz.question
    move = solve(quiz.rules).best_move(open_tiles, roll) if rightly else quiz.rules.moves(open_tiles, roll)[0]
    return text_of(page.button[moves.index(move)].click().run())


def test_every_question_is_one_the_simple_rule_gets_wrong_and_none_repeats_early():
    count = len(survey(Rules()).exceptions)
    asked = list(questions(Quiz(Rules(), Random(1)), count + 1))
    assert not any(simple_rule_is_best(Rules(), question) for question in asked)
    assert len({question[:2] for question in asked[:count]}) == count
    assert len({question.moves[0] == Rules().moves(*question[:2])[0] for question in asked}) == 2


def test_ordinary_positions_can_be_mixed_in():
    asked = questions(Quiz(Rules(), Random(1), mixed=True), 100)
    assert 30 < sum(simple_rule_is_best(Rules(), question) for question in asked) < 70


def test_the_streak_grows_and_a_mistake_ends_it():
    page = open_page("practice")
    for streak in (1, 2):
        assert f"Streak {streak} Best streak {streak}" in answer(page, rightly=True)
        page.button("next").click().run()
    text = answer(page, rightly=False)
    assert "Streak 0 Best streak 2 Right 2 of 3" in text
    assert "Not quite" in text


def test_only_the_first_answer_to_the_present_question_counts():
    quiz = Quiz(Rules(), Random(1))
    earlier, present = questions(quiz, 2)
    quiz.choose(earlier, earlier.moves[0])
    for move in present.moves:
        quiz.choose(present, move)
    assert (quiz.answered, quiz.answer) == (1, present.moves[0])


def test_a_box_where_the_simple_rule_is_never_wrong_says_so():
    page = open_page("practice", "tiles=3")
    assert "is never wrong" in text_of(page)
    page.toggle("mixed").set_value(True).run()
    assert "The simple rule holds here." in answer(page, rightly=True)


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_practice_under_unusual_rules(rules):
    page = open_page("practice", query_for(rules))
    if survey(rules).exceptions:
        assert "Streak 1" in answer(page, rightly=True)
    else:
        assert "Under these rules" in text_of(page)
