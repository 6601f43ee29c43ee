"""A class: a teacher, who is its host for good, and pupils who play one lesson after another."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from math import inf
from typing import assert_never

from shutbox._base.language import N_, _, cached_by_language, ngettext, pgettext
from shutbox._play.checks import LONGEST_NAME
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, options
from shutbox._play.tables import history, limits
from shutbox._play.tables.history import History, LessonRecord
from shutbox._play.tables.lesson import Lesson
from shutbox._play.tables.messages import (
    AddComputer,
    Answer,
    Delete,
    Download,
    EndLesson,
    Erase,
    HostAction,
    KindCommand,
    KindQuestion,
    Merge,
    Move,
    MoveTurn,
    OpenLesson,
    PrintMistakes,
    RemovedItem,
    RemoveLesson,
    ReopenLesson,
    Restore,
    ShowLastMatch,
    ShowLessons,
    ShowTurns,
    Stage,
    TableAction,
)
from shutbox._play.tables.removed import Removal, Removals
from shutbox._play.tables.report import ClassReport
from shutbox._play.tables.roster import Member
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._play.tables.table import Archive, Head, Keeping, Table
from shutbox._play.tables.turn_result import Turns
from shutbox._play.view import MatchView
from shutbox._rules.saved import rules_from_dict

_TOO_MANY_LESSONS = N_("A class keeps {most} lessons. Remove one under Lessons first.")
_NO_SUCH_RESULTS = N_("There are no such results.")


class ClassTable(Table):
    kind = "class"
    seats = limits.PUPILS
    hosts_name_taken = N_("That is the teacher's name. If you are the teacher, use your teacher's key.")

    def __init__(self, head: Head, parts: Mapping[str, str]) -> None:
        super().__init__(head, parts)
        self._removals = Removals(parts)
        self._lesson = Lesson.from_parts(self.setup.terms.rules, parts, self._removals.ids("pupil"))
        self._history = History(parts)

    # Members

    def may_leave(self, member: Member) -> bool:
        """Not once the teacher has results of theirs to keep."""
        return self._is_new and super().may_leave(member)

    def is_let_in(self, member: Member) -> bool:
        return member.seated or member.id == self.roster.host

    @property
    def _is_new(self) -> bool:
        return self._lesson is None and not self._history.summaries

    def _seats_newcomer(self, newcomer: Member) -> bool:
        """Any other new name may be a second try, a pupil who has misspelt theirs, or a stranger."""
        return self._is_new and not newcomer.shares_device

    def _possible_actions(self, member: Member) -> dict[HostAction, object]:
        is_other = member.id != self.roster.host
        return {
            "seat": is_other and not member.seated and self.has_free_seat,
            "rename": is_other,
            "merge": is_other,
            "remove": is_other,
        }

    def _seat(self, member: Member) -> None:
        super()._seat(member)
        if self._lesson is not None and not self._lesson.is_over:
            self._lesson.admit(member.id, self.first_step)

    def _dismiss(self, member: Member, time: float) -> None:
        if member.seated:
            self._removals.add("pupil", member.id, time, member)
        super()._dismiss(member, time)
        self._leave_out_removed_pupils()

    def _leave_out_removed_pupils(self) -> None:
        if self._lesson is not None:
            self._lesson.leave_out(self._removals.ids("pupil"))

    def _pupil(self, id: int) -> Member:
        member = self.roster.find(id)
        if member is None or not member.seated:
            raise RefusedError(_("That pupil is not in the class."))
        return member

    # The teacher's commands

    def _kind_command(self, command: KindCommand, time: float, archive: Archive) -> None:
        match command:
            case EndLesson():
                if self._lesson is None:
                    raise RefusedError(_("No lesson is being played."))
                self._lesson.set_ended(True)
            case ReopenLesson(number):
                self._reopen(number, archive)
            case Merge(member, into):
                self._merge(self._manageable("merge", member), self._pupil(into), archive)
            case MoveTurn():
                self._move_turn(command, archive)
            case RemoveLesson(number):
                self._remove_lesson(number, time)
            case Delete():
                self._removals.add("class", 0, time)
            case Restore(what, id):
                self._restore(self._removals.take(what, id))
            case Erase(what, id):
                self._erase(self._removals.take(what, id), archive)
            case AddComputer():
                raise RefusedError(_("A class has no computer players."))
            case _:
                assert_never(command)

    def _reopen(self, number: int, archive: Archive) -> None:
        """Go on with a lesson that has ended. Games are not archived, so an earlier one's are dealt again."""
        if self.stage == "playing":
            raise RefusedError(_("A lesson is being played. End it first."))
        if self._lesson is None or not self._is_present(number):
            (record,) = self._records(number, archive)
            self._put_away()
            self._history.delete(number)
            rules, plan = rules_from_dict(record.rules), record.plan
            terms = replace(self.setup.terms, rules=rules)
            self.setup = replace(self.setup, terms=terms, turns=plan.turns, same_dice=plan.seed is not None)
            self._lesson = Lesson(rules, plan, record.turns, self._removals.ids("pupil"))
        self.starts += 1
        self._lesson.set_ended(False)
        for member in self.roster.seated:
            self._seat(member)

    def _merge(self, member: Member, into: Member, archive: Archive) -> None:
        if member is into:
            raise RefusedError(_("Choose another pupil."))

        def hand_over(turns: Turns) -> None:
            if member.id in turns:
                turns[into.id] = turns.get(into.id, []) + turns.pop(member.id)

        self._edit(hand_over, archive)
        self.roster.merge(member, into)

    def _move_turn(self, move: MoveTurn, archive: Archive) -> None:
        owner, receiver = self._pupil(move.member), self._pupil(move.to)

        def hand_over(turns: Turns) -> None:
            if owner is receiver or not 1 <= move.turn <= len(turns.get(owner.id, ())):
                raise RefusedError(_("That turn cannot be moved there."))
            turns.setdefault(receiver.id, []).append(turns[owner.id].pop(move.turn - 1))

        if self._lesson is not None and self._is_present(move.lesson):
            self._lesson.edit(hand_over, self.first_step)
        elif archive:
            self._history.edit(hand_over, archive)
        else:
            raise RefusedError(_(_NO_SUCH_RESULTS))

    def _edit(self, change: Callable[[Turns], None], archive: Archive) -> None:
        self._history.edit(change, archive)
        if self._lesson is not None:
            self._lesson.edit(change, self.first_step)

    def _remove_lesson(self, number: int, time: float) -> None:
        if self._is_present(number):
            if self.stage == "playing":
                raise RefusedError(_("This lesson is being played. End it first."))
            self._put_away()
        if number not in self._kept_lessons():
            raise RefusedError(_(_NO_SUCH_RESULTS))
        self._removals.add("lesson", number, time)

    def _restore(self, removal: Removal) -> None:
        if removal.what == "lesson" and self.earlier_games() > limits.LESSONS:
            raise RefusedError(_(_TOO_MANY_LESSONS, most=limits.LESSONS))
        if pupil := removal.pupil:
            self._check_free_seat()
            # The pupil may have joined again meanwhile. The teacher can then merge the two.
            names = chain([pupil.name], (f"{pupil.name[: LONGEST_NAME - 4]} {n}" for n in count(2)))
            pupil.name = next(name for name in names if not self.roster.named(name))
            self.roster.put_back(pupil)
            self._seat(pupil)
            self._leave_out_removed_pupils()

    def _erase(self, removal: Removal, archive: Archive) -> None:
        def forget_pupil(turns: Turns) -> None:
            turns.pop(removal.id, None)

        match removal.what:
            case "pupil":
                self._edit(forget_pupil, archive)
            case "lesson":
                self._history.delete(removal.id)
            case "class":
                self.is_deleted = True

    def erase_due(self, time: float, archive: Archive) -> None:
        for removal in [one for one in self._removals if one.until <= time]:
            self._erase(self._removals.take(removal.what, removal.id), archive)

    # The game

    @property
    def stage(self) -> Stage:
        return "lobby" if self._lesson is None else "over" if self._lesson.is_over else "playing"

    def why_not_start(self) -> str:
        if self.earlier_games() >= limits.LESSONS:
            return _(_TOO_MANY_LESSONS, most=limits.LESSONS)
        return "" if self.roster.seated else _("Waiting for the first pupil to join.")

    def game_of(self, member: int) -> SharedMatch | None:
        return None if self._lesson is None else self._lesson.games.get(member)

    def note_hint(self, member: Member) -> None:
        assert self._lesson is not None
        self._lesson.game_to_change(member.id).note_hint()

    def is_settled(self) -> bool:
        return self._lesson is None or self._lesson.is_settled(self.setup.hide_names)

    def settle(self, news: News) -> None:
        if self._lesson is not None:
            self._lesson.settle(self.setup.hide_names)

    def _start(self, news: News, time: float) -> None:
        self._lesson = Lesson.begin(self.setup, self._history.next_number, time)
        for member in self.roster.seated:
            self._seat(member)

    def _move(self, member: Member, game: SharedMatch, move: Move, news: News) -> None:
        assert self._lesson is not None
        own_news = {member.id: news[member.id]} if member.id in news else {}
        self._lesson.game_to_change(member.id).move(member.id, move, own_news)

    def _put_away(self) -> None:
        for record in self._present_record():
            record.plan.ended = True
            self._history.put(record)
        self._lesson = None

    def _is_present(self, number: int) -> bool:
        return self._lesson is not None and self._lesson.plan.number == number

    @property
    def _has_present_results(self) -> bool:
        return self._lesson is not None and any(self._lesson.turns.values())

    def _present_record(self) -> list[LessonRecord]:
        """That of the lesson on the screens, if anyone has finished a turn in it."""
        return [LessonRecord.of(self._lesson)] if self._lesson and self._has_present_results else []

    def _kept_lessons(self) -> Collection[int]:
        """The numbers of the archived lessons that have not been removed."""
        return self._history.summaries.keys() - self._removals.ids("lesson")

    # What members see

    @property
    def name(self) -> str:
        return self.setup.title or _("{name}'s class", name=self.host.name)

    @property
    def is_removed(self) -> bool:
        return bool(self._removals.ids("class"))

    def removed(self) -> list[RemovedItem]:
        # A removed class gets no more visits, so a server that erases by age may take it sooner.
        latest = self.kept_until if self.kept_until and self.is_removed else inf
        return [
            RemovedItem(one.what, one.id, one.pupil.name if one.pupil else "", min(one.until, latest))
            for one in self._removals
        ]

    def about(self) -> Sequence[str]:
        return _about(self.setup)

    def controls(self) -> Sequence[Control]:
        return _controls(self.setup, self._lesson is None)

    def earlier_games(self) -> int:
        return len(self._kept_lessons()) + self._has_present_results

    def waiting(self) -> list[Member]:
        """Also those who are not connected, as a shared tablet is for one pupil at a time."""
        return [one for one in self.roster.members if not self.is_let_in(one)]

    def report(self, member: Member) -> ClassReport | None:
        reader = None if member.id == self.roster.host else member.id
        return self._lesson.report(self.setup.hide_names, reader) if self._lesson else None

    def plays_alone(self, member: int) -> bool:
        return self._lesson is not None and not self._lesson.is_over and member in self._lesson.turns

    def boards(self) -> Callable[[Member, SharedMatch], MatchView | None]:
        return self._board

    def _board(self, member: Member, game: SharedMatch) -> MatchView | None:
        has_ended = self.stage == "over"
        if has_ended and not game.match.is_over:
            return None
        view = game.view(game.viewer(member.id))
        view.scoreboard.cards[0].name = member.name  # On a shared tablet, "You" would not say who.
        view.next_label = _("Next turn")
        if game.match.is_over:
            view.next = None
            view.message += [_("The results are below.") if has_ended else _("You have finished.")]
        return view

    def answer(self, member: Member, question: KindQuestion, archive: Archive) -> Answer:
        if isinstance(question, ShowLastMatch):
            raise RefusedError(_("A class has lessons, and no matches."))
        names, hide_names = {one.id: one.name for one in self.roster.seated}, self.setup.hide_names
        if isinstance(question, ShowLessons):
            summaries = [self._history.summaries[number] for number in self._kept_lessons()]
            summaries += [record.summary() for record in self._present_record()]
            return Answer(lessons=history.overview(summaries, names, hide_names=hide_names))
        records = self._records(question.lesson, archive)
        if isinstance(question, ShowTurns):
            if hide_names:
                raise RefusedError(_("This shows each pupil's scores. Press Show names first."))
            return Answer(turns=records[0].played_turns(names))
        if not (records := [one for one in records if not one.plan.hides_rolls]):
            raise RefusedError(_("These results show the dice, so they wait until the lesson has ended."))
        match question:
            case Download():
                return Answer(csv=history.results_csv(records, names, question.utc_offset))
            case OpenLesson():
                return Answer(report=records[0].results(names).report(hide_names))
            case PrintMistakes():
                return Answer(worksheet=records[0].results(names).mistakes.worksheet())
            case _:
                assert_never(question)

    def _records(self, number: int | None, archive: Archive) -> list[LessonRecord]:
        """One lesson's, or all."""
        present = [one for one in self._present_record() if number in (None, one.plan.number)]
        if not (present or archive):
            raise RefusedError(_(_NO_SUCH_RESULTS))
        return sorted(
            [*map(history.read_record, archive.values()), *present], key=lambda one: one.plan.number
        )

    # The stored form

    def parts(self) -> dict[str, str]:
        lesson = self._lesson.parts() if self._lesson else {}
        return super().parts() | self._removals.parts() | self._history.parts() | lesson

    def keeping(self) -> Keeping:
        has_results = self._history.summaries or self._has_present_results
        next_erasure = min((one.until for one in self._removals), default=None)
        return Keeping(None if has_results else limits.EMPTY_CLASS_IDLE_DAYS, next_erasure)

    def archived_parts(self, action: TableAction | None) -> list[str]:
        match action:
            case None | Merge() | Erase(what="pupil"):
                return list(map(history.part_name, self._history.summaries))
            case Download() | OpenLesson() | PrintMistakes() | ShowTurns() | ReopenLesson() | MoveTurn():
                return [
                    history.part_name(one) for one in self._kept_lessons() if action.lesson in (None, one)
                ]
        return []

    def take_archive_changes(self) -> dict[str, str | None]:
        changes, self._history.unsaved = self._history.unsaved, {}
        return changes


# These two go out with every move, so they are cached.
@cached_by_language(512)
def _about(setup: Setup) -> tuple[str, ...]:
    turns = ngettext("Each pupil plays {count} turn.", "Each pupil plays {count} turns.", setup.turns)
    dice = _("Everyone gets the same dice.") if setup.same_dice else _("Everyone rolls their own dice.")
    return setup.about([turns, dice])


@cached_by_language(512)
def _controls(setup: Setup, in_lobby: bool) -> tuple[Control, ...]:
    title = Control("title", _("The class's title"), "text", setup.title)
    if not in_lobby:
        return *setup.switches("hints", "hide_names", "locked"), title
    turns = options({number: str(number) for number in range(1, limits.MOST_TURNS + 1)})
    return (
        Control("turns", pgettext("how many each pupil plays", "Turns"), "menu", setup.turns, turns),
        *setup.switches("same_dice", "hints", "hide_names", "locked"),
        title,
        setup.rules_fold(),
    )
