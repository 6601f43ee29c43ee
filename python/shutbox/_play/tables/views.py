"""What each member sees of a table. Nothing else leaves the server, so no seed or key does."""

from functools import cached_property
from typing import assert_never

from shutbox._base.language import N_, _, ngettext
from shutbox._base.words import listed
from shutbox._games.game import seat_scores
from shutbox._play import computers
from shutbox._play.actions import AskHint, Coach, ShowSheet
from shutbox._play.coach import coach_report
from shutbox._play.errors import RefusedError
from shutbox._play.hint import hint
from shutbox._play.tables.messages import Answer, GameQuestion, LetIn, Manage, Person, Prompt, TableView
from shutbox._play.tables.roster import Member
from shutbox._play.tables.shared_match import SharedMatch
from shutbox._play.tables.table import Table
from shutbox._play.view import MatchView

# Each is for one person, and then for several.
_WAITING = N_("{names} is waiting for a seat."), N_("{names} are waiting for a seat.")
_SHARING = (
    N_("{names} is waiting for a seat, on a device that someone else here has used."),
    N_("{names} are waiting for a seat, on devices that others here have used."),
)
_RETURNING = (
    N_("{names} asks to come back, on another device."),
    N_("{names} ask to come back, on other devices."),
)


class Views:
    """A table at one moment. What several members see alike is worked out once."""

    def __init__(self, code: str, table: Table) -> None:
        self._code = code
        self._table = table
        self._stage = table.stage
        self._name = table.name
        self._host = table.host.name
        self._is_removed = table.is_removed
        self._about = table.about()
        self._boards = table.boards()

    def of(self, member: Member) -> TableView:
        """Someone who has not been let in sees a lobby with nobody else in it."""
        table, hosting = self._table, member.id == self._table.roster.host
        is_in = table.is_let_in(member) and not self._is_removed
        sees_others = is_in and not table.plays_alone(member.id)
        game = table.game_of(member.id) if is_in else None
        board = self._board(member, game) if game else None
        if hosting:
            people = [self._person(one, for_host=True) for one in self._listed]
        else:
            people = self._people if sees_others and not table.setup.hide_names else [self._person(member)]
        return TableView(
            code=self._code,
            kind=table.kind,
            name=self._name,
            title=table.setup.title,
            host=self._host,
            stage=self._stage if is_in else "lobby",
            you=member.id,
            hosting=hosting,
            starts=table.starts,
            step=game.step if game and board else 0,
            to_play=game.to_play if game and board else None,
            people=people,
            status=self._status(member),
            prompts=self._prompts() if hosting and is_in else [],
            locked=table.setup.locked,
            hide_names=table.setup.hide_names,
            may_leave=table.may_leave(member),
            about=self._about,
            settings=table.controls() if hosting else [],
            cannot_start=table.why_not_start() if hosting and self._stage != "playing" else "",
            levels=table.computer_levels() if hosting else [],
            earlier_games=table.earlier_games() if sees_others else 0,
            match=board,
            report=table.report(member) if sees_others else None,
            removed=table.removed() if hosting else [],
            kept_until=table.kept_until if hosting else None,
        )

    @cached_property
    def _listed(self) -> list[Member]:
        ids = {self._table.roster.host, *self._table.present, *(one.id for one in self._table.waiting())}
        return [one for one in self._table.roster.members if one.seated or one.id in ids]

    @cached_property
    def _people(self) -> list[Person]:
        return [self._person(one) for one in self._listed if self._table.is_let_in(one)]

    def _person(self, member: Member, *, for_host: bool = False) -> Person:
        table = self._table
        return Person(
            id=member.id,
            name=member.display_name,
            level=_(computers.LEVELS[member.level]) if member.level else "",
            seated=member.seated,
            host=member.id == table.roster.host,
            away=not member.computer and member.id not in table.present,
            stand_in=member.stand_in,
            returning=member.claims is not None,
            host_actions=table.host_actions(member) if for_host else (),
        )

    def _board(self, member: Member, game: SharedMatch) -> MatchView | None:
        view = self._boards(member, game)
        if view is not None:
            view.hints = self._table.setup.hints and member.id in game.members
            is_between_turns = view.phase == "wait" or (view.phase == "roll" and not game.match.game.history)
            view.coach = view.coach or (game.has_previous_round and is_between_turns)
        return view

    def _status(self, member: Member) -> str:
        table = self._table
        if member.id == table.roster.host:
            return ""
        if table.plays_alone(member.id):
            return "" if table.game_of(member.id) else _("You have finished.")
        host = self._host
        if member.claims is not None:
            return _("Waiting for {name} to let you back in.", name=host)
        if not member.seated:
            if not table.has_free_seat:
                return _("You have no seat, because all are taken.")
            return _("You have no seat yet. {name} can give you one.", name=host)
        if self._stage == "lobby":
            return " ".join([_("You are in. Waiting for {name} to start.", name=host), *table.host_absence()])
        if table.game_of(member.id) is None:
            return _("You are in. You play in the next lesson.")
        return ""

    def _prompts(self) -> list[Prompt]:
        """What the host is asked to decide."""
        table, waiting = self._table, self._table.waiting()
        # A claim on someone who is connected is unlikely to be true, so it is not let in with the others.
        doubtful = [one for one in waiting if one.claims in table.present]
        prompts = self._ask_about([one for one in waiting if one not in doubtful])
        for one in doubtful:
            if table.setup.hide_names:
                text = _("Someone asks to come back as a pupil who is already here. Press Class to see who.")
                prompts.append(Prompt(text, "", None))
            else:
                text = _("Someone asks to come back as {name}, who is already here.", name=one.name)
                prompts.append(Prompt(text, _("Move their seat"), LetIn([one.id])))
        game = table.game_of(table.roster.host)
        player = game and table.roster.find(game.to_play)
        if player and "stand_in" in table.host_actions(player):
            text = _("{name} is away.", name=player.name)
            prompts.append(Prompt(text, _("Let the computer play"), Manage("stand_in", player.id)))
        return prompts

    def _ask_about(self, waiting: list[Member]) -> list[Prompt]:
        """One prompt for them all, if there are any."""
        table = self._table
        new = [one for one in waiting if one.claims is None]
        returning = [one for one in waiting if one.claims is not None]
        sharing = [one for one in new if one.shares_device]
        if table.setup.hide_names:
            count = len(waiting)
            sentences = [ngettext("{count} pupil is waiting.", "{count} pupils are waiting.", count)]
            sentences += [_("A new name is on a device that another pupil has used.")] if sharing else []
            sentences += [_("Someone asks to come back, on another device.")] if returning else []
        else:
            alone = [one for one in new if not one.shares_device]
            groups = ((alone, _WAITING), (sharing, _SHARING), (returning, _RETURNING))
            sentences = [
                _(several if len(who) > 1 else one, names=listed(member.name for member in who))
                for who, (one, several) in groups
                if who
            ]
        if new and not table.has_free_seat:
            sentences.append(_("All {seats} seats are taken.", seats=table.seats))
        action = LetIn([one.id for one in waiting]) if returning or table.has_free_seat else None
        return [Prompt(" ".join(sentences), _("Let them in"), action)] if waiting else []


