"""What Practice's page is given to show. Until a question is answered, nothing in it tells the answer."""

from datetime import date
from random import Random

from msgspec import Struct

from shutbox._base.language import _, ngettext, number, pgettext
from shutbox._base.words import listed
from shutbox._games.chances import Choice
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.practice.course import MOST_BUTTONS, course, lesson, title
from shutbox._play.practice.progress import DAYS_TO_WAIT, PracticeRecord, Progress, choices_in
from shutbox._play.practice.quiz import Asked, run_to_climb, step_reached
from shutbox._play.problems import losses
from shutbox._play.solutions import solution
from shutbox._play.study.link import rules_link
from shutbox._play.study.messages import Figure
from shutbox._play.why.comparison import compare
from shutbox._play.why.question import WhyQuestion, why_question
from shutbox._play.why.reason import reason
from shutbox._rules.fields import summary
from shutbox._rules.rolls import numbers_of
from shutbox._rules.rules import Rules, Tiles


class OfferedChoice(Struct):
    label: str
    choice: Choice


class Feedback(Struct):
    """What is shown once a question is answered."""

    is_right: bool
    heading: str
    reason: str
    why: WhyQuestion
    chosen: Tiles
    best: Tiles
    """Both are empty if the question was about the dice."""
    sequel: str
    """What becomes of the question, or of the step."""


class PracticeQuestion(Struct):
    box: BoxView
    title: str
    lesson: str
    text: str
    note: str
    answers: list[OfferedChoice]
    feedback: Feedback | None


class OtherRules(Struct):
    label: str
    link: str


class PracticeView(Struct):
    tally: list[Figure]
    question: PracticeQuestion | str
    """A string says why there is no question."""
    elsewhere: list[OtherRules]
    """The other rules under which mistakes are waiting to be asked."""


def practice_view(
    rules: Rules, record: PracticeRecord, today: date, asked: Asked | None, chosen: Choice | None, seed: int
) -> PracticeView:
    """`seed` shuffles the buttons."""
    progress, elsewhere = record.get(rules) or Progress(), _elsewhere(rules, record, today)
    if asked is None:
        why = _("Under these rules, no choice makes a clear difference, so there is nothing to practise.")
        return PracticeView([], why, elsewhere)
    feedback = None if chosen is None else _feedback(rules, progress, asked, chosen)
    offered = [] if feedback else _offered(rules, asked, Random(f"{seed} {progress.answered}"))
    notes = [_("Play for the lowest score.")]
    if asked.roll is not None and len(offered) < len(choices_in(rules, asked.problem)):
        notes.append(_("For a move not listed, tap its tiles."))
    question = PracticeQuestion(
        box_view(rules, asked.open_tiles, None if feedback else asked.roll),
        *_introduction(rules, asked),
        text=_("How many dice do you roll?")
        if asked.roll is None
        else _("You roll {roll}. What do you shut?", roll=listed(numbers_of(asked.roll))),
        note=" ".join(notes),
        answers=[OfferedChoice(words.named(rules, choice), choice) for choice in offered],
        feedback=feedback,
    )
    return PracticeView(_tally(rules, progress, asked), question, elsewhere)


def _introduction(rules: Rules, asked: Asked) -> tuple[str, str]:
    """A title, and a sentence on where the question comes from or what it teaches."""
    steps = course(rules)
    for place, step in enumerate(steps, start=1):
        if step.name == asked.source:
            heading = _(
                "Step {step} of {steps}: {title}", step=place, steps=len(steps), title=title(rules, step)
            )
            return heading, lesson(rules, step)
    if asked.source == "own":
        return _("From your own games"), _("You made a mistake here in one of your games. Can you do better?")
    return _("Another try"), _("You missed this one before.")


def _tally(rules: Rules, progress: Progress, asked: Asked) -> list[Figure]:
    right = _("{right} of {answered}", right=progress.right, answered=progress.answered)
    tally = [
        # Translators: right answers in a row.
        Figure(_("Streak"), number(progress.streak)),
        Figure(_("Best streak"), number(progress.best_streak)),
        Figure(pgettext("answers", "Right"), right),
    ]
    step = step_reached(rules, progress)
    if step and step.name == asked.source and step is not course(rules)[-1]:
        tally.append(Figure(_("Still to get right in this step"), number(run_to_climb(step) - progress.run)))
    return tally


def _offered(rules: Rules, asked: Asked, random: Random) -> list[Choice]:
    """The best choice among some that are clearly worse, shuffled. The likeliest mistakes are kept."""
    lost = losses(rules, asked.problem)
    tempting = (asked.played, choices_in(rules, asked.problem)[0], *lost)
    wrong = dict.fromkeys(choice for choice in tempting if choice is not None and lost.get(choice))
    choices = [next(iter(lost)), *wrong][:MOST_BUTTONS]
    return random.sample(choices, len(choices))


def _feedback(rules: Rules, progress: Progress, asked: Asked, chosen: Choice) -> Feedback:
    lost = losses(rules, asked.problem)
    is_right = not lost[chosen]
    better = chosen if is_right else next(iter(lost))
    worse = next(one for one in (chosen, asked.played, *lost) if one is not None and lost.get(one))
    places = {"choice": words.named(rules, worse), "points": words.points(lost[worse])}
    if worse == asked.played:
        cost = _("In your game you chose {choice}, which costs {points} points on average.", **places)
    else:
        cost = _("Choosing {choice} costs {points} points on average.", **places)
    named = words.named(rules, better)
    play = solution(rules)
    return Feedback(
        is_right=is_right,
        # Translators: the answer was right.
        heading=_("Right: {move}.", move=named) if is_right else _("Not quite: {move} is best.", move=named),
        reason=f"{reason(compare(play, 'score', *asked.problem, better, worse))} {cost}",
        why=why_question(play, "score", *asked.problem, better, worse),
        chosen=() if isinstance(chosen, int) else chosen,
        best=() if isinstance(better, int) else better,
        sequel=_sequel(rules, progress, asked),
    )


def _sequel(rules: Rules, progress: Progress, asked: Asked) -> str:
    missed, step = progress.find(asked.problem), step_reached(rules, progress)
    if missed and not missed.right:
        return _("This one will come back, for another try.")
    if asked.source not in ("own", "again"):
        return _("Well done! You are ready for the next step.") if step and step.name != asked.source else ""
    if missed is None:
        return _("You have mastered this one.")
    days = DAYS_TO_WAIT[missed.right - 1]
    return ngettext("It will come back in {count} day.", "It will come back in {count} days.", days)


def _elsewhere(rules: Rules, record: PracticeRecord, today: date) -> list[OtherRules]:
    return [
        OtherRules(
            ngettext(
                "Practise {count} mistake under other rules: {rules}",
                "Practise {count} mistakes under other rules: {rules}",
                due,
                rules=summary(other),
            ),
            rules_link(other),
        )
        for other, progress in reversed(record.items())
        if other != rules and (due := len(progress.due(today)))
    ]
