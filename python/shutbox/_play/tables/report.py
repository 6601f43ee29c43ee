"""A class's results: for the projector, and as CSV."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import fsum
from statistics import fmean
from typing import TypeAlias

from msgspec import Struct

from shutbox._base.csv import to_csv
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.tables.marks import Mark, Mistake
from shutbox._rules.rules import Rules

Marks: TypeAlias = Mapping[str, Sequence[Mark]]
"""Each pupil's finished turns, by name."""

_MOST_BANDS = 46
_LONG_SCORE = 1000
_MOST_MISTAKES = 6
_COLUMNS = ("Name", "Turn", "Score", "Expected", "Luck", "Points lost", "Choices", "Mistakes", "Game")


class Band(Struct, frozen=True):
    """The scores from `low` to `high`, and the chance of one of them under perfect play."""

    low: int
    high: int
    chance: float


class Bar(Struct):
    label: str
    count: int
    expected: float
    """How many of as many turns perfect play would put here."""


class Progress(Struct):
    name: str
    turns: int


class Rank(Struct):
    place: int
    name: str
    value: str
    turns: int


class Discussion(Struct):
    """A position in which the class went wrong."""

    box: BoxView
    question: str
    tally: str
    best: list[int]
    answer: str


class ClassReport(Struct):
    turns: int
    headline: str
    summary: str
    progress: list[Progress]
    bars: list[Bar]
    by_score: list[Rank]
    by_cost: list[Rank]
    mistakes: list[Discussion]
    no_mistakes: str
    """Why there are none to show."""
    downloadable: bool


def bands(chances: Mapping[int, float], top: int) -> list[Band]:
    """The scores up to `top` in few enough bands to draw. Those read as digits are banded by length."""
    if top >= _LONG_SCORE:
        lows = [0, *(10**length for length in range(len(str(top)) + 1))]
    else:
        width = top // _MOST_BANDS + 1
        lows = list(range(0, top + width + 1, width))
    return [
        Band(low, above - 1, fsum(chance for score, chance in chances.items() if low <= score < above))
        for low, above in pairwise(lows)
    ]


def class_report(
    rules: Rules, marks: Marks, turns: int, bands: Sequence[Band], *, ended: bool, hidden: bool
) -> ClassReport:
    """If `hidden`, nothing in it tells of a roll."""
    played = [mark for own in marks.values() for mark in own]
    finished = sum(len(own) == turns for own in marks.values())
    mistakes = [] if hidden else _discussions(rules, [one for mark in played for one in mark.mistakes])
    if hidden:
        no_mistakes = "Everyone has the same dice, so the mistakes stay hidden until the class has ended."
    else:
        no_mistakes = "" if mistakes else "Nobody has made a mistake" + ("." if ended else " so far.")
    return ClassReport(
        turns=turns,
        headline=f"{finished} of {len(marks)} finished",
        summary=_summary(played),
        progress=[Progress(name, len(own)) for name, own in marks.items()],
        bars=_bars(bands, played),
        by_score=_ranking(marks, lambda mark: mark.score, turns if ended else 0, decimals=1),
        by_cost=_ranking(marks, lambda mark: mark.cost, turns if ended else 0, decimals=2),
        mistakes=mistakes,
        no_mistakes=no_mistakes,
        downloadable=bool(played) and not hidden,
    )


def class_csv(marks: Marks) -> str:
    """A row for each finished turn."""
    rows = (
        (name, turn, one.score, one.expected, one.luck, one.cost, one.choices, len(one.mistakes), one.game)
        for name, own in marks.items()
        for turn, one in enumerate(own, 1)
    )
    return to_csv(_COLUMNS, rows)


def _summary(played: Sequence[Mark]) -> str:
    if not played:
        return "The scores appear here as turns end."
    score, cost = fmean(mark.score for mark in played), fmean(mark.cost for mark in played)
    return (
        f"In {len(played):,} turn{'s' * (len(played) != 1)} the class averages {score:,.1f}, "
        f"and perfect play {played[0].expected:,.1f}. Choices cost {cost:,.2f} points a turn."
    )


def _bars(bands: Sequence[Band], played: Sequence[Mark]) -> list[Bar]:
    scores = Counter(mark.score for mark in played)
    lows = [band.low for band in bands]
    counts: Counter[int] = Counter()
    for score, times in scores.items():
        counts[bisect_right(lows, score) - 1] += times
    # Before the first turn ends, the outline is drawn as for one.
    return [Bar(_label(band), counts[at], band.chance * max(len(played), 1)) for at, band in enumerate(bands)]


def _label(band: Band) -> str:
    if band.low == band.high:
        return str(band.low)
    if band.high == 10 * band.low - 1:
        length = len(str(band.low))
        return f"{length} digit{'s' * (length > 1)}"
    return f"{band.low}\N{EN DASH}{band.high}"


def _ranking(marks: Marks, figure: Callable[[Mark], float], whole: int, *, decimals: int) -> list[Rank]:
    """By the mean of a figure, lowest first. Those with fewer turns than `whole` come after the others."""
    keys = {name: (len(own) < whole, round(fmean(map(figure, own)), 9)) for name, own in marks.items() if own}
    ordered = sorted(keys.values())
    return [
        Rank(ordered.index(key) + 1, name, f"{key[1]:,.{decimals}f}", len(marks[name]))
        for name, key in sorted(keys.items(), key=lambda item: item[1])
    ]


def _discussions(rules: Rules, mistakes: Sequence[Mistake]) -> list[Discussion]:
    """The commonest first, then the costliest. Rolls that allow the same moves are one position."""
    alike: defaultdict[object, list[Mistake]] = defaultdict(list)
    for one in mistakes:
        alike[one.open_tiles, one.roll and rules.moves(one.open_tiles, one.roll)].append(one)
    groups = sorted(alike.values(), key=lambda group: (-len(group), -fsum(one.cost for one in group)))
    return [_discussion(rules, group) for group in groups[:_MOST_MISTAKES]]


def _discussion(rules: Rules, group: Sequence[Mistake]) -> Discussion:
    ((chosen, _),) = Counter(one.chosen for one in group).most_common(1)
    one = next(one for one in group if one.chosen == chosen)
    times = {1: "once", 2: "twice"}.get(len(group), f"{len(group)} times")
    box = box_view(rules, one.open_tiles, one.roll)
    box.choice = None
    return Discussion(
        box=box,
        question=(
            "How many dice would you roll?"
            if one.roll is None
            else f"The roll is {words.roll(rules, one.roll)}. What would you shut?"
        ),
        tally=f"Missed {times}",
        best=[] if isinstance(one.best, int) else list(one.best),
        answer=(
            f"{words.order(rules, one.best)}. "
            f"Choosing {words.named(rules, chosen)} costs {one.cost:,.2f} points on average."
        ),
    )
