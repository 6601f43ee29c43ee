"""Hint: the best choice now, what it is best for, and what the next best would cost."""

from msgspec import Struct

from shutbox._base.language import N_, _, ngettext
from shutbox._games.chances import Choice
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.goals import Aim, GoalName, aim
from shutbox._play.solutions import ranked, solution, tied
from shutbox._play.why.question import WhyQuestion, why_question
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State

_PLAYS_FOR = {
    "score": N_("Hint plays for the lowest score."),
    "shut": N_("Hint plays to shut the box."),
    "win": N_("Hint plays to win the round."),
    "match": N_("Hint plays to win the match."),
}


class Hint(Struct):
    tiles: Tiles
    dice: int | None
    message: list[str]
    why: WhyQuestion | None
    """About the next best choice, if there is one."""


def hint(match: Match, goal: GoalName = "match") -> Hint:
    if match.game.is_over:
        raise RefusedError(_("The round is over, so there is nothing to hint at."))
    state = match.game.state
    in_force = aim(goal, match, state.seat)
    best, *others = ranked(in_force.play, state.open_tiles, state.roll)
    if others:
        comparison = _comparison(state, in_force, best, others[0])
        why = why_question(in_force.play, in_force.goal, state.open_tiles, state.roll, best, others[0])
    else:
        why = None
        comparison = (
            _("There is no choice of dice here.") if state.roll is None else _("It is the only move.")
        )
    reasons = [_(_PLAYS_FOR[in_force.goal]), comparison]
    if state.roll is None:
        return Hint((), best, [ngettext("Roll {count} die.", "Roll {count} dice.", best), *reasons], why)
    return Hint(best, None, [_("Shut {tiles}.", tiles=words.move(state.rules, best)), *reasons], why)


def _comparison(state: State, in_force: Aim, best: Choice, other: Choice) -> str:
    choice, values = words.named(state.rules, other), ranked(in_force.play, state.open_tiles, state.roll)
    if in_force.goal != "score" and not tied(values[best], values[other]):
        better, worse = words.chances(values[best], values[other])
        # Translators: the sentence before this says what the chance is of. A choice is tiles, or dice.
        said = N_("The next best, {choice}, cuts the chance from {better} to {worse}.")
        return _(said, choice=choice, better=better, worse=worse)
    scores = ranked(solution(state.rules), state.open_tiles, state.roll)
    if tied(scores[best], scores[other]):
        return _("The next best, {choice}, is just as good.", choice=choice)
    if in_force.goal == "score":
        said = N_("The next best, {choice}, costs {points} points on average.")
    else:
        said = N_("The next best, {choice}, has the same chance but costs {points} points on average.")
    return _(said, choice=choice, points=words.points(scores[other] - scores[best]))
