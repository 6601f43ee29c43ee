"""The coach: how much of a finished turn was luck and how much was play."""

from dataclasses import replace
from typing import Any

from shutbox import Decision, Game, Match, Review, Rules, review
from shutbox._base.words import counted, dice_in_words
from shutbox.app.play import words
from shutbox.app.play.goals import best_play
from shutbox.app.play.hint import named
from shutbox.app.play.settings import CHOICES, RefusedError
from shutbox.app.play.view import choice, name_at
from shutbox.app.solutions import is_best, ranked, solution


def judged_choices(game: Game, seat: int, goal: str) -> list[Decision]:
    """A turn's real choices. One that was best for Hint's goal is marked best, but keeps its cost."""
    return _judged(review(game, seat), game, seat, goal)


def coach_report(match: Match, seat: int | None, goal: str) -> dict[str, Any]:
    """The report on a seat's turn in this round; by default, on the last that a person finished."""
    game = match.game
    finished = range(len(game.scores))
    if seat is None and finished:
        people = (other for other in finished if match.contestants[match.seats[other]].player is None)
        seat = max(people, default=finished[-1])
    if seat is None or seat not in finished:
        raise RefusedError("the coach looks only at a finished turn of this round")
    name = name_at(match, seat)
    turn = review(game, seat)
    choices = _judged(turn, game, seat, goal)
    mistakes = [decision for decision in choices if _is_mistake(decision)]
    return {
        "seat": seat,
        "turns": [{"seat": other, "name": name_at(match, other)} for other in finished],
        "verdict": _verdict(turn, name),
        "summary": _summary(turn, name, choices, goal),
        "expected": turn.expected,
        "rolls": _rolls(turn, game, seat),
        "mistakes": [_retry(game, seat, goal, name, mistake) for mistake in mistakes],
    }


def _judged(turn: Review, game: Game, seat: int, goal: str) -> list[Decision]:
    def judged(decision: Decision) -> Decision:
        if decision.cost and is_best(
            best_play(goal, game, seat), decision.open_tiles, decision.roll, decision.chosen
        ):
            return replace(decision, best=decision.chosen)
        return decision

    return [judged(decision) for decision in turn.decisions]


def _is_mistake(decision: Decision) -> bool:
    return decision.cost > 0 and decision.chosen != decision.best


def _verdict(turn: Review, name: str) -> str:
    whom, whose = ("you", "your") if name == words.YOU else (name, "their")
    cost = words.points(turn.cost) if turn.cost else "nothing"
    if turn.luck > 0:
        parts = f"The dice saved {whom} {turn.luck:,.1f} and {whose} choices cost {cost}"
    else:
        parts = f"The dice cost {whom} {abs(turn.luck):,.1f} and {whose} choices {cost}"
    return f"Perfect play averages {turn.expected:,.1f}. {parts}."


def _summary(turn: Review, name: str, choices: list[Decision], goal: str) -> str:
    scored = f"{name} scored {turn.score}"
    if not choices:
        return f"{scored}, with no choice to make."
    mistakes = sum(map(_is_mistake, choices))
    errors = counted(mistakes, "mistake") if mistakes else "no mistakes"
    summary = f"{scored}, with {errors} in {counted(len(choices), 'choice')}."
    if excused := sum(decision.cost > 0 for decision in choices) - mistakes:
        aim = CHOICES["hint_goal"][goal].lower()
        summary += f" {counted(excused, 'choice')} cost points but served best for {aim}, Hint's goal."
    return summary


def _rolls(turn: Review, game: Game, seat: int) -> list[dict[str, Any]]:
    """For the chart: what each roll, and the choices before and after it, did to the expected score."""
    rules = game.rules
    costs = {(decision.open_tiles, decision.roll is None): decision.cost for decision in turn.decisions}
    steps = [step for step in game.history if step.seat == seat]
    rolls: list[dict[str, Any]] = []
    before = turn.expected
    for step, (rolled, moved) in zip(steps, turn.expectations, strict=True):
        dice_cost = costs.get((step.open_tiles, True), 0.0)
        move_cost = costs.get((step.open_tiles, False), 0.0)
        text = f"Roll {len(rolls) + 1}: "
        if dice_cost:
            text += f"choosing {dice_in_words(len(step.roll))} cost {words.points(dice_cost)}. Then "
        text += f"{words.roll(rules, step.roll)} took the expected score"
        text += f" from {before + dice_cost:,.1f} to {rolled:,.1f}. "
        if step.shut:
            cost = words.points(move_cost) if move_cost else "nothing"
            text += f"Shutting {words.move(rules, step.shut)} cost {cost}."
        else:
            text += "It ended the turn."
        rolls.append(
            {"before": before, "dice_cost": dice_cost, "rolled": rolled, "move_cost": move_cost, "text": text}
        )
        before = moved
    return rolls


def _retry(game: Game, seat: int, goal: str, name: str, mistake: Decision) -> dict[str, Any]:
    """A mistake as a puzzle, with the verdict on every choice that might be tried instead."""
    rules, open_tiles, roll = game.rules, mistake.open_tiles, mistake.roll
    scores = ranked(solution(rules), open_tiles, roll)
    for_goal = best_play(goal, game, seat)
    attempts = []
    for attempt, score in scores.items():
        tried = named(rules, attempt)
        right = True
        if is_best(solution(rules), open_tiles, roll, attempt):
            verdict = f"Yes, {tried} is best. It saves {words.points(mistake.cost)} points on average."
        elif is_best(for_goal, open_tiles, roll, attempt):
            verdict = f"Yes, {tried} is best for Hint's goal. {_answer(rules, mistake)}"
        else:
            right = False
            verdict = f"Not {tried}: it costs {words.points(score - scores[mistake.best])} points. Try again."
        attempts.append({"choice": attempt, "right": right, "verdict": verdict})
    if roll is None:
        question = f"{name} rolled {named(rules, mistake.chosen)} here. What is better?"
    else:
        made = f"rolled {words.roll(rules, roll)} and shut {named(rules, mistake.chosen)}"
        question = f"{name} {made}. Can you find a better move?"
    return {
        "question": question,
        "tiles": rules.tiles,
        "open": open_tiles,
        "choice": choice(rules, open_tiles, roll),
        "attempts": attempts,
        "best": mistake.best,
        "answer": _answer(rules, mistake),
    }


def _answer(rules: Rules, mistake: Decision) -> str:
    best, chosen = named(rules, mistake.best), named(rules, mistake.chosen)
    saving = words.points(mistake.cost)
    return f"The lowest score comes from {best}: {saving} points lower on average than {chosen}."
