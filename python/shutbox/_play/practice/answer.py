"""Practice's handler. The progress is in the browser's save, and the question on show in the page's state."""

from datetime import date
from typing import TypeAlias

from msgspec import Struct, field

from shutbox._base.errors import ShutboxError
from shutbox._base.language import _
from shutbox._play.actions import Change
from shutbox._play.channel import handler
from shutbox._play.errors import RefusedError
from shutbox._play.practice.progress import Count, Progress, choices_in
from shutbox._play.practice.quiz import Asked, count_answer, next_question
from shutbox._play.practice.view import PracticeView, practice_view
from shutbox._play.problems import losses
from shutbox._play.rule_edits import rules_changed
from shutbox._play.solo.document import open_save, write_save
from shutbox._play.solo.save import Save
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.messages import StudyReply, StudyRequest, rules_form
from shutbox._play.why.question import AnyChoice
from shutbox._play.words import reason
from shutbox._rules.rules import Rules


class Quiz(Struct):
    link: str
    seed: Count = 0
    """Drawn by the page, so that a request that is sent twice gets the same reply."""
    asked: Asked | None = None
    chosen: AnyChoice | None = None
    """The answer, once it is given."""


class Choose(Struct, tag="choose"):
    choice: AnyChoice


class NextQuestion(Struct, tag="next"):
    pass


PracticeAction: TypeAlias = Choose | NextQuestion | Change


class PracticeRequest(StudyRequest[Quiz, PracticeAction]):
    """With no action, it asks for the next question."""

    save: str | None = None
    today: date = field(default_factory=date.today)


class PracticeReply(StudyReply[Quiz, PracticeView]):
    save: str | None = None
    """The new save, if it has changed."""


@handler(PracticeRequest)
def answer(request: PracticeRequest) -> PracticeReply:
    quiz, today, refused, written = request.state, request.today, "", None
    rules, save = read_link(quiz.link).rules, open_save(request.save)
    match request.action:
        case Choose(choice) if quiz.asked and quiz.chosen is None:
            quiz.chosen = choice if isinstance(choice, int) else tuple(sorted(choice))
            _check(rules, quiz)
            progress = _progress(save, rules, quiz)
            count_answer(rules, progress, quiz.asked, quiz.chosen, today)
            save.practice.keep(rules, progress)
            written = write_save(save)
        case Change(name, value):
            try:
                rules, quiz.asked = rules_changed(rules, name, value), None
            except ShutboxError as error:
                refused = reason(error)
        case NextQuestion() if quiz.chosen is not None:
            quiz.asked = None
        case None:
            quiz.asked = None
    if quiz.asked is None:
        quiz.asked, quiz.chosen = next_question(rules, _progress(save, rules, quiz), today), None
    _check(rules, quiz)
    quiz.link = rules_link(rules)
    view = practice_view(rules, save.practice, today, quiz.asked, quiz.chosen, quiz.seed)
    return PracticeReply(quiz, rules_form(rules), view, refused, save=written)


def _progress(save: Save, rules: Rules, quiz: Quiz) -> Progress:
    """Until the first answer under these rules, the page's seed orders the questions."""
    progress = save.practice.get(rules) or Progress()
    if not progress.answered:
        progress.seed = quiz.seed
    return progress


def _check(rules: Rules, quiz: Quiz) -> None:
    """Refuse a question that has no wrong answer, or an answer that the rules do not allow."""
    if quiz.asked is None:
        return
    choices = choices_in(rules, quiz.asked.problem)
    if (
        quiz.chosen not in (None, *choices)
        or not choices
        or not any(losses(rules, quiz.asked.problem).values())
    ):
        raise RefusedError(_("That is not an answer to this question."))
