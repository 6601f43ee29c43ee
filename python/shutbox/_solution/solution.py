"""Solving a box for a goal."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload
from weakref import ref

from shutbox import _core
from shutbox._base import notebook
from shutbox._base.checks import flag, instance, thread_count
from shutbox._base.distribution import Distribution
from shutbox._base.errors import ArgumentError, IllegalMoveError
from shutbox._base.words import percent
from shutbox._rules.rolls import roll_chances
from shutbox._rules.rules import DEFAULT_RULES, Roll, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.state import State
from shutbox._solution.goals import Goal, WinRound, goal_in_words, goal_with, payoffs_for
from shutbox._solution.strategy import strategy_frame

if TYPE_CHECKING:
    from pandas import DataFrame

_SMALL_BOX = 1 << 16  # positions

T = TypeVar("T")


class Solution:
    """Perfect play for one goal, in every position. Made by `solve`; also a player.

    Values are mean scores for the "score" goal, and mean payoffs (chances, shares) for the others.
    Choices within 1e-12 of each other are tied. A tie goes to the choice that is best for the score, then
    to the first move in move order, or the most dice. For the open tiles, `None` is the full box.
    """

    __module__ = "shutbox"
    __slots__ = ("_engine", "_goal", "_payoffs", "_rules")

    def __init__(
        self,
        _rules: Rules,
        _payoffs: Sequence[float] | None,
        _threads: int | None = None,
        _goal: Goal | None = None,
    ) -> None:
        self._rules, self._payoffs = _rules, _payoffs
        self._goal = _goal if isinstance(_goal, str | WinRound | None) else _held_weakly(_goal)
        self._engine = _core.Solution(_rules._engine, _payoffs, _threads)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def goal(self) -> Goal:
        """As it was given to `solve`. A function is not kept alive: once it is gone, another stands in."""
        goal = self._goal() if isinstance(self._goal, ref) else self._goal
        return goal_with(self._rules, self._payoffs) if goal is None else goal

    def value(self, open_tiles: TilesIn | None = None) -> float:
        """The value before a roll."""
        return self._engine.value(open_tiles)

    def exact(self, open_tiles: TilesIn | None = None) -> Fraction:
        """The value as a fraction, for "score", "shut" and whole-number payoffs.

        It covers up to 16 tiles, or 10 in each of two rows.
        """
        self._check_whole_payoffs()
        return Fraction(*self._engine.exact(open_tiles, self._payoffs))

    def best_move(self, open_tiles: TilesIn | None, roll: RollIn) -> Tiles | None:
        """The tiles to shut, or `None` if there is no move."""
        return self._engine.best_move(open_tiles, roll)

    def best_dice(self, open_tiles: TilesIn | None = None) -> int | None:
        """How many dice to roll, or `None` for a shut box."""
        return self._engine.best_dice(open_tiles)

    def move_values(self, open_tiles: TilesIn | None, roll: RollIn) -> dict[Tiles, float]:
        """The value after each legal move, best first."""
        return {move: value for move, value, _ in self._engine.ranked_moves(open_tiles, roll)}

    def dice_values(self, open_tiles: TilesIn | None = None) -> dict[int, float]:
        """The value of rolling each allowed number of dice, best first."""
        return {dice: value for dice, value, _ in self._engine.ranked_dice(open_tiles)}

    def roll_values(self, open_tiles: TilesIn | None = None, dice: int | None = None) -> dict[Roll, float]:
        """For each roll of `Rules.rolls(dice)`, the value once it is best played, or has ended the turn.

        By default the dice are the best ones, and the values weighted by their chances add up to `value`.
        A shut box has no rolls.
        """
        rules = self._rules
        tiles = rules.all_tiles if open_tiles is None else rules._engine.check_open(open_tiles)
        dice = self.best_dice(tiles) if dice is None else rules._engine.check_dice(tiles, dice)
        if dice is None:
            return {}
        ending = value_of_ending(self, rules.score(tiles))
        rolls = roll_chances(rules, dice)
        return {roll: next(iter(self.move_values(tiles, roll).values()), ending) for roll in rolls}

    @overload
    def distribution(
        self, open_tiles: TilesIn | None = None, *, exact: Literal[False] = False
    ) -> Distribution: ...
    @overload
    def distribution(
        self, open_tiles: TilesIn | None = None, *, exact: Literal[True]
    ) -> dict[int, Fraction]: ...
    @overload
    def distribution(
        self, open_tiles: TilesIn | None = None, *, exact: bool
    ) -> Distribution | dict[int, Fraction]: ...
    def distribution(
        self, open_tiles: TilesIn | None = None, *, exact: bool = False
    ) -> Distribution | dict[int, Fraction]:
        """The chance of each final score that can come of playing on, the scores rising.

        With `exact`, they are fractions, wherever the method of that name applies.
        """
        if not flag(exact, "exact"):
            return Distribution(self._engine.distribution(open_tiles))
        self._check_whole_payoffs()
        numerators, denominator = self._engine.exact_distribution(open_tiles)
        chances = zip(self._rules.possible_scores(), numerators, strict=True)
        return {score: Fraction(numerator, denominator) for score, numerator in chances if numerator}

    def to_frame(self) -> "DataFrame":
        """The whole strategy, with the columns of `shutbox export`: a row for each position and roll."""
        return strategy_frame(self._rules, self._engine)

    def choose_dice(self, state: State) -> int:
        self._check_rules(instance(state, State, "state").rules)
        return required(self.best_dice(state.open_tiles), "roll")

    def choose_tiles(self, state: State) -> Tiles:
        self._check_rules(instance(state, State, "state").rules)
        return required(state.roll and self.best_move(state.open_tiles, state.roll), "move")

    def _check_rules(self, rules: Rules) -> None:
        if rules is not self._rules and rules != self._rules:
            raise ArgumentError(f"this solution is for {self._rules!r}, not {rules!r}")

    def _check_whole_payoffs(self) -> None:
        if self._payoffs is not None and not all(type(payoff) is int for payoff in self._payoffs):
            raise ArgumentError(
                'exact fractions need the goal "score", "shut", or a function that gives integers or booleans'
            )

    def _repr_html_(self) -> str:
        chances = self.distribution()
        rows = [
            ("Mean score", f"{chances.mean:.3f}"),
            ("Chance to shut", percent(chances.shut_chance)),
        ]
        if not isinstance(self.goal, str):
            rows.insert(0, ("Value", f"{self.value():.6g}"))
        title = f"Perfect play of {self._rules!r}, for {goal_in_words(self.goal)}"
        return notebook.card(title, notebook.table(rows), notebook.chart(chances))

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, value {self.value():.6g}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Solving again is quicker than copying the values. A function may not pickle, but its payoffs do.
        goal = self._goal if isinstance(self._goal, WinRound) else None
        return Solution, (self._rules, self._payoffs, None, goal)


def _held_weakly(function: T) -> "ref[T] | None":
    try:
        return ref(function)
    except TypeError:
        return None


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
    return Solution(rules, payoffs_for(rules, goal), threads, goal)


def ranked_choices(
    solution: Solution, open_tiles: TilesIn, roll: RollIn | None
) -> Sequence[tuple[Tiles | int, float, float]]:
    """Each legal move or, before a roll, number of dice, best first.

    Each comes with its value and its loss to the best, which is exactly 0 for a tie.
    """
    engine = solution._engine
    return engine.ranked_dice(open_tiles) if roll is None else engine.ranked_moves(open_tiles, roll)


def payoffs_of(solution: Solution) -> tuple[float, ...]:
    """What each possible score is worth. Nothing, for the goal of the lowest score."""
    return tuple(solution._payoffs or ())


def value_of_ending(solution: Solution, score: int) -> float:
    """What a final score is worth in the solution's units."""
    payoffs = solution._payoffs
    return float(score if payoffs is None else payoffs[solution.rules.possible_scores().index(score)])


def kept_solution(rules: Rules, goal: str = "score") -> Solution:
    """A solution that is kept for the next caller: dozens of small ones, but only two large ones."""
    return (_kept_small if rules._engine.position_count() <= _SMALL_BOX else _kept_large)(rules, goal)


_kept_small = lru_cache(maxsize=64)(solve)
_kept_large = lru_cache(maxsize=2)(solve)
