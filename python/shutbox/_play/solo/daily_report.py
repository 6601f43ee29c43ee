"""What the page shows of the game of the day: its scoreboard, the result to share, and the calendar."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec import Struct

from shutbox._base.language import N_, _, long_date, ngettext
from shutbox._play import words
from shutbox._play.scoreboard import Scoreboard, figure, score_now
from shutbox._play.solo.daily import Daily, par
from shutbox._play.solo.daily_results import TURNS, Result, result_for, streak_on

ABOUT = N_(
    "The game of the day is five turns on the classic box, with the same dice for everyone and no hints. "
    "Try for a low score and for perfect choices. You can play it once."
)
#: The marks of a turn differ in shape, and need no emoji font.
_PERFECT, _CLOSE, _COSTLY = "★", "○", "✕"
_COSTLY_POINTS = 2
_EARLIER_WEEKS = 4


class CalendarDay(Struct):
    day: date
    score: int | None
    mark: str
    text: str
    """The date and the result, for screen readers."""


class DailyReport(Struct):
    playing: bool
    lines: list[str]
    calendar: list[CalendarDay]
    """From a Monday up to today. It is empty until one of those days has a result."""
    marks: str
    """What the marks mean."""
    share: str = ""
    """The result as text, to which the page adds its link."""
    offer: str = ""
    """The label of the button that plays, if there is anything to play."""


def daily_scoreboard(daily: Daily) -> Scoreboard:
    assert daily.match
    assert daily.day
    match = daily.match
    cards = [
        score_now(match),
        figure(_("Total"), match.points[0]),
        # Translators: on a narrow card. It is the points that the player's choices have cost.
        figure(_("Points lost"), sum(daily.costs), 1),
    ]
    title = _("Daily, turn {turn} of {turns}", turn=match.round_number, turns=TURNS)
    return Scoreboard(title, long_date(daily.day), cards)


def daily_report(daily: Daily, today: date) -> DailyReport:
    marks = _(
        "{perfect} means perfect choices, {close} under {points} points lost in a turn, and {costly} more.",
        perfect=_PERFECT,
        close=_CLOSE,
        costly=_COSTLY,
        points=_COSTLY_POINTS,
    )
    report = DailyReport(daily.showing, [long_date(today), _(ABOUT)], _calendar(daily.results, today), marks)
    if daily.day and daily.is_under_way:
        report.lines[0] = long_date(daily.day)
        report.offer = (
            # Translators: a button, to continue a game that was begun.
            _("Go on") if daily.day >= today else _("Finish the game of {date}", date=long_date(daily.day))
        )
    elif result := result_for(daily.results, today):
        _add_result(report, result, _("There is a new game tomorrow."))
    else:
        report.offer = _("Play today's game")
        if daily.showing and (result := daily.result):  # It ended after midnight.
            _add_result(report, result, _("That was the game of {date}.", date=long_date(result.day)))
    if daily.results:
        streak = streak_on(daily.results, today)
        report.lines.append(
            ngettext(
                "Streak: {count} day. Longest: {longest}.",
                "Streak: {count} days. Longest: {longest}.",
                streak,
                longest=daily.longest_streak,
            )
        )
    return report


def _outcome(result: Result) -> str:
    score, cost = result.score, sum(result.costs)
    if not cost:
        return _("Score {score}, with no points lost to choices.", score=score)
    return _("Score {score}, with {points} points lost to choices.", score=score, points=words.points(cost))


def _add_result(report: DailyReport, result: Result, when: str) -> None:
    """The text to share reveals no roll, move or single turn's score."""
    on_par = _("Par is {par}: that is what perfect play scores on these dice.", par=par(result.day))
    report.lines = [_outcome(result), on_par, when]
    shared = [
        _("Shut the Box, {date}", date=long_date(result.day)),
        # Translators: as in golf. It is what perfect play scores on the same dice.
        f"{_outcome(result)} " + _("Par: {par}.", par=par(result.day)),
        "".join(map(_mark, result.costs)),
        ngettext("Streak: {count} day", "Streak: {count} days", result.streak),
    ]
    report.share = "\n".join(shared)


def _mark(cost: float) -> str:
    return _PERFECT if not cost else _CLOSE if cost < _COSTLY_POINTS else _COSTLY


def _calendar(results: Sequence[Result], today: date) -> list[CalendarDay]:
    """It starts in the first week that has a result. A day has the mark of its average turn."""
    monday = today - timedelta(days=today.weekday(), weeks=_EARLIER_WEEKS)
    played = {one.day: one for one in results if monday <= one.day <= today}
    if not played:
        return []
    day, calendar = min(played) - timedelta(min(played).weekday()), []
    while day <= today:
        if result := played.get(day):
            text = f"{long_date(day)}. {_outcome(result)}"
            calendar.append(CalendarDay(day, result.score, _mark(sum(result.costs) / TURNS), text))
        else:
            calendar.append(CalendarDay(day, None, "", long_date(day)))
        day += timedelta(1)
    return calendar
