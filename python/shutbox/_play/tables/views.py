"""What each member sees of a table. Nothing else leaves the server, so no seed or key does."""

from copy import copy

from shutbox._games.game import seat_scores
from shutbox._play import computers
from shutbox._play.actions import AskHint, Coach, ShowSheet
from shutbox._play.coach import coach_report
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Option
from shutbox._play.hint import hint
from shutbox._play.tables.messages import Answer, Person, Question, TableView
from shutbox._play.tables.roster import Member
from shutbox._play.tables.shared_match import SharedMatch
from shutbox._play.tables.table import Table
from shutbox._play.view import MatchView
from shutbox._play.viewer import WATCHER, Viewer

# The first is the one on offer.
_LEVELS = sorted(
    (Option(*level) for level in computers.LEVELS.items()), key=lambda one: one.value != "simple"
)


class Views:
    """A table at one moment. What several members see alike is worked out once."""

    def __init__(self, code: str, table: Table) -> None:
        self._code = code
        self._table = table
        self._stage = table.stage
        self._name = table.name
        self._about = table.setup.about(table.kind)
        self._people: dict[bool, list[Person]] = {}
        self._boards: dict[Viewer, MatchView] = {}

    def of(self, member: Member) -> TableView:
        table, stage, lesson = self._table, self._stage, self._table.lesson
        hosting, is_at_work = member.id == table.roster.host, _is_at_work(table, member.id)
        play = table.play_of(member.id)
        if lesson is not None and play is not None and lesson.is_over and not play.match.is_over:
            play = None
        can_add = hosting and table.kind == "match" and stage != "playing" and table.has_free_seat
        return TableView(
            code=self._code,
            kind=table.kind,
            name=self._name,
            stage=stage,
            you=member.id,
            hosting=hosting,
            acted=member.acted,
            step=play.step if play else 0,
            to_play=play.to_play if play else None,
            people=[_person(table, member, for_host=False)] if is_at_work else self._everyone(hosting),
            locked=table.setup.locked,
            may_leave=table.may_leave(member),
            about=self._about,
            cannot_start=table.why_not_start() if stage == "lobby" else "",
            settings=table.setup.controls(table.kind, started=stage != "lobby") if hosting else [],
            levels=_LEVELS if can_add else [],
            match=self._board(play, member) if play else None,
            report=lesson.report() if lesson is not None and not is_at_work else None,
        )

    def _everyone(self, for_host: bool) -> list[Person]:
        if for_host not in self._people:
            table = self._table
            shown = table.present | {table.roster.host}
            members = (one for one in table.roster.members if one.seated or one.id in shown)
            self._people[for_host] = [_person(table, one, for_host) for one in members]
        return self._people[for_host]

    def _board(self, play: SharedMatch, member: Member) -> MatchView:
        table, lesson, match = self._table, self._table.lesson, play.match
        if lesson is None:
            view = self._shared_board(play, member)
        else:
            view = play.view(play.viewer(member.id))
            view.next_label = "Next turn"
            if match.is_over:
                view.next = None
                view.message += [
                    "The results are below." if lesson.is_over else "The class is still playing."
                ]
        view.hints = table.setup.hints and member.id in play.members
        is_between_turns = view.phase == "wait" or (view.phase == "roll" and not match.game.history)
        view.coach = view.coach or (play.has_previous_round and is_between_turns)
        return view

    def _shared_board(self, play: SharedMatch, member: Member) -> MatchView:
        table = self._table
        viewer = WATCHER if _only_looks_on(play, member.id) else play.viewer(member.id)
        if viewer not in self._boards:
            self._boards[viewer] = play.view(viewer)
            _mark_absences(self._boards[viewer], table, play)
        view = copy(self._boards[viewer])
        if member.id not in play.members and not view.next:
            view.message = [
                *view.message,
                "You play in the next match." if member.seated else "You are watching.",
            ]
        if view.next == "new_game":
            view.next_label = "Rematch"
        if view.next and member.id != table.roster.host:
            view.message = [*view.message, f"Waiting for {table.host.name}, the host."]
            view.next = None
        return view


def onlookers(table: Table) -> set[int]:
    """The members present who see the others: all but pupils at work, who see their own box alone."""
    return {member for member in table.present if not _is_at_work(table, member)}


def concerned_by_move(table: Table, member: int) -> set[int]:
    """Whose screens a member's move has changed. Until a pupil's turn ends, that is only theirs."""
    if table.lesson is not None and not table.lesson.pupils[member].play.match.game.is_over:
        return {member}
    return onlookers(table) | {member}


def answer(table: Table, member: Member, question: Question) -> Answer:
    """This may solve."""
    if not isinstance(question, AskHint | Coach | ShowSheet):
        table.check_host(member)
        if table.lesson is None:
            raise RefusedError("There are no results to download.")
        return Answer(csv=table.lesson.csv())
    play = table.play_of(member.id)
    if play is None:
        raise RefusedError("You have no game just now.")
    match, viewer = play.match, play.viewer(member.id)
    if isinstance(question, ShowSheet):
        return Answer(sheet=play.score_sheet(viewer))
    if isinstance(question, Coach):
        if all(score is None for score in seat_scores(match.game)):
            match = play.previous_round() or match
        return Answer(coach=coach_report(match, viewer, question.seat))
    if not table.setup.hints:
        raise RefusedError("The host has turned hints off.")
    if play.to_play != member.id:
        raise RefusedError("Hints are for your own turn.")
    return Answer(hint=hint(match))


def _is_at_work(table: Table, member: int) -> bool:
    return table.lesson is not None and not table.lesson.is_over and member in table.lesson.pupils


def _person(table: Table, member: Member, for_host: bool) -> Person:
    return Person(
        id=member.id,
        name=member.name,
        level=computers.LEVELS[member.level] if member.level else "",
        seated=member.seated,
        host=member.id == table.roster.host,
        away=member.key is not None and member.id not in table.present,
        stand_in=member.stand_in,
        host_actions=table.host_actions(member) if for_host else (),
    )


def _only_looks_on(play: SharedMatch, member: int) -> bool:
    """Whether nothing on the board is about a member: it is not their turn, nor was the last roll theirs."""
    match, to_play = play.match, play.to_play
    last = [play.members[match.seats[step.seat]] for step in match.game.history[-1:]]
    return to_play is not None and member != to_play and member not in last


def _mark_absences(view: MatchView, table: Table, play: SharedMatch) -> None:
    for card, id in zip(view.scoreboard.cards, play.members, strict=True):
        other = table.roster.find(id)
        if other is None or other.stand_in:
            card.detail = f"computer, {card.detail}"
        elif other.key is not None and id not in table.present:
            card.detail = f"away, {card.detail}"
            if id == play.to_play:
                view.message = [view.message[0], f"{other.name} is away."]
