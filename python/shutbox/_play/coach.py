"""The coach: how much of a finished turn was luck and how much was play."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import Struct

from shutbox._analysis.review import Review, review
from shutbox._base.words import counted, dice_in_words
from shutbox._games.game import Game, as_given, seat_scores
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GOALS, best_play
from shutbox._play.solutions import is_best, ranked, solution
from shutbox._play.viewer import Viewer
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.state import Decision
from shutbox._solution.solution import Solution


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
    verdict: str


class Retry(Struct):
    """A mistake as a puzzle, with the verdict on every choice that might be tried instead."""

    question: str
    box: BoxView
    attempts: list[Attempt]
    best: int | Tiles
    answer: str


class CoachReport(Struct):
    seat: int
    turns: list[FinishedTurn]
    verdict: str
    summary: str
    expected: float
    rolls: list[ChartedRoll]
    mistakes: list[Retry]
    text: str
    """The whole game in notation."""


def judged_choices(match: Match, seat: int, goal: str) -> list[Decision]:
    """A turn's unforced choices. One that was best for Hint's `goal` counts as best, but keeps its cost."""
    return _judged(review(match.game, seat), best_play(goal, match, seat))


def coach_report(match: Match, viewer: Viewer, seat: int | None = None, goal: str = "score") -> CoachReport:
    """The report on a seat's turn in this round; by default, on the last that the viewer finished."""
    game = match.game
    if seat is None:
        finished = _finished(game)
        own = [other for other in finished if viewer.plays_at(match, other)]
        seat = max(own or finished, default=0)
    names = [viewer.other_at(match, other) for other in range(len(match.seats))]
    return game_report(game, names, seat, lambda at: best_play(goal, match, at), GOALS[goal].lower())


def game_report(
    game: Game,
    names: Sequence[str | None],
    seat: int | None = None,
    goal_of: Callable[[int], Solution] | None = None,
    aim: str = "",
) -> CoachReport:
    """The report on a seat's turn, by default the first finished one.

    `names` has `None` for the viewer's seat. `goal_of(seat)` is the best play for Hint's goal, and `aim`
    names that goal in the text.
    """
    finished = _finished(game)
    if seat is None and finished:
        seat = finished[0]
    if seat is None or seat not in finished:
        raise RefusedError("the coach looks only at a finished turn of this round")
    for_goal = goal_of(seat) if goal_of else solution(game.rules)
    name, turn = names[seat], review(game, seat)
    choices = _judged(turn, for_goal)
    given = {
        step.open_tiles: roll
        for step, roll in zip(game.history, as_given(game), strict=False)
        if step.seat == seat
    }
    return CoachReport(
        seat=seat,
        turns=[FinishedTurn(other, names[other] or words.YOU) for other in finished],
        verdict=verdict(turn, name),
        summary=_summary(turn, name, choices, aim),
        expected=turn.expected,
        rolls=_rolls(turn, game, seat, given),
        mistakes=[_retry(for_goal, name, one, given[one.open_tiles]) for one in choices if _is_mistake(one)],
        text=game.to_text(),
    )


def verdict(turn: Review, name: str | None = None) -> str:
    """Split a score into perfect play, luck and choices. Luck absorbs the rounding, so the three add up."""
    expected, cost = round(turn.expected, 1), round(turn.cost, 1)
    luck = round(expected + cost - turn.score, 1)
    lost = f"{cost:,.1f}" if cost else "next to nothing" if turn.cost else "nothing"
    if name and luck > 0:
        split = f"The dice saved {name} {luck:,.1f} and their choices cost {lost}."
    elif name:
        split = f"The dice cost {name} {abs(luck):,.1f} and their choices {lost}."
    elif luck > 0:
        split = f"The dice saved you {luck:,.1f} and your choices cost {lost}."
    else:
        split = f"The dice cost you {abs(luck):,.1f} and your choices {lost}."
    return f"Perfect play averages {expected:,.1f}. {split}"


def _finished(game: Game) -> list[int]:
    return [seat for seat, score in enumerate(seat_scores(game)) if score is not None]


