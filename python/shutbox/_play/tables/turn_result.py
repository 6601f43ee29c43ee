"""What is kept of a pupil's finished turn."""

from msgspec import Struct

from shutbox._analysis.review import review
from shutbox._games.game import Game
from shutbox._rules.rules import Faces, Tiles


class Mistake(Struct, frozen=True):
    """A choice of tiles or, where `roll` is `None`, of a number of dice, that cost points."""

    open_tiles: Tiles
    roll: Faces | None
    chosen: Tiles | int
    best: Tiles | int
    cost: float


class TurnResult(Struct, frozen=True):
    """The figures are those of `review`, and `game` is the turn in the notation of `Game.to_text`."""

    score: int
    expected: float
    luck: float
    cost: float
    choices: int
    mistakes: list[Mistake]
    game: str


def turn_result(game: Game) -> TurnResult:
    turn = review(game)
    mistakes = [
        Mistake(one.open_tiles, one.roll, one.chosen, one.best, one.cost)
        for one in turn.decisions
        if one.cost
    ]
    return TurnResult(
        turn.score, turn.expected, turn.luck, turn.cost, len(turn.decisions), mistakes, game.to_text()
    )
