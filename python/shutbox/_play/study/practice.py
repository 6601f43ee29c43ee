"""Practice's handler, with what its page sends and what it is given to show."""

from functools import partial
from random import Random
from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from shutbox import Rules, ShutboxError
from shutbox._base.language import _, number, pgettext
from shutbox._base.words import listed
from shutbox._play import words
from shutbox._play.actions import Change, Shut
from shutbox._play.box import BoxView, box_view
from shutbox._play.channel import handler
from shutbox._play.forms import Control
from shutbox._play.rule_edits import rules_changed
from shutbox._play.solutions import solution, tied
from shutbox._play.study import advice, figures
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.messages import Figure, StudyReply, StudyRequest, rules_form
from shutbox._play.study.position import Position
from shutbox._play.study.quiz import Quiz
from shutbox._play.study.survey import kept_survey
from shutbox._play.words import reason
from shutbox._rules.rolls import numbers_of
from shutbox._rules.rules import Tiles
from shutbox._solution.survey import Choice

_ANSWERS_OFFERED = 8


class NextQuestion(Struct, tag="next"):
    pass


PracticeAction: TypeAlias = Shut | NextQuestion | Change


class OfferedMove(Struct):
    label: str
    tiles: Tiles


class Feedback(Struct):
    """What is shown once a question is answered."""

    is_right: bool
    heading: str
    reason: str
    chosen: Tiles
    best: Tiles
    ranking: list[tuple[str, str, str]]
    """Each move with its mean score and its chance to shut, best first."""


class PracticeQuestion(Struct):
    box: BoxView
    text: str
    note: str
    answers: list[OfferedMove]
    feedback: Feedback | None


class PracticeView(Struct):
    tally: list[Figure]
    question: PracticeQuestion | str
    """A string says why these rules give no question."""
    controls: list[Control]


@handler(StudyRequest[Quiz, PracticeAction])
def answer(request: StudyRequest[Quiz, PracticeAction]) -> StudyReply[Quiz, PracticeView]:
    quiz, action, refused = request.state, request.action, ""
    rules = read_link(quiz.link).rules
    quiz = _under(rules, quiz)
    match action:
        case Shut(tiles):
            quiz.choose(rules, tuple(sorted(tiles)))
        case NextQuestion():
            if quiz.answer is not None:
                quiz.ask(rules)
        case Change("mixed", value):
            quiz.mixed = bool(value)
            quiz.ask(rules)
        case Change():
            try:
                rules = rules_changed(rules, action.name, action.value)
            except ShutboxError as error:
                refused = reason(error)
            quiz = _under(rules, quiz)
        case None:
            pass
        case _:
            assert_never(action)
    if quiz.question(rules) is None:
        quiz.ask(rules)
    return StudyReply(quiz, rules_form(rules), _view(rules, quiz), refused)


def _under(rules: Rules, quiz: Quiz) -> Quiz:
    """The quiz itself if it is under these rules, and otherwise a new one."""
    link = rules_link(rules)
    if quiz.counted_under not in ("", link):
        quiz = Quiz(link, seed=quiz.seed, mixed=quiz.mixed)
    return replace(quiz, link=link, counted_under=link)


def _view(rules: Rules, quiz: Quiz) -> PracticeView:
    tally = [
        Figure(_("Streak"), number(quiz.streak)),
        Figure(_("Best streak"), number(quiz.best_streak)),
        Figure(
            pgettext("answers", "Right"), _("{right} of {answered}", right=quiz.right, answered=quiz.answered)
        ),
    ]
    mix = Control("mixed", _("Mix in positions where the simple rule is right"), "switch", quiz.mixed)
    controls = [mix] if kept_survey(rules).ordinary else []
    if choice := quiz.question(rules):
        return PracticeView(tally, _question(rules, quiz, choice), controls)
    why = _("Under these rules, no roll leaves a choice of tiles, so there is nothing to practise.")
    if controls:
        why = _("Under these rules, “fewest tiles, highest first” is never wrong. Nothing to catch you out!")
    return PracticeView([], why, controls)


def _question(rules: Rules, quiz: Quiz, choice: Choice) -> PracticeQuestion:
    moves = rules.moves(choice.open_tiles, choice.roll)
    feedback = _feedback(rules, choice, quiz.answer) if quiz.answer and quiz.answer in moves else None
    offered = _offered(rules, choice, Random(quiz.seed))
    if quiz.mixed:
        notes = [_("The simple rule, “fewest tiles, highest first”, may or may not be right here.")]
    else:
        notes = [_("The simple rule, “fewest tiles, highest first”, goes wrong here.")]
    notes.append(_("Play for the lowest score."))
    if len(offered) < len(moves):
        notes.append(_("For a move not listed, tap its tiles."))
    return PracticeQuestion(
        box_view(rules, choice.open_tiles, None if feedback else choice.roll),
        _("You roll {roll}. What do you shut?", roll=listed(numbers_of(choice.roll))),
        " ".join(notes),
        [] if feedback else [OfferedMove(words.move(rules, move), move) for move in offered],
        feedback,
    )


def _offered(rules: Rules, choice: Choice, random: Random) -> list[Tiles]:
    """The simple rule's move and the best others, shuffled so that their order gives nothing away."""
    simple = rules.moves(choice.open_tiles, choice.roll)[0]
    ranked = solution(rules).move_values(choice.open_tiles, choice.roll)
    moves = list(dict.fromkeys([simple, *ranked]))[:_ANSWERS_OFFERED]
    return random.sample(moves, len(moves))


def _feedback(rules: Rules, choice: Choice, chosen: Tiles) -> Feedback:
    named = partial(words.move, rules)
    values = solution(rules).move_values(choice.open_tiles, choice.roll)
    best, simple = next(iter(values)), rules.moves(choice.open_tiles, choice.roll)[0]

    def cost(move: Tiles) -> str:
        return words.points(values[move] - values[best])

    is_right = tied(values[chosen], values[best])
    heading, why = _("Right: {move}.", move=named(chosen)), _("The simple rule holds here.")
    if not is_right:
        heading = _("Not quite: {move} is best.", move=named(best))
        why = _("Shutting {move} costs {points} points on average.", move=named(chosen), points=cost(chosen))
    elif choice.cost:
        why = _(
            "It saves {points} points on average over the simple rule's {move}.",
            points=cost(simple),
            move=named(simple),
        )
    ranking = [
        (named(move), figures.mean(ahead.mean_score), figures.percent(ahead.shut_chance))
        for move, ahead, _as_good in advice.ranked_moves(Position(rules, choice.open_tiles), choice.roll)
    ]
    return Feedback(is_right, heading, why, chosen, chosen if is_right else best, ranking)
