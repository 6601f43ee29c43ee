"""What each member sees of a table. Nothing else leaves the server, so no seed or key does."""

from functools import cached_property
from typing import assert_never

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


class Views:
    """A table at one moment. What several members see alike is worked out once."""

    def __init__(self, code: str, table: Table) -> None:
        self._code = code
        self._table = table
        self._stage = table.stage
        self._name = table.name
        self._about = table.about()
        self._boards = table.boards()

    def of(self, member: Member) -> TableView:
        """Someone who waits to be let back in sees a lobby with nobody else in it."""
        table, hosting, is_in = self._table, member.id == self._table.roster.host, member.claims is None
        sees_others = is_in and not table.plays_alone(member.id)
        game = table.game_of(member.id) if is_in else None
        board = self._board(member, game) if game else None
        if hosting:
            people = [self._person(one, for_host=True) for one in self._listed()]
        else:
            people = self._people if sees_others else [self._person(member)]
        return TableView(
            code=self._code,
            kind=table.kind,
            name=self._name,
            stage=self._stage if is_in else "lobby",
            you=member.id,
            hosting=hosting,
            acted=member.acted,
            step=game.step if game and board else 0,
            to_play=game.to_play if game and board else None,
            people=people,
            status=self._status(member),
            prompts=self._prompts() if hosting else [],
            locked=table.setup.locked,
            hide_names=table.setup.hide_names,
            may_leave=table.may_leave(member),
            about=self._about,
            settings=table.controls() if hosting else [],
            cannot_start=table.why_not_start() if hosting and self._stage != "playing" else "",
            levels=table.computer_levels() if hosting else [],
            earlier_games=table.earlier_games() if sees_others else 0,
            match=board,
            report=table.report() if sees_others else None,
        )

    def _listed(self) -> list[Member]:
        shown = self._table.present | {self._table.roster.host}
        return [one for one in self._table.roster.members if one.seated or one.id in shown]

    @cached_property
    def _people(self) -> list[Person]:
        return [self._person(one) for one in self._listed() if one.claims is None]

    def _person(self, member: Member, *, for_host: bool = False) -> Person:
        table = self._table
        return Person(
            id=member.id,
            name=member.name,
            level=computers.LEVELS[member.level] if member.level else "",
            seated=member.seated,
            host=member.id == table.roster.host,
            away=member.key is not None and member.id not in table.present,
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
        if member.id == table.roster.host or table.plays_alone(member.id):
            return ""
        host = table.host.name
        if member.claims is not None:
            return f"Waiting for {host} to let you back in."
        if not member.seated:
            ask = f"{host} can give you one." if table.has_free_seat else "All are taken, so you can watch."
            return f"You are waiting for a seat. {ask}"
        if self._stage == "lobby":
            return " ".join([f"You are in. Waiting for {host} to start.", *table.host_absence()])
        if table.game_of(member.id) is None:
            return "You are in. You play in the next lesson."
        return ""

    def _prompts(self) -> list[Prompt]:
        """What the host is asked to decide."""
        table, prompts = self._table, []
        here = [
            one for one in table.roster.members if one.id in table.present and one.id != table.roster.host
        ]
        waiting = [one for one in table.waiting_for_seats() if one in here and one.claims is None]
        if waiting:
            text = f"{_names(waiting, 'is', 'are')} waiting for a seat."
            action = LetIn([one.id for one in waiting]) if table.has_free_seat else None
            prompts.append(Prompt(text if action else f"{text} All are taken.", "Let them in", action))
        # A claim on someone who is connected is unlikely to be true, so it is not let in with the others.
        claims = [one for one in here if one.claims is not None]
        if returning := [one for one in claims if one.claims not in table.present]:
            text = f"{_names(returning, 'asks', 'ask')} to come back, on another device."
            prompts.append(Prompt(text, "Let them back in", LetIn([one.id for one in returning])))
        for one in claims:
            if one.claims in table.present:
                text = f"Someone asks to come back as {one.name}, who is here already on another device."
                prompts.append(Prompt(text, "Move their seat", LetIn([one.id])))
        game = table.game_of(table.roster.host)
        player = game and table.roster.find(game.to_play)
        if player and "stand_in" in table.host_actions(player):
            prompts.append(
                Prompt(f"{player.name} is away.", "Let the computer play", Manage("stand_in", player.id))
            )
        return prompts


def _names(members: list[Member], singular: str, plural: str) -> str:
    """Their names, and the form of a verb that goes with them."""
    return f"{listed(one.name for one in members)} {singular if len(members) == 1 else plural}"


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
        raise RefusedError("You have no game just now.")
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
                raise RefusedError("The host has turned hints off.")
            if game.to_play != member.id:
                raise RefusedError("Hints are for your own turn.")
            return Answer(hint=hint(match))
        case _:
            assert_never(question)
