"""The game of the day: five turns on dice that depend on the date alone."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from shutbox._base.language import _, long_date
from shutbox._base.saving import Document, converted
from shutbox._games.match import Contestant, Match, has_begun, match_from_dict, match_to_dict
from shutbox._play.errors import RefusedError
from shutbox._play.solo.daily_results import MOST_RESULTS, TURNS, Cost, Days, Result, joined, result_for
from shutbox._play.solo.names import seat_name
from shutbox._play.terms import EditableTerms

_TERMS = EditableTerms(rounds=TURNS)
#: Every time zone is within this of UTC.
_DAY = timedelta(days=1)


class _Saved(Struct):
    day: date | None
    match: Document | None
    costs: tuple[Cost, ...]
    showing: bool
    results: Annotated[tuple[Result, ...], Meta(max_length=MOST_RESULTS)]
    longest_streak: Days


@dataclass
class Daily:
    """A player's daily games: the latest one, and the results of the last weeks."""

    day: date | None = None
    """The date of `match`, which is the daily game that was last opened."""
    match: Match | None = None
    costs: tuple[float, ...] = ()
    """What the choices cost in each of its finished turns."""
    showing: bool = False
    """Whether it is on the board, in place of the player's own game."""
    results: tuple[Result, ...] = ()
    """In order of date."""
    longest_streak: int = 0

    @property
    def is_under_way(self) -> bool:
        return self.match is not None and has_begun(self.match) and not self.match.is_over

    @property
    def result(self) -> Result | None:
        """That of `match`, once it is over."""
        return next((one for one in self.results if one.day == self.day), None)

    def show(self, today: date) -> None:
        """Put today's game on the board, unless an earlier day's must be finished first."""
        if not self.is_under_way and not result_for(self.results, today):
            self.day, self.match, self.costs = today, _start(today), ()
        self.showing = self.match is not None

    def catch_up(self, today: date) -> None:
        """Drop a game that a wrong clock began, or an earlier day's that has had no roll."""
        if not self.day or not self.match or not _is_today_somewhere(today):
            return
        if self.day - today > _DAY or (self.day < today and not has_begun(self.match)):
            self.day, self.match, self.costs = None, None, ()
            if self.showing:
                self.show(today)

    def count_turn(self, cost: float) -> None:
        """Record what the choices cost in the turn that has just ended and, after the last, the result."""
        assert self.match
        assert self.day
        self.costs += (cost,)
        if self.match.is_over:
            self._add([Result(self.day, self.match.points[0], self.costs)])

    def merged(self, imported: Self) -> Self:
        """With another save's daily games, so that no day is played twice and no streak gets shorter."""
        merged = replace(imported) if imported._progress > self._progress else replace(self, showing=False)
        merged.results, merged.longest_streak = (
            self.results,
            max(self.longest_streak, imported.longest_streak),
        )
        merged._add(imported.results)
        if merged.match and merged.result and not merged.match.is_over:  # The other save has finished it.
            merged.day, merged.match, merged.costs, merged.showing = None, None, (), False
        return merged

    def to_dict(self) -> Document:
        return {**vars(self), "match": self.match and match_to_dict(self.match)}

    @classmethod
    def from_dict(cls, data: object) -> Self:
        saved = converted(data, _Saved)
        match = None
        if saved.day and saved.match:
            contestants = converted(saved.match.get("contestants"), list[Document])
            if [one.get("player") for one in contestants] != ["person"]:
                raise RefusedError("it is for one person")
            match = match_from_dict(saved.match)
            if (EditableTerms.of(match), match.seed) != (_TERMS, _start(saved.day).seed):
                raise RefusedError(f"it is not the game of {saved.day}")
        turns = match.round_number - (not match.game.is_over) if match else 0
        if len(saved.costs) != turns or (not match and (saved.showing or saved.day)):
            raise RefusedError("its parts do not agree")
        daily = cls(**{**msgspec.structs.asdict(saved), "match": match})
        if match and match.is_over and not daily.result:
            raise RefusedError("it is over, but has no result")
        return daily

    def _add(self, results: Iterable[Result]) -> None:
        self.results = joined([*self.results, *results], self.day or utc_today())
        self.longest_streak = max([self.longest_streak, *(one.streak for one in self.results)])

    @property
    def _progress(self) -> tuple[date, int, bool]:
        """Greater for a later day's game, unless that day is yet to come, and for one that is further on."""
        day = self.day if self.day and self.day - utc_today() <= _DAY else date.min
        return day, len(self.costs), self.is_under_way


@lru_cache(maxsize=8)
def par(day: date) -> int:
    """What perfect play scores on the day's dice."""
    match = _start(day, "best")
    match.play_computers()
    while not match.is_over:
        match.next_round()
        match.play_computers()
    return match.points[0]


def checked_date(today: date) -> date:
    """The date that a browser gives. Refuses one that cannot be right."""
    if not _is_today_somewhere(today):
        raise RefusedError(
            _(
                "This device says that it is {date}, and the server does not. Check the clock.",
                date=long_date(today),
            )
        )
    return today


def utc_today() -> date:
    return datetime.now(UTC).date()


def _start(day: date, player: str | None = None) -> Match:
    digest = hashlib.sha256(f"shutbox {day.isoformat()}".encode()).digest()
    return _TERMS.start([Contestant(seat_name(0), player)], seed=int.from_bytes(digest[:8]))


def _is_today_somewhere(day: date) -> bool:
    return abs(day - utc_today()) <= _DAY
