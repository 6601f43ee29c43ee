"""What is kept of a pupil's finished turn, and the totals of several."""

from collections.abc import Collection, Iterable
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from shutbox._analysis.review import review
from shutbox._games.game import Game
from shutbox._rules.rules import Tiles
from shutbox._rules.state import Decision

Hinted: TypeAlias = tuple[Tiles, bool]
"""Where in a turn Hint was asked: the open tiles, and whether the dice had been rolled."""


class TurnResult(Struct, frozen=True):
    """The first four figures are those of `review`, and `game` is in the notation of `Game.to_text`."""

    score: int
    expected: float
    luck: float
    cost: float
    choices: int
    """Those that the pupil made alone, as they did all of the `mistakes`."""
    hinted: int
    mistakes: list[Decision]
    game: str


Turns: TypeAlias = dict[int, list[TurnResult]]
"""A lesson's finished turns, by member id. A pupil who took part and finished none has an empty list."""


def turn_result(game: Game, hinted: Collection[Hinted]) -> TurnResult:
    turn = review(game)
    own = [one for one in turn.decisions if (one.open_tiles, one.roll is not None) not in hinted]
    return TurnResult(
        score=turn.score,
        expected=turn.expected,
        luck=turn.luck,
        cost=turn.cost,
        choices=len(own),
        hinted=len(turn.decisions) - len(own),
        mistakes=[one for one in own if one.cost],
        game=game.to_text(),
    )


class Tally(Struct):
    turns: int = 0
    score: int = 0
    choices: int = 0
    hinted: int = 0
    cost: float = 0.0
    """Of the choices that were not hinted."""

    @classmethod
    def of(cls, turns: Iterable[TurnResult]) -> Self:
        tally = cls()
        for turn in turns:
            tally.add(turn)
        return tally

    @classmethod
    def total(cls, tallies: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*map(astuple, tallies), strict=True)))

    def add(self, turn: TurnResult) -> None:
        self.turns += 1
        self.score += turn.score
        self.choices += turn.choices
        self.hinted += turn.hinted
        self.cost += sum(mistake.cost for mistake in turn.mistakes)

    @property
    def mean_cost(self) -> float | None:
        """The points lost to choices in an average turn; `None` if there is nothing to judge by.

        A hinted choice is taken to cost as much as the mean of the others, so that hints gain nothing.
        """
        if not self.turns or (self.hinted and not self.choices):
            return None
        return self.cost * (1 + self.hinted / max(self.choices, 1)) / self.turns
