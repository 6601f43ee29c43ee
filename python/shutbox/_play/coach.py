"""The coach: how much of a finished turn was luck and how much was play."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from shutbox._analysis.review import Review, review
from shutbox._base.language import N_, _, ngettext, number
from shutbox._games.chances import Choice
from shutbox._games.game import Game, as_given, seat_scores
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.errors import RefusedError
from shutbox._play.goals import Aim, GoalName, round_aim
from shutbox._play.judging import accepted_aims, best_for
from shutbox._play.solutions import ranked, solution, tied
from shutbox._play.viewer import Viewer
from shutbox._play.why.question import Explained, why_question
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.state import Decision

_BEST_FOR = {
    "shut": N_("{choice} gives the best chance to shut the box."),
    "win": N_("{choice} gives the best chance to win the round."),
    "match": N_("{choice} gives the best chance to win the match."),
}


class FinishedTurn(Struct):
    seat: int
    name: str


class ChartedRoll(Struct):
    """One roll on the coach's chart of the expected final score.

    That score is `before` at first. The choice of dice adds `dice_cost`, the roll takes it to `rolled`, and
    the move adds `move_cost`.
    """

    before: float
    dice_cost: float
    rolled: float
    move_cost: float
    text: str


class Attempt(Struct):
    choice: int | Tiles
    right: bool
    verdict: Explained


class Retry(Struct):
    """A mistake as a puzzle, with the verdict on every choice that might be tried instead."""

    question: str
    box: BoxView
    attempts: list[Attempt]
    best: int | Tiles
    answer: list[Explained]


class CoachReport(Struct):
    seat: int
    turns: list[FinishedTurn]
    verdict: str
    summary: str
    accepted: list[Explained]
    """The choices that cost points, but were best for another goal."""
    expected: float
    rolls: list[ChartedRoll]
    mistakes: list[Retry]
    text: str
    """The whole game in notation."""


def coach_report(
    match: Match, viewer: Viewer, seat: int | None = None, goal: GoalName = "match"
) -> CoachReport:
    """The report on a seat's turn in this round; by default, on the last that the viewer finished."""
    game = match.game
    if seat is None:
        finished = _finished(game)
        own = [other for other in finished if viewer.plays_at(match, other)]
        seat = max(own or finished, default=0)
    names = [viewer.other_at(match, other) for other in range(len(match.seats))]
    return _report(game, names, seat, lambda: accepted_aims(goal, match, seat))


def game_report(game: Game, names: Sequence[str | None], seat: int | None = None) -> CoachReport:
    """The report on a turn of a game that is part of no match; by default, on the first finished one."""
    if seat is None:
        seat = min(_finished(game), default=0)
    return _report(game, names, seat, lambda: [one] if (one := round_aim(game, seat)) else [])


def verdict(turn: Review, name: str | None = None) -> str:
    """Split a score into perfect play, luck and choices. Luck absorbs the rounding, so the three add up."""
    expected, cost = round(turn.expected, 1), round(turn.cost, 1)
    luck = round(expected + cost - turn.score, 1)
    if luck > 0:
        # Translators: {points} is a number such as 2.5. Good luck took so many points off the score.
        dice = N_("For {name}, the dice saved {points}.") if name else N_("The dice saved you {points}.")
    else:
        dice = N_("For {name}, the dice cost {points}.") if name else N_("The dice cost you {points}.")
    if turn.cost:
        # Translators: "their" is one other player, who was just named.
        choices = N_("Their choices cost {points}.") if name else N_("Your choices cost {points}.")
    else:
        choices = N_("Their choices cost nothing.") if name else N_("Your choices cost nothing.")
    sentences = (
        _("Perfect play averages {points}.", points=number(expected, 1)),
        _(dice, name=name, points=number(abs(luck), 1)),
        _(choices, points=words.points(cost or turn.cost)),
    )
    return " ".join(sentences)


def _finished(game: Game) -> list[int]:
    return [seat for seat, score in enumerate(seat_scores(game)) if score is not None]


def _report(
    game: Game, names: Sequence[str | None], seat: int, find_aims: Callable[[], list[Aim]]
) -> CoachReport:
    """`names` has `None` for the viewer's seat. `find_aims` may be slow, and a flawless turn needs none."""
    finished = _finished(game)
    if seat not in finished:
        raise RefusedError(_("The coach looks only at a finished turn of this round."))
    name, turn = names[seat], review(game, seat)
    aims = find_aims() if turn.cost else []
    costly = [(one, best_for(aims, one, one.chosen)) for one in turn.decisions if one.cost]
    mistakes = [one for one, aim in costly if aim is None]
    accepted = [(one, aim) for one, aim in costly if aim]
    scored = N_("{name} scored {score}.") if name else N_("You scored {score}.")
    summary = [
        _(scored, name=name, score=str(turn.score)),
        _mistakes_among(len(mistakes), len(turn.decisions)),
        *(_accepted(goal, count) for goal, count in Counter(aim.goal for _one, aim in accepted).items()),
    ]
    given = {
        step.open_tiles: roll
        for step, roll in zip(game.history, as_given(game), strict=False)
        if step.seat == seat
    }
    return CoachReport(
        seat=seat,
        turns=[FinishedTurn(other, names[other] or _(words.YOU)) for other in finished],
        verdict=verdict(turn, name),
        summary=" ".join(summary),
        accepted=[_for_aim(aim, one, one.chosen, one.best) for one, aim in accepted],
        expected=turn.expected,
        rolls=_rolls(turn, game, seat, given),
        mistakes=[_retry(game.rules, aims, name, one, given[one.open_tiles]) for one in mistakes],
        text=game.to_text(),
    )


