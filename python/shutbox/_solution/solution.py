"""Solving a box for a goal."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

from shutbox import _core
from shutbox._base.checks import few, instance, is_flag, thread_count, whole
from shutbox._base.errors import ArgumentError, IllegalMoveError, shown
from shutbox._rules.rules import DEFAULT_RULES, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.state import State

_MAX_SCORE = 2**53
_MAX_PAYOFF = 1e300
_SMALL_BOX = 16

T = TypeVar("T")


@dataclass(frozen=True, init=False)
class WinRound:
    """The goal of winning a round of `players` seats, from the seat that plays after `scores`.

    Later seats play to win too, and a k-way tie is worth 1/k.
    """

    players: int
    scores: tuple[int, ...]

    def __init__(self, players: int, scores: Iterable[SupportsIndex] = ()) -> None:
        players = whole(players, "players", 2, _core.MAX_PLAYERS)
        made = tuple(whole(s, "a score", 0, _MAX_SCORE) for s in few(scores, "scores", 0, _core.MAX_PLAYERS))
        if len(made) >= players:
            raise ArgumentError(f"a round of {players} players with {len(made)} scores is already over")
        vars(self).update(players=players, scores=made)


Goal: TypeAlias = str | WinRound | Callable[[int], SupportsFloat]


class Solution:
    """Perfect play for one goal, in every position. Made by `solve`; also a player.

    Values are mean scores for the "score" goal, and mean payoffs (chances, shares) for the others.
    Choices within 1e-12 of each other are tied. A tie goes to the choice that is best for the score, then
    to the first move in move order, or the most dice.
    """

    __slots__ = ("_engine", "_payoffs", "_rules")

    def __init__(self, _rules: Rules, _payoffs: Sequence[float] | None, _threads: int | None = None) -> None:
        self._rules = _rules
        self._payoffs = _payoffs
        self._engine = _core.Solution(_rules._engine, _payoffs, _threads)

    @property
    def rules(self) -> Rules:
        return self._rules

    def value(self, open_tiles: TilesIn | None = None) -> float:
        """The value before a roll. `None` is the full box."""
        return self._engine.value(open_tiles)

    def exact(self, open_tiles: TilesIn | None = None) -> Fraction:
        """The value as a fraction: up to 16 tiles, for "score", "shut" and whole-number payoffs."""
        if self._payoffs is not None and not all(type(payoff) is int for payoff in self._payoffs):
            raise ArgumentError(
                'exact fractions need the goal "score", "shut", or a function that gives integers or booleans'
            )
        return Fraction(*self._engine.exact(open_tiles, self._payoffs))

    def best_move(self, open_tiles: TilesIn, roll: RollIn) -> Tiles | None:
        """The tiles to shut, or `None` if there is no move."""
        return self._engine.best_move(open_tiles, roll)

    def best_dice(self, open_tiles: TilesIn) -> int | None:
        """How many dice to roll, or `None` for a shut box."""
        return self._engine.best_dice(open_tiles)

    def move_values(self, open_tiles: TilesIn, roll: RollIn) -> dict[Tiles, float]:
        """The value after each legal move, best first."""
        return {move: value for move, value, _ in self._engine.ranked_moves(open_tiles, roll)}

    def dice_values(self, open_tiles: TilesIn) -> dict[int, float]:
        """The value of rolling each allowed number of dice, best first."""
        return {dice: value for dice, value, _ in self._engine.ranked_dice(open_tiles)}

    def distribution(self, open_tiles: TilesIn | None = None) -> dict[int, float]:
        """The chance of each final score that can come of playing on, the scores rising."""
        return dict(self._engine.distribution(open_tiles))

    def choose_dice(self, state: State) -> int:
        self._check_rules(instance(state, State, "state").rules)
        return required(self.best_dice(state.open_tiles), "roll")

    def choose_tiles(self, state: State) -> Tiles:
        self._check_rules(instance(state, State, "state").rules)
        return required(state.roll and self.best_move(state.open_tiles, state.roll), "move")

    def _check_rules(self, rules: Rules) -> None:
        if rules is not self._rules and rules != self._rules:
            raise ArgumentError(f"this solution is for {self._rules!r}, not {rules!r}")

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, value {self.value():.6g}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Solving again is quicker than copying the values.
        return Solution, (self._rules, self._payoffs)


def required(choice: T | None, what: str) -> T:
    """A player's choice, where the state leaves one to make."""
    if not choice:
        raise IllegalMoveError(f"there is no {what} to choose in this state")
    return choice


def solve(rules: Rules = DEFAULT_RULES, goal: Goal = "score", *, threads: int | None = None) -> Solution:
    """Solve every position of the box, afresh.

    Args:
        goal: "score" for the lowest mean score, "shut" for the best chance to shut the box, a `WinRound`,
            or a function of the final score whose mean is to be highest, such as `lambda s: s <= 5`.
        threads: The most threads to use; one for each core by default. The result is the same.
    """
    instance(rules, Rules, "rules")
    threads = thread_count(threads)
    return Solution(rules, _payoffs(rules, goal), threads)


def _payoffs(rules: Rules, goal: Goal) -> list[float] | None:
    if isinstance(goal, str):
        if goal == "score":
            return None
        if goal == "shut":
            return [int(score == 0) for score in rules._engine.possible_scores()]
    elif isinstance(goal, WinRound):
        return _core.WinRounds(rules._engine).payoffs(goal.players, goal.scores)
    elif callable(goal):
        return [_payoff(goal(score), score) for score in rules._engine.possible_scores()]
    kind = ArgumentError if isinstance(goal, str) else TypeError
    raise kind(f'goal must be "score", "shut", a WinRound or a function of the score, not {shown(goal)}')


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
        raise TypeError(f"{about} must be a number, not {shown(payoff)}")
    if not abs(number) <= _MAX_PAYOFF:
        raise ArgumentError(f"{about} must be from {-_MAX_PAYOFF} to {_MAX_PAYOFF}, not {shown(payoff)}")
    return number


def kept_solution(rules: Rules, goal: str = "score") -> Solution:
    """A solution that is kept for the next caller: dozens of small ones, but only two large ones."""
    return (_kept_small if len(rules.tiles) <= _SMALL_BOX else _kept_large)(rules, goal)


_kept_small = lru_cache(maxsize=64)(solve)
_kept_large = lru_cache(maxsize=2)(solve)
