"""The figures of Why?: two choices, each with the rolls that may follow it."""

from dataclasses import dataclass
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from shutbox._base.language import _
from shutbox._games.chances import Choice
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GoalName
from shutbox._play.solutions import ranked, solution, tied
from shutbox._rules.rules import Roll, Rules, Tiles, without
from shutbox._solution.solution import Solution, value_of_ending


class Outcome(NamedTuple):
    """One of the next rolls, played as well as it can be."""

    roll: Roll
    chance: Fraction
    move: Tiles
    """Empty if the roll ends the turn."""
    value: float


@dataclass(frozen=True)
class Outlook:
    """What one choice leads to."""

    choice: Choice
    open_tiles: Tiles
    dice: int
    """How many are rolled next: 0 if the box is shut."""
    outcomes: list[Outcome]
    value: float
    value_of_ending: float
    """The value if the next roll has no move."""

    @property
    def ending(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.move]

    @property
    def going_on(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.move]

    @property
    def shutting(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.move == self.open_tiles]


@dataclass(frozen=True)
class Comparison:
    rules: Rules
    goal: GoalName
    """What the values are. It is "score" if the choices are tied for the goal that was asked about."""
    better: Outlook
    worse: Outlook
    value_of_shutting: float

    @property
    def is_tie(self) -> bool:
        return tied(self.better.value, self.worse.value)

    @property
    def is_about_dice(self) -> bool:
        return isinstance(self.better.choice, int)

    @property
    def ways(self) -> int:
        """The ways in which the larger number of dice can fall. Both choices' rolls are counted out of it."""
        return int(self.rules.sides ** max(self.better.dice, self.worse.dice))

    def count(self, outcomes: list[Outcome]) -> int:
        """How many times in `ways` one of them comes."""
        return int(chance_of(outcomes) * self.ways)

    def merit(self, value: float) -> float:
        """A value with its sign set so that more is better."""
        return -value if self.goal == "score" else value


def compare(
    play: Solution, goal: GoalName, open_tiles: Tiles, roll: Roll | None, first: Choice, second: Choice
) -> Comparison:
    """Two moves for the roll or, with no roll, two numbers of dice, in either order. `play` is for `goal`."""
    values = ranked(play, open_tiles, roll)
    if first == second or first not in values or second not in values:
        raise RefusedError(_("Only two different choices that the rules allow can be compared."))
    if goal != "score" and tied(values[first], values[second]):
        return compare(solution(play.rules), "score", open_tiles, roll, first, second)
    better, worse = (
        _outlook(play, open_tiles, choice, value)
        for choice, value in values.items()
        if choice in (first, second)
    )
    return Comparison(play.rules, goal, better, worse, value_of_ending(play, 0))


def chance_of(outcomes: list[Outcome]) -> Fraction:
    return sum((outcome.chance for outcome in outcomes), Fraction())


def mean_of(outcomes: list[Outcome]) -> float:
    """The value, given that one of them comes."""
    return fsum(outcome.chance * outcome.value for outcome in outcomes) / chance_of(outcomes)


def _outlook(play: Solution, open_tiles: Tiles, choice: Choice, value: float) -> Outlook:
    rules = play.rules
    tiles = open_tiles if isinstance(choice, int) else without(open_tiles, choice)
    dice = choice if isinstance(choice, int) else play.best_dice(tiles) or 0
    outcomes = []
    if dice:
        values = play.roll_values(tiles, dice)
        outcomes = [
            Outcome(roll, chance, play.best_move(tiles, roll) or (), values[roll])
            for roll, chance in rules.rolls(dice).items()
        ]
    return Outlook(choice, tiles, dice, outcomes, value, value_of_ending(play, rules.score(tiles)))
