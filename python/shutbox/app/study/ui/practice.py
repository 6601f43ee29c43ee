"""The Practice page."""

from functools import partial

import streamlit as st

from shutbox import Rules
from shutbox._base.words import listed
from shutbox._rules.rolls import numbers_of
from shutbox._rules.rules import Tiles
from shutbox.app.play import words
from shutbox.app.study import figures
from shutbox.app.study.link import spaced
from shutbox.app.study.quiz import Question, Quiz
from shutbox.app.study.survey import survey
from shutbox.app.study.table import Column, Table
from shutbox.app.study.ui.page import begin, set_control
from shutbox.app.study.ui.rules_form import rules_form
from shutbox.app.study.ui.visit import current_visit


def show() -> None:
    begin("Practice")
    visit = current_visit()
    rules = visit.position.rules
    with st.container(key="quiz"):
        with st.spinner("Looking for the tricky positions"):
            found = survey(rules)
        quiz = _quiz(rules)
        if quiz.question:
            _question(quiz, quiz.question)
        elif found.ordinary:
            st.success(
                "Under these rules, “fewest tiles, highest first” is never wrong. Nothing to catch you out!"
            )
        else:
            st.success("Under these rules no roll leaves a choice of tiles, so there is nothing to practise.")
    st.toggle(
        "Mix in positions where the simple rule is right",
        key=set_control("mixed", quiz.mixed),
        disabled=not found.ordinary,
        on_change=_mix,
        args=[quiz],
    )
    rules_form(rules, visit.choose_rules)


def _quiz(rules: Rules) -> Quiz:
    quiz: Quiz | None = st.session_state.get("practice")
    if quiz is None or quiz.rules != rules:
        quiz = Quiz(rules)
        quiz.ask()
        st.session_state["practice"] = quiz
    return quiz


def _mix(quiz: Quiz) -> None:
    quiz.mixed = st.session_state["mixed"]
    quiz.ask()


def _question(quiz: Quiz, question: Question) -> None:
    warning = "may or may not be right" if quiz.mixed else "goes wrong"
    tiles = "".join(
        f"<li>{tile}</li>"
        if tile in question.open_tiles
        else f'<li class="shut" aria-hidden="true">{tile}</li>'
        for tile in quiz.rules.tiles
    )
    st.html(
        f'<p class="study-streak"><span>Streak <strong>{quiz.streak}</strong></span> '
        f"<span>Best streak <strong>{quiz.best_streak}</strong></span> "
        f"<span>Right <strong>{quiz.right} of {quiz.answered}</strong></span></p>"
        f'<ul class="study-rack" aria-label="Open tiles">{tiles}</ul>'
        f'<h2 class="study-question">You roll {listed(numbers_of(question.roll))}. What do you shut?</h2>'
        f"<p>The simple rule, “fewest tiles, highest first”, {warning} here. Play for the lowest score.</p>"
    )
    if quiz.answer is not None:
        _marking(quiz, question, quiz.answer)
        return
    with st.container(key="answers", horizontal=True):
        for move in question.moves:
            # Keyed by the question too, so that a late second tap cannot answer the next one.
            key = f"answer-{quiz.answered}-{spaced(move)}"
            st.button(words.move(quiz.rules, move), key=key, on_click=quiz.choose, args=[question, move])


def _marking(quiz: Quiz, question: Question, answer: Tiles) -> None:
    named = partial(words.move, quiz.rules)
    ranking = quiz.ranking(question)
    costs = {
        option.move: 0.0
        if option.as_good_as_best
        else option.prospects.mean_score - ranking[0].prospects.mean_score
        for option in ranking
    }
    simple = quiz.rules.moves(question.open_tiles, question.roll)[0]
    if costs[answer]:
        st.warning(
            f"**Not quite: {named(ranking[0].move)} is best.** "
            f"Shutting {named(answer)} costs {words.points(costs[answer])} points on average."
        )
    elif costs[simple]:
        st.success(
            f"**Right: {named(answer)}.** "
            f"It saves {words.points(costs[simple])} points on average "
            f"over the simple rule's {named(simple)}."
        )
    else:
        st.success(f"**Right: {named(answer)}.** The simple rule holds here.")
    st.button("Next position", key="next", type="primary", width="stretch", on_click=quiz.ask)
    columns = (
        Column("Shut", named),
        Column("Mean score", figures.mean),
        Column("Chance to shut", figures.percent),
    )
    rows = [(move, prospects.mean_score, prospects.shut_chance) for move, prospects, _ in ranking]
    st.html(Table("Every move, best first", columns, rows).html())
