"""A class's earlier lessons. Only their summaries stay in memory; the rest is read when it is asked for."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Any, Self

import msgspec
from msgspec import Struct

from shutbox._base.csv import Cell, to_csv
from shutbox._base.words import counted
from shutbox._play.tables.lesson import Lesson
from shutbox._play.tables.messages import LessonRow, LessonsOverview
from shutbox._play.tables.report import LessonPlan, LessonResults
from shutbox._play.tables.setup import rules_in_brief
from shutbox._play.tables.turn_result import TurnResult
from shutbox._rules.saved import rules_from_dict, rules_to_dict

ARCHIVE = "archive "
"""The start of the names of the parts that the store loads only on request."""

_SUMMARIES = "lessons"
_COLUMNS = ("Name", "Turn", "Score", "Expected", "Luck", "Points lost", "Choices", "Mistakes", "Game")
_LESSON_COLUMNS = ("Lesson", "Date", "Rules")


class LessonSummary(Struct):
    number: int
    started: float
    about: str
    costs: dict[int, float]
    """The points that each pupil lost to choices in an average turn, by member id."""


class LessonRecord(Struct):
    """All the results of a lesson. Like a summary, it holds no names: those are in the roster."""

    plan: LessonPlan
    rules: dict[str, Any]
    turns: dict[int, list[TurnResult]]

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        played = {member: own for member, own in lesson.results.turns.items() if own}
        return cls(lesson.plan, rules_to_dict(lesson.rules), played)

    def summary(self) -> LessonSummary:
        plan, dice = self.plan, "" if self.plan.seed is None else " on the same dice"
        about = f"{rules_in_brief(rules_from_dict(self.rules))}; {counted(plan.turns, 'turn')}{dice}"
        costs = {member: fmean(turn.cost for turn in own) for member, own in self.turns.items()}
        return LessonSummary(plan.number, plan.started, about, costs)

    def results(self, names: Mapping[int, str]) -> LessonResults:
        """Those of the pupils who are still in the class."""
        turns = {member: own for member, own in self.turns.items() if member in names}
        return LessonResults(rules_from_dict(self.rules), self.plan, turns)


class History:
    def __init__(self, parts: Mapping[str, str]) -> None:
        self._json = parts.get(_SUMMARIES, "[]")
        self.summaries = msgspec.json.decode(self._json, type=list[LessonSummary])
        self.unsaved: dict[str, str | None] = {}
        """The archive's parts that the store has yet to write or, where `None`, to delete."""

    @property
    def next_number(self) -> int:
        return self.summaries[-1].number + 1 if self.summaries else 1

    def add(self, record: LessonRecord) -> None:
        self.unsaved[part_name(record.plan.number)] = msgspec.json.encode(record).decode()
        self._set([*self.summaries, record.summary()])

    def delete(self, number: int) -> None:
        self.unsaved[part_name(number)] = None
        self._set([one for one in self.summaries if one.number != number])

    def parts(self) -> dict[str, str]:
        return {_SUMMARIES: self._json}

    def _set(self, summaries: list[LessonSummary]) -> None:
        self.summaries, self._json = summaries, msgspec.json.encode(summaries).decode()


def part_name(number: int) -> str:
    return f"{ARCHIVE}{number}"


def read_records(archive: Mapping[str, str]) -> list[LessonRecord]:
    records = (msgspec.json.decode(part, type=LessonRecord) for part in archive.values())
    return sorted(records, key=lambda record: record.plan.number)


def overview(summaries: Iterable[LessonSummary], names: Mapping[int, str]) -> LessonsOverview:
    """The lessons, and how the points that each pupil loses to choices move from one to the next."""
    pupils = sorted(names, key=lambda member: names[member].casefold())
    rows = []
    for lesson in summaries:
        costs = [lesson.costs.get(member) for member in pupils]
        known = [cost for cost in costs if cost is not None]
        about = f"{lesson.about}; {counted(len(known), 'pupil')}"
        cells = ["" if cost is None else f"{cost:,.2f}" for cost in [fmean(known) if known else None, *costs]]
        rows.append(LessonRow(lesson.number, lesson.started, about, cells))
    return LessonsOverview(["The class", *(names[member] for member in pupils)], rows)


def results_csv(records: Iterable[LessonRecord], names: Mapping[int, str], utc_offset: int) -> str:
    """A row for each finished turn. `utc_offset` is the minutes by which the teacher's clock is ahead."""
    rows = (row for record in records for row in _rows(record, names, utc_offset))
    return to_csv((*_COLUMNS, *_LESSON_COLUMNS), rows)


def _rows(record: LessonRecord, names: Mapping[int, str], utc_offset: int) -> Iterator[tuple[Cell, ...]]:
    day = (datetime.fromtimestamp(record.plan.started, UTC) + timedelta(minutes=utc_offset)).date()
    lesson = (record.plan.number, day, rules_in_brief(rules_from_dict(record.rules)))
    for member, name in names.items():
        for number, turn in enumerate(record.turns.get(member, ()), 1):
            # Adding 0 turns a negative zero into a plain one.
            figures = (round(figure, 2) + 0 for figure in (turn.expected, turn.luck, turn.cost))
            yield name, number, turn.score, *figures, turn.choices, len(turn.mistakes), turn.game, *lesson
