"""A class: a teacher, who is its host for good, and pupils who play one lesson after another."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import assert_never

from shutbox._base.words import counted
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, options
from shutbox._play.tables import history, limits
from shutbox._play.tables.history import History, LessonRecord
from shutbox._play.tables.lesson import Lesson
from shutbox._play.tables.messages import (
    AddComputer,
    Answer,
    DeleteLesson,
    Download,
    EndLesson,
    HostAction,
    KindCommand,
    KindQuestion,
    Move,
    OpenLesson,
    PrintMistakes,
    ShowLastMatch,
    ShowLessons,
    Stage,
)
from shutbox._play.tables.report import ClassReport
from shutbox._play.tables.roster import Member
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._play.tables.table import Head, Table
from shutbox._play.view import MatchView


class ClassTable(Table):
    kind = "class"
    seats = limits.PUPILS
    host_plays = False
    hosts_way_back = "use your teacher's key"
    idle_days = limits.CLASS_IDLE_DAYS

    def __init__(self, head: Head, parts: Mapping[str, str]) -> None:
        super().__init__(head, parts)
        self._lesson = Lesson.from_parts(self.setup.terms.rules, parts)
        self._history = History(parts)

    # Members

    def may_leave(self, member: Member) -> bool:
        """Not once the teacher has results of theirs to keep."""
        return self._is_new and super().may_leave(member)

    @property
    def _is_new(self) -> bool:
        return self._lesson is None and not self._history.summaries

    @property
    def _seats_newcomers(self) -> bool:
        return self.stage != "playing"

    def _possible_actions(self, member: Member) -> dict[HostAction, object]:
        is_other = member.id != self.roster.host
        return {
            "seat": is_other and not member.seated and self.has_free_seat,
            "rename": is_other,
            "unseat": member.seated and self._is_new,
            "remove": is_other,
        }

    def _seat(self, member: Member) -> None:
        super()._seat(member)
        if self._lesson is not None and not self._lesson.is_over:
            self._lesson.admit(member.id, self._first_step)

    def _remove(self, member: Member) -> None:
        super()._remove(member)
        if self._lesson is not None:
            self._lesson.dismiss(member.id)
            if not self._lesson.games:
                self._lesson = None

    def _kind_command(self, command: KindCommand) -> None:
        match command:
            case EndLesson():
                if self._lesson is None:
                    raise RefusedError("No lesson is being played.")
                self._lesson.end()
            case DeleteLesson(number):
                if self._lesson is not None and self._lesson.plan.number == number:
                    self._lesson = None
                else:
                    self._history.delete(number)
            case AddComputer():
                raise RefusedError("A class has no computer players.")
            case _:
                assert_never(command)

    # The game

    @property
    def stage(self) -> Stage:
        return "lobby" if self._lesson is None else "over" if self._lesson.is_over else "playing"

    def why_not_start(self) -> str:
        if self.earlier_games() >= limits.LESSONS:
            return f"A class keeps {limits.LESSONS} lessons. Delete one under Lessons."
        return "" if self.roster.seated else "Waiting for the first pupil to join."

    def game_of(self, member: int) -> SharedMatch | None:
        return None if self._lesson is None else self._lesson.games.get(member)

    def is_settled(self) -> bool:
        return self._lesson is None or self._lesson.is_settled()

    def settle(self, news: News) -> None:
        if self._lesson is not None:
            self._lesson.settle()

    def _start(self, news: News, time: float) -> None:
        self._lesson = Lesson.begin(self.setup, self._history.next_number, time)
        for member in self.roster.seated:
            self._lesson.admit(member.id, self._first_step)

    def _move(self, member: Member, game: SharedMatch, move: Move, news: News) -> None:
        assert self._lesson is not None
        self._lesson.move(member.id, move, news)

    def _put_away(self) -> None:
        for record in self._present_record():
            record.plan.ended = True
            self._history.add(record)
        self._lesson = None

    def _present_record(self) -> list[LessonRecord]:
        """That of the lesson on the screens, if anyone has finished a turn in it."""
        record = self._lesson and LessonRecord.of(self._lesson)
        return [record] if record and record.turns else []

    # What members see

    @property
    def name(self) -> str:
        return self.setup.title or f"{self.host.name}'s class"

    def about(self) -> Sequence[str]:
        return _about(self.setup)

    def controls(self) -> Sequence[Control]:
        return _controls(self.setup, self._lesson is None)

    def earlier_games(self) -> int:
        lesson = self._lesson
        has_ended = lesson is not None and lesson.is_over and any(lesson.results.turns.values())
        return len(self._history.summaries) + has_ended

    def waiting_for_seats(self) -> list[Member]:
        return [one for one in self.roster.members if not one.seated]

    def report(self) -> ClassReport | None:
        return self._lesson.report() if self._lesson else None

    def plays_alone(self, member: int) -> bool:
        return self._lesson is not None and not self._lesson.is_over and member in self._lesson.games

    def boards(self) -> Callable[[Member, SharedMatch], MatchView | None]:
        return self._board

    def _board(self, member: Member, game: SharedMatch) -> MatchView | None:
        has_ended = self.stage == "over"
        if has_ended and not game.match.is_over:
            return None
        view = game.view(game.viewer(member.id))
        view.scoreboard.cards[0].name = member.name  # On a shared tablet, "You" would not say who.
        view.next_label = "Next turn"
        if game.match.is_over:
            view.next = None
            view.message += ["The results are below." if has_ended else "The class is still playing."]
        return view

    def answer(self, member: Member, question: KindQuestion, archive: Mapping[str, str]) -> Answer:
        if isinstance(question, ShowLastMatch):
            raise RefusedError("A class has lessons, and no matches.")
        self.check_host(member)
        names = {one.id: one.name for one in self.roster.seated}
        if isinstance(question, ShowLessons):
            present = [record.summary() for record in self._present_record()]
            return Answer(lessons=history.overview([*self._history.summaries, *present], names))
        records = self._records(question.lesson, archive)
        match question:
            case Download():
                return Answer(csv=history.results_csv(records, names, question.utc_offset))
            case OpenLesson():
                return Answer(report=records[0].results(names).report())
            case PrintMistakes():
                return Answer(worksheet=records[0].results(names).mistakes.worksheet())
            case _:
                assert_never(question)

    def _records(self, number: int | None, archive: Mapping[str, str]) -> list[LessonRecord]:
        """One lesson's, or all. The lesson being played is left out while it would give rolls away."""
        present = [one for one in self._present_record() if number in (None, one.plan.number)]
        is_hidden = any(one.plan.hides_rolls for one in present)
        records = history.read_records(archive) + ([] if is_hidden else present)
        if not records and is_hidden:
            raise RefusedError("These results show the dice, so they wait until the lesson has ended.")
        if not records:
            raise RefusedError("There are no such results.")
        return records

    # The stored form

    def parts(self) -> dict[str, str]:
        return super().parts() | self._history.parts() | (self._lesson.parts() if self._lesson else {})

    def archived_parts(self, member: Member, question: KindQuestion) -> list[str]:
        self.check_host(member)
        if isinstance(question, ShowLastMatch | ShowLessons):
            return []
        numbers = (one.number for one in self._history.summaries)
        return [history.part_name(number) for number in numbers if question.lesson in (None, number)]

    def take_archive_changes(self) -> dict[str, str | None]:
        changes, self._history.unsaved = self._history.unsaved, {}
        return changes


# These two go out with every move, so they are cached.
@lru_cache(maxsize=512)
def _about(setup: Setup) -> tuple[str, ...]:
    dice = "all on the same dice" if setup.same_dice else "on their own dice"
    return setup.about([f"Each pupil plays {counted(setup.turns, 'turn')}, {dice}."])


@lru_cache(maxsize=512)
def _controls(setup: Setup, in_lobby: bool) -> tuple[Control, ...]:
    title = Control("title", "The class's title", "text", setup.title)
    if not in_lobby:
        return *setup.switches("hints", "locked"), title
    turns = options({number: str(number) for number in range(1, limits.MOST_TURNS + 1)})
    return (
        Control("turns", "Turns", "menu", setup.turns, turns),
        *setup.switches("same_dice", "hints", "locked"),
        title,
        setup.rules_fold(),
    )