def onlookers(table: Table) -> set[int]:
    """The connected members who see the others."""
    return {member for member in table.present if not table.plays_alone(member)}


def concerned_by_move(table: Table, member: int) -> set[int]:
    """Whose screens a member's move has changed. Until a pupil's turn ends, that is only theirs."""
    game = table.game_of(member)
    if table.plays_alone(member) and game is not None and not game.match.game.is_over:
        return {member}
    return onlookers(table) | {member}


def game_answer(table: Table, member: Member, question: GameQuestion) -> Answer:
    """The answer to a question about the game on a member's screen. This may solve."""
    game = table.game_of(member.id)
    if game is None:
        raise RefusedError(_("You have no game just now."))
    match, viewer = game.match, game.viewer(member.id)
    match question:
        case ShowSheet():
            return Answer(sheet=game.score_sheet(viewer))
        case Coach():
            if all(score is None for score in seat_scores(match.game)):
                match = game.previous_round() or match
            return Answer(coach=coach_report(match, viewer, question.seat))
        case AskHint():
            if not table.setup.hints:
                raise RefusedError(_("The host has turned hints off."))
            if game.to_play != member.id:
                raise RefusedError(_("Hints are for your own turn."))
            return Answer(hint=hint(match))
        case _:
            assert_never(question)
