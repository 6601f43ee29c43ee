"""The seats in which a turn is graded: alone at a box, or first or second in a round of two."""

from dataclasses import dataclass
from functools import lru_cache

from shutbox._games.round import Round
from shutbox._rules.questions import positions
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.watched_state import WatchedState

#: The largest box for rounds, as `check_size` counts it.
MAX_TILES = 16


@dataclass(frozen=True)
class Seat:
    """The scores and boxes of the seats before it, and the boxes of those after it."""

    rules: Rules
    scores: tuple[int, ...] = ()
    earlier_boxes: tuple[Tiles, ...] = ()
    later_boxes: tuple[Tiles, ...] = ()

    @property
    def players(self) -> int:
        return len(self.earlier_boxes) + 1 + len(self.later_boxes)

    @property
    def in_words(self) -> str:
        """For the end of an error's message. Nothing, for a player alone."""
        if self.scores:
            return f"in the second seat, after a score of {self.scores[0]}"
        return "in the first of two seats" if self.later_boxes else ""

    def state(self, open_tiles: Tiles, roll: Faces | None) -> WatchedState:
        """What its player sees in a turn that is not over."""
        rules, boxes = self.rules, (*self.earlier_boxes, open_tiles, *self.later_boxes)
        moves, dice = (
            ((), rules.dice_options(open_tiles)) if roll is None else (rules.moves(open_tiles, roll), ())
        )
        return WatchedState(
            rules,
            open_tiles,
            roll,
            moves,
            dice,
            len(self.scores),
            len(boxes),
            self.scores,
            boxes,
            "turns",
            (),
        )


def first_seat(rules: Rules) -> Seat:
    return Seat(rules, later_boxes=(rules.all_tiles,))


@lru_cache(maxsize=4)
def second_seats(rules: Rules) -> dict[int, Seat]:
    """The second seat after each score that leaves it a turn. The first seat's box is one with that score."""
    boxes = {rules.score(tiles): tiles for tiles in sorted(positions(rules), key=len, reverse=True)}
    if Round.at(rules, players=2, open_tiles=()).is_over:  # shutting the box wins at once
        del boxes[0]
    return {score: Seat(rules, (score,), (boxes[score],)) for score in sorted(boxes)}
