"""How the study pages word their numbers."""

from functools import partial

from shutbox._base import words
from shutbox._base.language import _, number
from shutbox._base.words import listed, runs
from shutbox._rules.rolls import Roll, numbers_of

percent = partial(words.percent, decimals=1, aligned=False)


def mean(score: float) -> str:
    return number(score, 2 if score < 10_000 else 0)


def one_in(games: float) -> str:
    """The N of "1 in N"."""
    return number(games, 1 if games < 100 else 0)


def roll(thrown: Roll) -> str:
    """Such as "8" or, where the faces matter, "3-5"."""
    return "-".join(map(str, numbers_of(thrown)))


def rolls(thrown: list[Roll]) -> str:
    """Such as "2 to 5, 7 or 11"."""
    totals = [total for total in thrown if isinstance(total, int)]
    parts = [] if totals else [roll(faces) for faces in thrown]
    for run in runs(totals):
        parts += [_("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else map(str, run)
    return listed(parts, "or")
