"""Plays written lines under the rules, and collects the finished turns and the faults."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shutbox import Game, Rules, SaveError, _core
from shutbox._games.game import seat_scores
from shutbox._games.handwriting import TurnReader
from shutbox._games.notation import replay

from .cells import MAX_LINE

FIRST_TURN_WITHIN = 1_000
"""Lines or rows. A file with no turn among that many is taken to be of another kind, and not read on."""


class Turn(NamedTuple):
    name: str
    place: str
    """Where it is in the file, such as "row 3"."""
    game: Game
    seat: int


class Problem(NamedTuple):
    """Why something was left out. The message begins with the place."""

    name: str
    place: str
    message: str


@dataclass
class Found:
    """The finished turns of a file, and what is wrong with the rest."""

    rules: Rules
    turns: list[Turn] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """A sentence for each sheet, on the columns that were taken."""
    notes: list[str] = field(default_factory=list)
    """Sentences on whatever else the reader should check."""

    @property
    def is_hopeless(self) -> bool:
        """Whether so much has been read without finding a turn that the rest is not worth reading."""
        return not self.turns and len(self.problems) >= FIRST_TURN_WITHIN

    def add_lines(self, lines: Sequence[tuple[str, str]], order: str, name: str = "") -> None:
        """Adds `(place, text)` pairs as the seats of one round if they make one, and else each on its own."""
        try:
            self.turns += play_round(self.rules, lines, order, name)
        except SaveError as error:
            if len(lines) == 1:
                self.problems.append(Problem(name, lines[0][0], str(error)))
            else:
                for line in lines:
                    self.add_lines([line], order, name)


def play_round(rules: Rules, lines: Sequence[tuple[str, str]], order: str, name: str = "") -> list[Turn]:
    """The turns of a round with a line for each seat. Raises `SaveError` unless it is legal and finished."""
    if not 1 <= len(lines) <= _core.MAX_PLAYERS:
        raise SaveError("these lines are not one round")
    for place, text in lines:
        if len(text) > MAX_LINE:
            raise SaveError(f"{place} is too long for a turn: the limit is {MAX_LINE:,} characters")
    seats = [TurnReader(text, place) for place, text in lines]
    if not any(line.has_more for line in seats):
        return []
    game = Game(rules, players=len(seats), order=order)
    replay(seats, game)
    if not game.is_over:
        raise seats[0].error_after("the turn is not over: end it with the roll that had no move")
    return [
        Turn(name or line.name or line.place[:1].upper() + line.place[1:], line.place, game, seat)
        for seat, (line, score) in enumerate(zip(seats, seat_scores(game), strict=True))
        if score is not None
    ]
