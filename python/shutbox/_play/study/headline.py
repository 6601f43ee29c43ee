"""The two figures that sum up a set of rules, on Odds and on Rules and strategy."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import _
from shutbox._play.solutions import solution
from shutbox._play.study import figures


class HeadlineFigure(Struct, frozen=True):
    name: str
    value: str
    note: str
    exact: str
    """The value as a fraction."""


@lru_cache(maxsize=64)
def exact_figures(rules: Rules) -> tuple[Fraction, Fraction]:
    """The mean score of perfect play, and the best chance to shut the box."""
    return solution(rules).exact(), solution(rules, "shut").exact()


def headline(rules: Rules) -> tuple[HeadlineFigure, ...]:
    score, shut = solution(rules), solution(rules, "shut")
    exact_score, exact_chance = exact_figures(rules)
    chance = shut.value()
    how_often = _("this box cannot be shut")
    if chance:
        how_often = _("1 in {games}, if that is all you try for", games=figures.one_in(1 / chance))
    return (
        HeadlineFigure(
            _("Mean score"), figures.mean(score.value()), _("with perfect play"), _exactly(exact_score)
        ),
        HeadlineFigure(_("Best chance to shut"), figures.percent(chance), how_often, _exactly(exact_chance)),
    )


def _exactly(value: Fraction) -> str:
    return _("exactly {fraction}", fraction=str(value).replace("/", " / "))
