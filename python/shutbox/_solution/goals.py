"""What to play for. Every goal but the lowest score is a payoff on the final score."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import SupportsFloat, SupportsIndex, TypeAlias

from shutbox import _core
from shutbox._base.checks import bounded_tuple, is_flag, whole
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.words import listed
from shutbox._rules.rules import Rules

_MAX_SCORE = 2**53
_MAX_PAYOFF = 1e300


@dataclass(frozen=True, init=False)
class WinRound:
    """The goal of winning a round of `players` seats, from the seat that plays after `scores`.

    Later seats play to win too, and a k-way tie is worth 1/k.
    """

    __module__ = "shutbox"

    players: int
    scores: tuple[int, ...]

    def __init__(self, players: int, scores: Iterable[SupportsIndex] = ()) -> None:
        players = whole(players, "players", 2, _core.MAX_PLAYERS)
        made = tuple(
            whole(s, "a score", 0, _MAX_SCORE) for s in bounded_tuple(scores, "scores", 0, _core.MAX_PLAYERS)
        )
        if len(made) >= players:
            raise ArgumentError(f"a round of {players} players with {len(made)} scores is already over")
        vars(self).update(players=players, scores=made)


Goal: TypeAlias = str | WinRound | Callable[[int], SupportsFloat]


def payoffs_for(rules: Rules, goal: Goal) -> list[float] | None:
    """What each possible score is worth, or `None` for the goal of the lowest score."""
    if isinstance(goal, str):
        if goal == "score":
            return None
        if goal == "shut":
            return [int(score == 0) for score in rules.possible_scores()]
    elif isinstance(goal, WinRound):
        return _core.WinRounds(rules._engine).payoffs(goal.players, goal.scores)
    elif callable(goal):
        return [_payoff(goal(score), score) for score in rules.possible_scores()]
    kind = ArgumentError if isinstance(goal, str) else TypeError
    raise kind(f'goal must be "score", "shut", a WinRound or a function of the score, not {short_repr(goal)}')


def _payoff(payoff: object, score: int) -> float:
    """A payoff as an `int` if it is a whole number by type, so that `exact` can use it; else a `float`."""
    about = f"the payoff for a score of {score}"
    number: float
    if is_flag(payoff):
        number = int(bool(payoff))
    elif isinstance(payoff, Integral):
        number = int(payoff)
    elif isinstance(payoff, SupportsFloat) and not isinstance(payoff, str | bytes):
        try:
            number = float(payoff)
        except OverflowError:
            number = float("inf")
    else:
        raise TypeError(f"{about} must be a number, not {short_repr(payoff)}")
    if not abs(number) <= _MAX_PAYOFF:
        raise ArgumentError(f"{about} must be from {-_MAX_PAYOFF} to {_MAX_PAYOFF}, not {short_repr(payoff)}")
    return number


def goal_with(rules: Rules, payoffs: Sequence[float] | None) -> Goal:
    """A goal that has these payoffs, for a solution whose own goal was not kept."""
    if payoffs is None:
        return "score"
    if list(payoffs) == payoffs_for(rules, "shut"):
        return "shut"
    return dict(zip(rules.possible_scores(), payoffs, strict=True)).__getitem__


def goal_in_words(goal: Goal) -> str:
    if isinstance(goal, str):
        return "the lowest mean score" if goal == "score" else "shutting the box"
    if isinstance(goal, WinRound):
        turn = f"after {listed(goal.scores)}" if goal.scores else "going first"
        return f"winning a round of {goal.players}, {turn}"
    return "the highest mean payoff"
