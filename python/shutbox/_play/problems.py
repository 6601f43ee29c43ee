"""A position to ask a learner about, in Practice or on a worksheet, and whether it is fair to ask."""

from typing import NamedTuple

from shutbox._games.chances import Choice
from shutbox._play.solutions import ranked, solution
from shutbox._rules.rules import Roll, Rules, Tiles

# A choice is clearly worse than the best if it loses this many points, and this share of the best's mean.
_CLEAR_LOSS, _CLEAR_SHARE = 0.25, 0.01
_CLEAR_LOSS_IN_TILES = 0.1  # where each tile scores just 1


class Problem(NamedTuple):
    open_tiles: Tiles
    roll: Roll | None
    """`None` if the number of dice is to be chosen."""


def losses(rules: Rules, problem: Problem) -> dict[Choice, float]:
    """The points that each choice loses on average, best first. A near tie with the best counts as 0."""
    values = ranked(solution(rules), *problem)
    best = min(values.values())
    least = max(_CLEAR_LOSS_IN_TILES if rules.scoring == "count" else _CLEAR_LOSS, _CLEAR_SHARE * best)
    return {choice: value - best if value - best >= least else 0.0 for choice, value in values.items()}


def is_clear(losses: dict[Choice, float]) -> bool:
    """Whether there are several choices, and one is clearly better than all the others."""
    return len(losses) > 1 and list(losses.values()).count(0) == 1
