"""How the study pages word their numbers."""

from collections.abc import Iterable
from itertools import groupby
from math import floor, log10

from shutbox._base.words import listed
from shutbox._rules.rolls import Roll, numbers_of

_ROUNDING = 1e-12


def mean(score: float) -> str:
    return f"{score:,.2f}" if score < 10_000 else f"{score:,.0f}"


def percent(chance: float, decimals: int = 1) -> str:
    """A small chance keeps two digits, and only what is certain reads as 100%."""
    if chance <= 0:
        return "0%"
    if chance >= 1 - _ROUNDING:
        return "100%"
    decimals = max(decimals, -1 - floor(log10(chance)))
    return f"{min(chance, 1 - 10 ** (-2 - decimals)):.{decimals}%}"


def one_in(games: float) -> str:
    """The N of "1 in N"."""
    return f"{games:,.1f}" if games < 100 else f"{games:,.0f}"


def roll(thrown: Roll) -> str:
    """Such as "8" or, where the faces matter, "3-5"."""
    return "-".join(map(str, numbers_of(thrown)))


def rolls(thrown: list[Roll]) -> str:
    """Such as "2 to 5, 7 or 11"."""
    totals = [total for total in thrown if isinstance(total, int)]
    parts = [] if totals else [roll(faces) for faces in thrown]
    for run in runs(totals):
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return listed(parts, "or")


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Rising numbers, split wherever one is skipped."""
    return [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
