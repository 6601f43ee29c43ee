"""The game of the day: five turns on dice that depend on the date alone."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from shutbox._analysis.review import review
from shutbox._base.saving import converted
from shutbox._base.words import counted
from shutbox._games.match import Match, has_begun, match_from_dict, match_to_dict
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.scoreboard import Scoreboard, figure, score_now
from shutbox._play.solo.names import seat_name
from shutbox._play.terms import Terms

TURNS = 5
_TERMS = Terms(rounds=TURNS)
_DAY = timedelta(days=1)
#: In the result to share, a turn whose choices cost this many points or more gets a red square.
_COSTLY = 2
ABOUT = (
    f"The game of the day is {TURNS} turns on the classic box, with the same dice for everyone and no hints. "
    "You are judged by the points that your choices lose, as well as by your score. It counts once."
)

_MOST_DAYS = 10**6
_Days = Annotated[int, Meta(ge=0, le=_MOST_DAYS)]
_Cost = Annotated[float, Meta(ge=0, le=1000)]


class Result(Struct):
    day: date
    score: Annotated[int, Meta(ge=0, le=1000)]
    costs: Annotated[tuple[_Cost, ...], Meta(min_length=TURNS, max_length=TURNS)]


class _Saved(Struct):
    day: date | None
    match: dict[str, Any] | None
    costs: tuple[_Cost, ...]
    showing: bool
    result: Result | None
    streak: _Days
    longest_streak: _Days


class DailyReport(Struct):
    playing: bool
    lines: list[str]
    share: str = ""
    offer: str = ""
    """The label of the button that plays, if there is anything to play."""


@dataclass
class Daily:
    """A player's daily games: the latest one, the latest result, and the streak."""

    day: date | None = None
    """The date of `match`, which is the daily game that was last opened."""
    match: Match | None = None
    costs: tuple[float, ...] = ()
    """What the choices cost in each of its finished turns."""
    showing: bool = False
    """Whether it is on the board, in place of the player's own game."""
    result: Result | None = None
    """The result of the game last finished. `streak` counts the days in a row up to it."""
    streak: int = 0
    longest_streak: int = 0

    def show(self, today: date) -> None:
        """Put today's game on the board, unless an earlier day's must be finished first."""
        if not self._is_under_way and not self._has_played(today):
            self.day, self.match, self.costs = today, _start(today), ()
        self.showing = self.match is not None

    def catch_up(self, today: date) -> None:
        """If the game on the board is an earlier day's, and has had no roll, put today's in its place."""
        is_unrolled = self.match and not self.match.is_over and not self._is_under_way
        if self.showing and is_unrolled and self.day and self.day < today and _is_today_somewhere(today):
            self.show(today)

    def count_turn(self) -> None:
        """Record the turn that has just ended and, after the last, the result and the streak."""
        assert self.match
        assert self.day
        self.costs += (review(self.match.game).cost,)
        if self.match.is_over:
            self.streak = self.streak + 1 if self.result and self.day - self.result.day == _DAY else 1
            self.longest_streak = max(self.longest_streak, self.streak)
            self.result = Result(self.day, self.match.points[0], self.costs)

    def merged(self, imported: Self) -> Self:
        """With another save's daily games, so that no day is played twice and no streak gets shorter."""
        merged = imported if imported._progress > self._progress else replace(self, showing=False)
        streaks = [(one.result, one.streak) for one in (self, imported) if one.result]
        if not streaks:
            return merged
        result, streak = max(streaks, key=lambda one: one[0].day)
        for other, days in streaks:
            if (gap := (result.day - other.day).days) <= streak:  # The two streaks meet, and so are one.
                streak = min(max(streak, gap + days), _MOST_DAYS)
        longest = max(self.longest_streak, imported.longest_streak, streak)
        return replace(merged, result=result, streak=streak, longest_streak=longest)

    def scoreboard(self) -> Scoreboard:
        assert self.match
        assert self.day
        match = self.match
        cards = [
            score_now(match),
            figure("Total", match.points[0]),
            figure("Lost to choices", sum(self.costs), 1),
        ]
        day = f"{self.day.day} {self.day:%B}"
        return Scoreboard(f"Game of the day, turn {match.round_number} of {TURNS}", day, cards)

    def report(self, today: date) -> DailyReport:
        streak = self.streak if self.result and today - self.result.day <= _DAY else 0
        streaks = (
            [f"Streak: {counted(streak, 'day')}. Longest: {self.longest_streak}."] if self.result else []
        )
        if self.day and self._is_under_way:
            offer = "Go on" if self.day >= today else f"Finish the game of {_in_words(self.day)}"
            return DailyReport(self.showing, [_in_words(self.day), ABOUT, *streaks], offer=offer)
        if self.result and self._has_played(today):
            lines = [outcome(self.result), *streaks, "There is a new game tomorrow."]
            return DailyReport(self.showing, lines, share=self._share(self.result))
        offer = "Play today's game"
        if self.result and self.showing and self.match and self.match.is_over:  # It ended after midnight.
            lines = [outcome(self.result), f"That was the game of {_in_words(self.result.day)}.", *streaks]
            return DailyReport(self.showing, lines, self._share(self.result), offer)
        return DailyReport(self.showing, [_in_words(today), ABOUT, *streaks], offer=offer)

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "match": self.match and match_to_dict(self.match)}

    @classmethod
    def from_dict(cls, data: object) -> Self:
        saved = converted(data, _Saved)
        match = None
        if saved.day and saved.match:
            fresh = _start(saved.day)
            if [one.get("player") for one in _contestants(saved.match)] != ["person"]:
                raise RefusedError("it is for one person")
            match = match_from_dict(saved.match)
            if (Terms.of(match), match.seed) != (_TERMS, fresh.seed):
                raise RefusedError(f"it is not the game of {saved.day}")
        turns = match.round_number - (not match.game.is_over) if match else 0
        if len(saved.costs) != turns or (not match and (saved.showing or saved.day)):
            raise RefusedError("its parts do not agree")
        if match and match.is_over and (not saved.result or saved.result.day != saved.day):
            raise RefusedError("it is over, but has no result")
        return cls(**{**msgspec.structs.asdict(saved), "match": match})

    @property
    def _is_under_way(self) -> bool:
        return self.match is not None and has_begun(self.match) and not self.match.is_over

    @property
    def _progress(self) -> tuple[date, int, bool]:
        """Greater for a later day's game, and for one that is further on."""
        return self.day or date.min, len(self.costs), self._is_under_way

    def _has_played(self, today: date) -> bool:
        return self.result is not None and self.result.day >= today

    def _share(self, result: Result) -> str:
        """The result as text to paste. It reveals no roll, move or single turn's score."""
        squares = "".join("🟩" if not cost else "🟨" if cost < _COSTLY else "🟥" for cost in result.costs)
        lines = [f"Shut the Box, {_in_words(result.day)}", outcome(result), squares]
        return "\n".join([*lines, f"Streak: {counted(self.streak, 'day')}"])


def outcome(result: Result) -> str:
    cost = sum(result.costs)
    return f"Score {result.score}, with {words.points(cost) if cost else 'no'} points lost to choices."


def _start(day: date) -> Match:
    digest = hashlib.sha256(f"shutbox {day.isoformat()}".encode()).digest()
    return _TERMS.start([seat_name(0)], seed=int.from_bytes(digest[:8]))


def _contestants(match: dict[str, Any]) -> list[dict[str, Any]]:
    return converted(match.get("contestants"), list[dict[str, Any]])


def checked_date(today: date) -> date:
    """The date that a browser gives. Refuses one that cannot be right."""
    if not _is_today_somewhere(today):
        raise RefusedError(
            f"this device says it is {_in_words(today)}, and the server does not: check the clock"
        )
    return today


def _is_today_somewhere(day: date) -> bool:
    """Every time zone is within a day of UTC."""
    return abs(day - utc_today()) <= _DAY


def utc_today() -> date:
    return datetime.now(UTC).date()


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
