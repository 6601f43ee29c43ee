"""A class's earlier lessons. Only their summaries stay in memory; the rest is read when it is asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, Self

import msgspec
from msgspec import Struct

from shutbox._base.csv import Cell, to_csv
from shutbox._base.language import ENGLISH, _, number, worded_in
from shutbox._play.tables.lesson import Lesson
from shutbox._play.tables.messages import LessonRow, LessonsOverview, PlayedTurn
from shutbox._play.tables.report import LessonPlan, LessonResults, lesson_in_brief
from shutbox._play.tables.setup import rules_in_brief
from shutbox._play.tables.turn_result import Tally, Turns
from shutbox._rules.saved import rules_from_dict, rules_to_dict

ARCHIVE = "archive "
"""The start of the names of the parts that the store loads only on request."""

_SUMMARIES = "lessons"
_COLUMNS = (
    *("Lesson", "Date", "Rules", "Name", "Turn"),
    *("Score", "Expected", "Luck", "Points lost", "Choices", "Mistakes", "Hinted", "Game"),
)


class LessonSummary(Struct):
    number: int
    started: float
    rules: dict[str, Any]
    turns: int
    same_dice: bool
    tallies: dict[int, Tally]
    """Of each pupil who finished a turn, by member id."""


class LessonRecord(Struct):
    """All the results of a lesson. Like a summary, it holds no names: those are in the roster."""

    plan: LessonPlan
    rules: dict[str, Any]
    turns: Turns

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        return cls(lesson.plan, rules_to_dict(lesson.rules), lesson.turns)

    def summary(self) -> LessonSummary:
        plan = self.plan
        tallies = {member: Tally.of(own) for member, own in self.turns.items() if own}
        return LessonSummary(
            plan.number, plan.started, self.rules, plan.turns, plan.seed is not None, tallies
        )

    def results(self, pupils: Collection[int]) -> LessonResults:
        turns = {member: own for member, own in self.turns.items() if member in pupils}
        return LessonResults(rules_from_dict(self.rules), self.plan, turns)

    def played_turns(self, pupils: Iterable[int]) -> list[PlayedTurn]:
        return [
            PlayedTurn(member, count, turn.score)
            for member in pupils
            for count, turn in enumerate(self.turns.get(member, ()), 1)
        ]


class History:
    def __init__(self, parts: Mapping[str, str]) -> None:
        self._json = parts.get(_SUMMARIES, "[]")
        self.summaries = {
            one.number: one for one in msgspec.json.decode(self._json, type=list[LessonSummary])
        }
        self.unsaved: dict[str, str | None] = {}
        """The archive's parts that the store has yet to write or, where `None`, to delete."""

    @property
    def next_number(self) -> int:
        return max(self.summaries, default=0) + 1

    def put(self, record: LessonRecord) -> None:
        self.unsaved[part_name(record.plan.number)] = msgspec.json.encode(record).decode()
        self.summaries[record.plan.number] = record.summary()
        self._json = ""

    def delete(self, number: int) -> None:
        self.unsaved[part_name(number)] = None
        del self.summaries[number]
        self._json = ""

    def edit(self, change: Callable[[Turns], None], archive: Mapping[str, str]) -> None:
        """Change who has which results, in these lessons."""
        for name, stored in archive.items():
            if part := self.unsaved.get(name, stored):
                record = read_record(part)
                before = {member: list(own) for member, own in record.turns.items()}
                change(record.turns)
                if record.turns != before:
                    self.put(record)

    def parts(self) -> dict[str, str]:
        self._json = self._json or msgspec.json.encode(list(self.summaries.values())).decode()
        return {_SUMMARIES: self._json}


def part_name(number: int) -> str:
    return f"{ARCHIVE}{number}"


def read_record(part: str) -> LessonRecord:
    return msgspec.json.decode(part, type=LessonRecord)


def overview(
    summaries: Iterable[LessonSummary], names: Mapping[int, str], *, hide_names: bool
) -> LessonsOverview:
    """The lessons, and how the points that each pupil loses to choices move from one to the next."""
    pupils = [] if hide_names else sorted(names, key=lambda member: names[member].casefold())
    rows = []
    for lesson in sorted(summaries, key=lambda one: one.number):
        played = [tally for member, tally in lesson.tallies.items() if member in names]
        tallies = [Tally.total(played), *(lesson.tallies.get(member, Tally()) for member in pupils)]
        about = lesson_in_brief(rules_from_dict(lesson.rules), lesson.turns, same_dice=lesson.same_dice)
        cells = ["" if one.mean_cost is None else number(one.mean_cost, 2) for one in tallies]
        rows.append(LessonRow(lesson.number, lesson.started, about, len(played), cells))
    return LessonsOverview([_("The class"), *(names[member] for member in pupils)], rows)


def results_csv(records: Iterable[LessonRecord], names: Mapping[int, str], utc_offset: int) -> str:
    """A row for each finished turn. `utc_offset` is the minutes by which the teacher's clock is ahead."""
    with worded_in(ENGLISH):  # Programs read it too.
        rows = [row for record in records for row in _rows(record, names, utc_offset)]
    return to_csv(_COLUMNS, rows)


def _rows(record: LessonRecord, names: Mapping[int, str], utc_offset: int) -> Iterator[tuple[Cell, ...]]:
    day = (datetime.fromtimestamp(record.plan.started, UTC) + timedelta(minutes=utc_offset)).date()
    lesson = (record.plan.number, day, rules_in_brief(rules_from_dict(record.rules)))
    for member, name in names.items():
        for count, turn in enumerate(record.turns.get(member, ()), 1):
            # Adding 0 turns a negative zero into a plain one.
            figures = (round(figure, 2) + 0 for figure in (turn.expected, turn.luck, turn.cost))
            choices = turn.choices, len(turn.mistakes), turn.hinted
            yield *lesson, name, count, turn.score, *figures, *choices, turn.game
