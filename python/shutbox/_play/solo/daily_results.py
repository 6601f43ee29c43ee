"""The results of past games of the day, and the streaks that they make."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

TURNS = 5
#: Enough for the calendar.
MOST_RESULTS = 35
_MOST_DAYS = 10**6

Days = Annotated[int, Meta(ge=0, le=_MOST_DAYS)]
Cost = Annotated[float, Meta(ge=0, le=1000)]


class Result(Struct, frozen=True):
    day: date
    score: Annotated[int, Meta(ge=0, le=1000)]
    costs: Annotated[tuple[Cost, ...], Meta(min_length=TURNS, max_length=TURNS)]
    """What the choices cost in each turn."""
    streak: Days = 1
    """The days in a row that were played, up to this one. Each has its own, so a wrong date breaks none."""


def joined(results: Iterable[Result], near: date) -> tuple[Result, ...]:
    """One result for each day, the first given, in order of date. Streaks that meet become one.

    Past `MOST_RESULTS`, those furthest from the day `near` are dropped.
    """
    results, by_day = list(results), dict[date, Result]()
    for result in sorted(results, key=lambda one: one.day):
        streak = result.streak
        for other in (*by_day.values(), *results):
            if 0 <= (gap := (result.day - other.day).days) <= streak:
                streak = min(max(streak, gap + other.streak), _MOST_DAYS)
        by_day[result.day] = replace(by_day.get(result.day, result), streak=streak)
    kept = sorted(by_day, key=lambda day: abs(day - near))[:MOST_RESULTS]
    return tuple(by_day[day] for day in sorted(kept))


def result_for(results: Sequence[Result], day: date) -> Result | None:
    """The day's result or, if that was not kept, a later one whose streak shows that the day was played."""
    return next((one for one in results if 0 <= (one.day - day).days < max(one.streak, 1)), None)


def streak_on(results: Sequence[Result], today: date) -> int:
    """The streak that is still alive. In another time zone, it may already be tomorrow."""
    return max((one.streak for one in results if abs((today - one.day).days) <= 1), default=0)
