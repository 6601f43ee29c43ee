"""A lesson's results for the projector. They are added up as turns end, so a report's cost stays level."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import fsum

from msgspec import Struct

from shutbox._base.words import counted
from shutbox._play.tables.mistakes import CommonMistakes, Discussion
from shutbox._play.tables.turn_result import TurnResult
from shutbox._rules.rules import Rules

_MOST_BANDS = 46
_LONG_SCORE = 1000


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


class Rank(Struct):
    place: int
    member: int
    value: str


class ClassReport(Struct):
    """Pupils are given by their member ids, so that a screen can show their names or not."""

    lesson: int
    started: float
    turns: int
    headline: str
    summary: str
    progress: dict[int, int]
    """How many turns each pupil has finished."""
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


class LessonPlan(Struct):
    number: int
    started: float
    """In seconds since 1970."""
    turns: int
    seed: int | None
    """The seed that all share, if they play on the same dice."""
    bands: list[Band]
    ended: bool = False

    @property
    def hides_rolls(self) -> bool:
        """On the same dice, one pupil's mistakes or games would show the others a roll to come."""
        return self.seed is not None and not self.ended


class LessonResults:
    """Each pupil's finished turns, and their running totals."""

    def __init__(self, rules: Rules, plan: LessonPlan, turns: Mapping[int, Sequence[TurnResult]]) -> None:
        self.turns: dict[int, list[TurnResult]] = {member: [] for member in turns}
        self.mistakes = CommonMistakes(rules)
        self._plan = plan
        self._in_band: Counter[int] = Counter()
        self._scores: dict[int, float] = {}
        self._costs: dict[int, float] = {}
        for member, own in turns.items():
            for turn in own:
                self.add(member, turn)

    def add(self, member: int, turn: TurnResult) -> None:
        self.turns[member].append(turn)
        self._scores[member] = self._scores.get(member, 0) + turn.score
        self._costs[member] = self._costs.get(member, 0) + turn.cost
        self._in_band[bisect_right(self._plan.bands, turn.score, key=lambda band: band.low) - 1] += 1
        for mistake in turn.mistakes:
            self.mistakes.add(mistake)

    def report(self) -> ClassReport:
        plan = self._plan
        turns, ended, hidden = plan.turns, plan.ended, plan.hides_rolls
        played = self._in_band.total()
        finished = sum(len(own) == turns for own in self.turns.values())
        mistakes = [] if hidden else self.mistakes.discussions()
        if hidden:
            no_mistakes = (
                "Everyone has the same dice, so the mistakes stay hidden until the lesson has ended."
            )
        else:
            no_mistakes = "" if mistakes else "Nobody has made a mistake" + ("." if ended else " so far.")
        return ClassReport(
            lesson=plan.number,
            started=plan.started,
            turns=turns,
            headline=f"{finished} of {len(self.turns)} finished",
            summary=self._summary(played),
            progress={member: len(own) for member, own in self.turns.items()},
            # Before the first turn ends, the outline is drawn as for one.
            bars=[
                Bar(_label(band), self._in_band[at], band.chance * max(played, 1))
                for at, band in enumerate(self._plan.bands)
            ],
            by_score=self._ranking(self._scores, turns if ended else 0, decimals=1),
            by_cost=self._ranking(self._costs, turns if ended else 0, decimals=2),
            mistakes=mistakes,
            no_mistakes=no_mistakes,
            downloadable=bool(played) and not hidden,
        )

    def _summary(self, played: int) -> str:
        if not played:
            return "The scores appear here as turns end."
        score, cost = (fsum(totals.values()) / played for totals in (self._scores, self._costs))
        perfect = next(own[0].expected for own in self.turns.values() if own)
        return (
            f"In {counted(played, 'turn')} the class averages {score:,.1f}, "
            f"and perfect play {perfect:,.1f}. Choices cost {cost:,.2f} points a turn."
        )

    def _ranking(self, totals: Mapping[int, float], whole: int, *, decimals: int) -> list[Rank]:
        """By the mean for a turn, lowest first. Those with fewer turns than `whole` come after the others."""
        keys = {
            member: (len(self.turns[member]) < whole, round(total / len(self.turns[member]), 9))
            for member, total in sorted(totals.items())
        }
        ordered = sorted(keys.values())
        return [
            Rank(ordered.index(key) + 1, member, f"{key[1]:,.{decimals}f}")
            for member, key in sorted(keys.items(), key=lambda item: item[1])
        ]


def _label(band: Band) -> str:
    if band.low == band.high:
        return str(band.low)
    if band.high == 10 * band.low - 1:
        return counted(len(str(band.low)), "digit")
    return f"{band.low}\N{EN DASH}{band.high}"
