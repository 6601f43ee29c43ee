"""The request of Why?. A view holds one for each comparison, and the page sends it back on a tap."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from shutbox._games.chances import Choice
from shutbox._play.actions import Small
from shutbox._play.goals import GoalName
from shutbox._rules.fields import write_rules
from shutbox._rules.rules import Roll, Tiles
from shutbox._solution.solution import Solution, payoffs_of

Numbers: TypeAlias = Annotated[tuple[Small, ...], Meta(max_length=24)]
AnyChoice: TypeAlias = Small | Numbers
"""A `Choice` as a page may send it."""
_Chance: TypeAlias = Annotated[float, Meta(ge=-1, le=2)]  # with room for rounding errors


class WhyQuestion(Struct, frozen=True):
    rules: dict[str, Annotated[str, Meta(max_length=200)]]
    """The fields, as a link writes them."""
    goal: GoalName
    payoffs: tuple[_Chance, ...]
    """For a round or a match, each possible score's chance to win. So the answer needs no more of either."""
    open: Numbers
    roll: Small | Numbers | None
    """`None` if the choices are numbers of dice."""
    choices: tuple[AnyChoice, AnyChoice]
    """In either order."""


class Explained(Struct):
    """A text that calls one choice better than another, and the question behind its Why? button."""

    text: str
    why: WhyQuestion


def why_question(
    play: Solution, goal: GoalName, open_tiles: Tiles, roll: Roll | None, first: Choice, second: Choice
) -> WhyQuestion:
    """It takes what `compare` does."""
    payoffs = payoffs_of(play) if goal in ("win", "match") else ()
    return WhyQuestion(write_rules(play.rules), goal, payoffs, open_tiles, roll, (first, second))
