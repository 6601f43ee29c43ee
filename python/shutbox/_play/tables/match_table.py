"""A table of friends, who take turns in one match."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import assert_never

from shutbox._base.language import N_, _, cached_by_language, pgettext
from shutbox._core import MAX_PLAYERS
from shutbox._games.match import Contestant
from shutbox._play import computers
from shutbox._play.actions import NextRound
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option, match_controls
from shutbox._play.scoreboard import Scoreboard, scoreboard
from shutbox._play.tables import limits
from shutbox._play.tables.messages import (
    AddComputer,
    Answer,
    ClassCommand,
    Delete,
    HostAction,
    KindCommand,
    KindQuestion,
    Move,
    ShowLastMatch,
    Stage,
)
from shutbox._play.tables.roster import Member
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, Seat, SharedMatch
from shutbox._play.tables.table import Archive, Head, Keeping, Table
from shutbox._play.view import MatchView, match_view
from shutbox._play.viewer import Viewer

_MATCH, _LAST_MATCH = "match", "last match"


class MatchTable(Table):
    kind = "match"
    seats = MAX_PLAYERS
    hosts_name_taken = N_(
        "That is the host's name. If you are the host, use your first device, "
        "or wait until another player takes over."
    )

    def __init__(self, head: Head, parts: Mapping[str, str]) -> None:
        super().__init__(head, parts)
        self._game = SharedMatch.from_json(parts[_MATCH]) if _MATCH in parts else None
        self._last_match = parts.get(_LAST_MATCH)

    # Members

    def next_host(self) -> Member | None:
        others = (one for one in self.roster.seated if one.id in self.present and one.id != self.roster.host)
        return next(others, None)

    def host_wait_minutes(self) -> int:
        return limits.HOST_AWAY_MINUTES if self._game else limits.HOST_AWAY_MINUTES_IN_LOBBY

    def _seats_newcomer(self, newcomer: Member) -> bool:
        return self._game is None

    def _possible_actions(self, member: Member) -> dict[HostAction, object]:
        is_other, is_here, stage = member.id != self.roster.host, member.id in self.present, self.stage
        plays = stage == "playing" and self._game is not None and member.id in self._game.members
        return {
            "seat": not member.seated and self.has_free_seat,
            "unseat": member.seated and not member.computer and stage == "lobby",
            "stand_in": plays and not member.computer and not is_here and not member.stand_in,
            "make_host": is_other and is_here,
            "remove": is_other and not (member.computer and plays),
        }

    def _kind_command(self, command: KindCommand, time: float, archive: Archive) -> None:
        if isinstance(command, AddComputer):
            self._add_computer(command.level)
        elif isinstance(command, Delete):
            self.is_deleted = True
        elif isinstance(command, ClassCommand):
            raise RefusedError(_("Only a class has lessons."))
        else:
            assert_never(command)

    def _add_computer(self, level: str) -> None:
        if self.stage == "playing":
            raise RefusedError(_("A computer player can be added only before a match."))
        if level not in computers.LEVELS:
            raise RefusedError(_("There is no such computer player."))
        self._check_free_seat()
        self.roster.add_computer(level)

    def _is_computer_played(self, id: int) -> bool:
        """True of a computer's own seat, of one handed to it, and of that of someone who has left."""
        member = self.roster.find(id)
        return member is None or bool(member.computer) or member.stand_in

    # The game

    @property
    def stage(self) -> Stage:
        return "lobby" if self._game is None else "over" if self._game.match.is_over else "playing"

    def why_not_start(self) -> str:
        seated = self.roster.seated
        if len(seated) < 2:
            return _("Waiting for a second player. Invite a friend, or add a computer player.")
        return (
            "" if any(not member.computer for member in seated) else _("A person must have one of the seats.")
        )

    def game_of(self, member: int) -> SharedMatch | None:
        return self._game

    def is_settled(self) -> bool:
        return self._game is None or self._game.is_settled(self._is_computer_played)

    def settle(self, news: News) -> None:
        if self._game is not None:
            self._game.settle(self._is_computer_played, news)

    def _start(self, news: News, time: float) -> None:
        seated, terms = self.roster.seated, self.setup.terms
        contestants = [
            Contestant(str(one.id))
            if one.level is None
            else computers.contestant(str(one.id), one.level, terms)
            for one in seated
        ]
        seats = [Seat(one.id, one.name, one.computer) for one in seated]
        self._game = SharedMatch(terms.start(contestants), seats, self.first_step)
        self._game.add_scenes(news)

    def _move(self, member: Member, game: SharedMatch, move: Move, news: News) -> None:
        if isinstance(move, NextRound):
            self.check_host(member)
        elif member.id not in game.members:
            raise RefusedError(_("You are watching."))
        game.move(member.id, move, news)

    def _put_away(self) -> None:
        game, self._game = self._game, None
        if game is not None and (game.match.game.is_over or game.has_previous_round):
            self._last_match = game.to_json()

    # What members see

    @property
    def name(self) -> str:
        return _("{name}'s table", name=self.host.name)

    def about(self) -> Sequence[str]:
        return _about(self.setup)

    def controls(self) -> Sequence[Control]:
        return _controls(self.setup, self._game is None)

    def computer_levels(self) -> Sequence[Option]:
        return _levels() if self.stage != "playing" and self.has_free_seat else ()

    def earlier_games(self) -> int:
        return int(self._last_match is not None)

    def waiting(self) -> list[Member]:
        """During a match, those without a seat have come to watch."""
        here = (one for one in self.roster.members if one.id in self.present and one.id != self.roster.host)
        return [one for one in here if one.claims is not None or not (one.seated or self.stage == "playing")]

    def answer(self, member: Member, question: KindQuestion, archive: Archive) -> Answer:
        if not isinstance(question, ShowLastMatch):
            raise RefusedError(_("Only a class has lessons."))
        if self._last_match is None:
            raise RefusedError(_("No match has been played here yet."))
        game = SharedMatch.from_json(self._last_match)
        viewer = game.viewer(member.id)
        sheet = game.score_sheet(viewer)
        if game.match.is_over:
            sheet.remarks.insert(0, game.view(viewer).message[0])
        return Answer(sheet=sheet)

    def boards(self) -> Callable[[Member, SharedMatch], MatchView | None]:
        if (game := self._game) is None:
            return lambda *_: None
        viewer_of, scores = game.viewers_just_now(), self._scoreboard(game)
        views: dict[Viewer, MatchView] = {}

        def board(member: Member, game: SharedMatch) -> MatchView:
            if (viewer := viewer_of(member.id)) not in views:
                views[viewer] = self._board(game, viewer, scores)
            view, more = copy(views[viewer]), []
            if not member.seated:
                more = [_("You have no seat, so you are watching.")]
            elif member.id not in game.members:
                more = [_("You play in the next match.")]
            if view.next and member.id != self.roster.host:
                view.next = None
                more += [_("Waiting for {name}, the host.", name=self.host.name), *self.host_absence()]
            view.message = [*view.message, *more]
            return view

        return board

    def _scoreboard(self, game: SharedMatch) -> Scoreboard:
        """It is the same for all, and says who is away and for whom the computer plays."""
        scores = scoreboard(game.match, game.viewer(None))
        for card, id in zip(scores.cards, game.members, strict=True):
            if id in self.present:
                continue
            other = self.roster.find(id)
            if other is None or other.stand_in:
                card.detail = ", ".join(filter(None, [pgettext("who plays", "computer"), card.detail]))
            elif not other.computer:
                card.detail = ", ".join(filter(None, [pgettext("not connected", "away"), card.detail]))
        return scores

    def _board(self, game: SharedMatch, viewer: Viewer, scores: Scoreboard) -> MatchView:
        """What is the same for all members who are this viewer."""
        view = match_view(game.match, viewer, sheet=game.sheet, scores=scores)
        if view.next == "new_game":
            # Translators: a button that starts another match with the same players.
            view.next_label = _("Rematch")
        player = self.roster.find(game.to_play)
        if player and player.id not in self.present and not self._is_computer_played(player.id):
            view.message[1:] = [_("{name} is away.", name=player.name), *self.host_absence()]
        return view

    # The stored form

    def keeping(self) -> Keeping:
        return Keeping(limits.TABLE_IDLE_DAYS)

    def parts(self) -> dict[str, str]:
        own = {_MATCH: self._game and self._game.to_json(), _LAST_MATCH: self._last_match}
        return super().parts() | {name: part for name, part in own.items() if part}


# These go out with every move, so they are cached.
@cached_by_language(16)
def _levels() -> list[Option]:
    """The menu starts on the first."""
    levels = sorted(computers.LEVELS, key=lambda level: level != "simple")
    return [Option(level, _(computers.LEVELS[level])) for level in levels]


@cached_by_language(512)
def _about(setup: Setup) -> tuple[str, ...]:
    return setup.about(setup.terms.describe(), setup.terms.order)


@cached_by_language(512)
def _controls(setup: Setup, in_lobby: bool) -> tuple[Control, ...]:
    switches = setup.switches("hints", "locked")
    if not in_lobby:
        return switches
    match = Control(
        "choose_match", _("Choose the match"), "fold", controls=tuple(match_controls(setup.terms))
    )
    return *switches, setup.rules_fold(setup.terms.order), match