def _judged(turn: Review, for_goal: Solution) -> list[Decision]:
    return [
        replace(one, best=one.chosen)
        if one.cost and is_best(for_goal, one.open_tiles, one.roll, one.chosen)
        else one
        for one in turn.decisions
    ]


def _is_mistake(decision: Decision) -> bool:
    return decision.cost > 0 and decision.chosen != decision.best


def _summary(turn: Review, name: str | None, choices: list[Decision], aim: str) -> str:
    score, mistakes = turn.score, sum(map(_is_mistake, choices))
    errors, made = (
        counted(mistakes, "mistake") if mistakes else "no mistakes",
        counted(len(choices), "choice"),
    )
    if name and choices:
        summary = f"{name} scored {score}, with {errors} in {made}."
    elif name:
        summary = f"{name} scored {score}, with no choice to make."
    elif choices:
        summary = f"You scored {score}, with {errors} in {made}."
    else:
        summary = f"You scored {score}, with no choice to make."
    if excused := sum(decision.cost > 0 for decision in choices) - mistakes:
        summary += f" {counted(excused, 'choice')} cost points but served best for {aim}, Hint's goal."
    return summary


def _rolls(turn: Review, game: Game, seat: int, given: dict[Tiles, int | Faces]) -> list[ChartedRoll]:
    rules = game.rules
    costs = {(decision.open_tiles, decision.roll is None): decision.cost for decision in turn.decisions}
    steps = [step for step in game.history if step.seat == seat]
    rolls: list[ChartedRoll] = []
    before = turn.expected
    for step, (rolled, moved) in zip(steps, turn.expectations, strict=True):
        dice_cost = costs.get((step.open_tiles, True), 0.0)
        move_cost = costs.get((step.open_tiles, False), 0.0)
        text = f"Roll {len(rolls) + 1}: "
        if dice_cost:
            text += f"choosing {dice_in_words(len(step.roll))} cost {words.points(dice_cost)}. Then "
        text += f"{words.roll(rules, given[step.open_tiles])} took the expected score"
        text += f" from {before + dice_cost:,.1f} to {rolled:,.1f}. "
        if step.shut:
            cost = words.points(move_cost) if move_cost else "nothing"
            text += f"Shutting {words.move(rules, step.shut)} cost {cost}."
        else:
            text += "It ended the turn."
        rolls.append(ChartedRoll(before, dice_cost, rolled, move_cost, text))
        before = moved
    return rolls


def _retry(for_goal: Solution, name: str | None, mistake: Decision, given: int | Faces) -> Retry:
    rules, open_tiles, roll = for_goal.rules, mistake.open_tiles, mistake.roll
    scores = ranked(solution(rules), open_tiles, roll)
    answer = _answer(rules, mistake)
    attempts = []
    for attempt, score in scores.items():
        tried = words.named(rules, attempt)
        right = True
        if is_best(solution(rules), open_tiles, roll, attempt):
            said = f"Yes, {tried} is best. It saves {words.points(mistake.cost)} points on average."
        elif is_best(for_goal, open_tiles, roll, attempt):
            said = f"Yes, {tried} is best for Hint's goal. {answer}"
        else:
            right = False
            said = f"Not {tried}: it costs {words.points(score - scores[mistake.best])} points. Try again."
        attempts.append(Attempt(attempt, right, said))
    chosen = words.named(rules, mistake.chosen)
    if roll is None:
        did = f"{name} rolled {chosen} here." if name else f"You rolled {chosen} here."
        question = f"{did} What is better?"
    else:
        dice = words.roll(rules, given)
        did = f"{name} rolled {dice} and shut {chosen}." if name else f"You rolled {dice} and shut {chosen}."
        question = f"{did} Can you find a better move?"
    return Retry(question, box_view(rules, open_tiles, roll), attempts, mistake.best, answer)


def _answer(rules: Rules, mistake: Decision) -> str:
    best, chosen = words.named(rules, mistake.best), words.named(rules, mistake.chosen)
    saving = words.points(mistake.cost)
    return f"The lowest score comes from {best}: {saving} points lower on average than {chosen}."