def _mistakes_among(mistakes: int, choices: int) -> str:
    if not choices:
        return _("There was no choice to make.")
    if not mistakes:
        return _("No choice was a mistake.")
    if choices == 1:
        return _("The only choice was a mistake.")
    return ngettext(
        "{count} of the {choices} choices was a mistake.",
        "{count} of the {choices} choices were mistakes.",
        mistakes,
        choices=choices,
    )


def _accepted(goal: GoalName, count: int) -> str:
    if goal == "match":
        return ngettext(
            "{count} choice cost points, but was best for winning the match.",
            "{count} choices cost points, but were best for winning the match.",
            count,
        )
    if goal == "win":
        return ngettext(
            "{count} choice cost points, but was best for winning the round.",
            "{count} choices cost points, but were best for winning the round.",
            count,
        )
    return ngettext(
        "{count} choice cost points, but was best for shutting the box.",
        "{count} choices cost points, but were best for shutting the box.",
        count,
    )


def _rolls(turn: Review, game: Game, seat: int, given: dict[Tiles, int | Faces]) -> list[ChartedRoll]:
    rules = game.rules
    costs = {(decision.open_tiles, decision.roll is None): decision.cost for decision in turn.decisions}
    steps = [step for step in game.history if step.seat == seat]
    rolls: list[ChartedRoll] = []
    before = turn.expected
    for step, (rolled, moved) in zip(steps, turn.expectations, strict=True):
        dice_cost = costs.get((step.open_tiles, True), 0.0)
        move_cost = costs.get((step.open_tiles, False), 0.0)
        sentences = [
            _(
                "Roll {number}: {roll} took the expected score from {before} to {after}.",
                number=len(rolls) + 1,
                roll=words.roll(rules, given[step.open_tiles]),
                before=number(before + dice_cost, 1),
                after=number(rolled, 1),
            ),
            _cost_of_dice(len(step.roll), dice_cost) if dice_cost else "",
            _cost_of_move(rules, step.shut, move_cost) if step.shut else _("It ended the turn."),
        ]
        rolls.append(ChartedRoll(before, dice_cost, rolled, move_cost, " ".join(filter(None, sentences))))
        before = moved
    return rolls


def _cost_of_dice(dice: int, cost: float) -> str:
    return ngettext(
        "Choosing {count} die had cost {points}.",
        "Choosing {count} dice had cost {points}.",
        dice,
        points=words.points(cost),
    )


def _cost_of_move(rules: Rules, tiles: Tiles, cost: float) -> str:
    said = N_("Shutting {tiles} cost {points}.") if cost else N_("Shutting {tiles} cost nothing.")
    return _(said, tiles=words.move(rules, tiles), points=words.points(cost))


def _retry(rules: Rules, aims: list[Aim], name: str | None, mistake: Decision, given: int | Faces) -> Retry:
    """The answer is the best for the first of the `aims`, with the best for the score if that is another."""
    open_tiles, roll, lowest = mistake.open_tiles, mistake.roll, solution(rules)
    saving, scores = words.points(mistake.cost), ranked(lowest, open_tiles, roll)

    def for_score(text: str, better: Choice, worse: Choice) -> Explained:
        return Explained(text, why_question(lowest, "score", open_tiles, roll, better, worse))

    attempts = []
    for attempt, score in scores.items():
        tried, right = words.named(rules, attempt), True
        if tied(score, scores[mistake.best]):
            said = _(
                "Yes, {choice} is best for the score. It saves {points} points on average.",
                choice=tried,
                points=saving,
            )
            judged = for_score(said, attempt, mistake.chosen)
        elif aim := best_for(aims, mistake, attempt):
            judged = _for_aim(aim, mistake, attempt, mistake.chosen)
            judged.text = " ".join([_("Yes."), judged.text])
        else:
            cost, right = words.points(score - scores[mistake.best]), False
            said = _("Not {choice}: it costs {points} points. Try again.", choice=tried, points=cost)
            judged = for_score(said, mistake.best, attempt)
        attempts.append(Attempt(attempt, right, judged))
    said = _(
        "The lowest score comes from {best}: {points} points lower on average than {chosen}.",
        best=words.named(rules, mistake.best),
        points=saving,
        chosen=words.named(rules, mistake.chosen),
    )
    answer = [for_score(said, mistake.best, mistake.chosen)]
    best = next(iter(ranked(aims[0].play, open_tiles, roll))) if aims else mistake.best
    if best != mistake.best:
        answer.insert(0, _for_aim(aims[0], mistake, best, mistake.chosen))
    question = _question(rules, name, mistake, given)
    return Retry(question, box_view(rules, open_tiles, roll), attempts, best, answer)


def _for_aim(aim: Aim, decision: Decision, best: Choice, other: Choice) -> Explained:
    return Explained(
        _(_BEST_FOR[aim.goal], choice=words.named(aim.play.rules, best)),
        why_question(aim.play, aim.goal, decision.open_tiles, decision.roll, best, other),
    )


def _question(rules: Rules, name: str | None, mistake: Decision, given: int | Faces) -> str:
    if not isinstance(chosen := mistake.chosen, int):
        if name:
            said = N_("{name} rolled {roll} and shut {tiles}. Can you find a better move?")
        else:
            said = N_("You rolled {roll} and shut {tiles}. Can you find a better move?")
        return _(said, name=name, roll=words.roll(rules, given), tiles=words.move(rules, chosen))
    if name:
        return ngettext(
            "{name} rolled {count} die here. What is better?",
            "{name} rolled {count} dice here. What is better?",
            chosen,
            name=name,
        )
    return ngettext(
        "You rolled {count} die here. What is better?",
        "You rolled {count} dice here. What is better?",
        chosen,
    )
