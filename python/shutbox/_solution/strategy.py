"""A whole strategy as a data frame. The engine makes the columns, so no Python runs for each position."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from shutbox import _core
from shutbox._base import notebook
from shutbox._rules.questions import check_size
from shutbox._rules.rolls import possible_rolls, roll_chances
from shutbox._rules.rules import Faces, Roll, Rules

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_TILES = 20


def strategy_frame(rules: Rules, solution: _core.Solution) -> "DataFrame":
    import numpy

    def objects(items: Sequence[Any]) -> Any:
        return numpy.fromiter(items, object, len(items))

    check_size(rules, _MOST_TILES, "a strategy's frame covers")
    counts = (1, rules.dice)
    rolls = possible_rolls(rules, counts)
    made_by = [[roll in roll_chances(rules, dice) for dice in counts] for roll in rolls]
    asked = [(_faces(roll, rules.dice if by[1] else 1), by) for roll, by in zip(rolls, made_by, strict=True)]
    positions, values, dice, places, moves, values_after = solution.columns(asked)
    named = numpy.array(rolls) if isinstance(rolls[0], int) else objects(rolls)
    return notebook.frame(
        {
            "open_tiles": objects(rules._engine.positions())[numpy.frombuffer(positions, numpy.uint32)],
            "value": numpy.frombuffer(values),
            "best_dice": numpy.frombuffer(dice, numpy.uint8).astype(int),
            "roll": named[numpy.frombuffer(places, numpy.uint16)],
            "best_move": objects(moves),
            "value_after": numpy.frombuffer(values_after),
        }
    )


def _faces(roll: Roll, dice: int) -> Faces:
    """The roll's faces or, for a total, some faces that make it."""
    return tuple((roll + die) // dice for die in range(dice)) if isinstance(roll, int) else roll
