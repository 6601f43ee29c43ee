"""The two figures that sum up a set of rules, at the top of Odds and of Rules and strategy."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from shutbox import Rules
from shutbox._play.solutions import solution
from shutbox._play.study import figures


class HeadlineFigure(Struct, frozen=True):
    name: str
    value: str
    note: str
    exact: str
    """The value as a fraction."""


@lru_cache(maxsize=32)
def headline(rules: Rules) -> tuple[HeadlineFigure, ...]:
    """The mean score of perfect play, and the best chance to shut the box."""
    score, shut = solution(rules), solution(rules, "shut")
    chance = shut.value()
    how_often = f"1 in {figures.one_in(1 / chance)}, going all out" if chance else "this box cannot be shut"
    return (
        HeadlineFigure(
            "Mean score", figures.mean(score.value()), "with perfect play", _exactly(score.exact())
        ),
        HeadlineFigure("Best chance to shut", figures.percent(chance), how_often, _exactly(shut.exact())),
    )


def _exactly(value: Fraction) -> str:
    return f"exactly {str(value).replace('/', ' / ')}"
