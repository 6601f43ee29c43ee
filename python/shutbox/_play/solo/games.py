"""The two games that Play can have on its board: the player's own match, and the game of the day."""

from abc import ABC, abstractmethod

from shutbox._analysis.review import review
from shutbox._analysis.statistics import Statistics
from shutbox._base.language import _
from shutbox._games.game import can_undo, last_events, seat_scores
from shutbox._games.match import play_on
from shutbox._games.round import RoundEnded, TurnEnded
from shutbox._play import actions
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GoalName, aim
from shutbox._play.hint import Hint, hint
from shutbox._play.judging import judged_choices
from shutbox._play.scenes import End, Scene, Turn
from shutbox._play.session import MatchAction, Session
from shutbox._play.solo.daily_report import ABOUT, daily_scoreboard
from shutbox._play.solo.names import shown_names
from shutbox._play.solo.save import Hinted, Save
from shutbox._play.terms import EditableTerms
from shutbox._play.verdict import Verdict, verdict
from shutbox._play.view import MatchView
from shutbox._play.viewer import Viewer
from shutbox._rules.state import Decision


class BoardGame(Session, ABC):
    """A session whose match is part of a `Save`, so that playing it changes that save."""

    names: tuple[str, ...] = ("",)
    own_dice = False
    goal: GoalName = "score"
    """What Hint plays for, and what the coach judges by."""

    @property
    def viewer(self) -> Viewer:
        return Viewer.at_one_screen(self.match, shown_names(self.match, self.names))

    def apply(self, action: MatchAction) -> None:
        if self.own_dice and isinstance(action, actions.Roll):
            raise RefusedError(_("This game is played with your own dice. Tap in what they show."))
        if not self.own_dice and isinstance(action, actions.EnterRoll | actions.Undo):
            raise RefusedError(_("Rolls can be tapped in or undone only in a game with your own dice."))
        super().apply(action)

    def view(self, viewer: Viewer) -> MatchView:
        view = super().view(viewer)
        if self.match.game.is_over and not self.own_dice:
            view.verdict = self._verdict(viewer)
        return view

    @abstractmethod
    def hint(self) -> Hint: ...

    def _verdict(self, viewer: Viewer) -> Verdict | None:
        """On the turn of a person who plays alone or against the computer, if they finished one."""
        match = self.match
        for seat, score in enumerate(seat_scores(match.game)):
            if match.seats[seat] == viewer.you and score is not None:
                choices = judged_choices(match, seat, self.goal)
                return verdict(aim(self.goal, match, seat).play, choices, self._unaided(choices))
        return None

    def _unaided(self, choices: list[Decision]) -> list[Decision]:
        return choices


class OwnGame(BoardGame):
    """The match that the player set up. It may count in the statistics."""

    def __init__(self, save: Save) -> None:
        super().__init__(save.match, save.sheet)
        self._save = save
        self.names, self.own_dice, self.goal = save.names, save.own_dice, save.settings.hint_goal

    def apply(self, action: MatchAction) -> None:
        super().apply(action)
        if isinstance(action, actions.Undo | actions.NextRound):
            self._save.hinted = frozenset()

    @property
    def can_play_on(self) -> bool:
        return self.match.is_over and len(self.match.contestants) > 1

    def play_on(self, terms: EditableTerms) -> None:
        self.record_round()
        play_on(self.match, terms.rounds, terms.points_limit)
        self._save.hinted = frozenset()

    def hint(self) -> Hint:
        given, state = hint(self.match, self.goal), self.match.game.state
        self._save.hinted |= {Hinted.at(state.open_tiles, state.roll)}
        return given

    def view(self, viewer: Viewer) -> MatchView:
        view, game = super().view(viewer), self.match.game
        view.play_on = self.can_play_on
        if self.own_dice:
            view.own_dice, view.undo = True, can_undo(game)
            if view.phase == "roll":
                view.box.idle = _("Tap in your roll first")
                so_far = view.message if game.history else view.message[:1]
                view.message = [*so_far, _("Tap what each die shows.")]
        return view

    def _after_step(self) -> None:
        for event in last_events(self.match.game):
            if isinstance(event, TurnEnded):
                self._save.count_turn(event.seat)
            elif isinstance(event, RoundEnded):
                self._save.count_round()

    def _unaided(self, choices: list[Decision]) -> list[Decision]:
        return self._save.unaided(choices)

    def _statistics(self) -> Statistics | None:
        return self._save.statistics if self._save.counts else None


class DailyGame(BoardGame):
    """The game of the day, which has no hints and a scoreboard of its own."""

    def __init__(self, save: Save) -> None:
        assert save.daily.match
        super().__init__(save.daily.match)
        self._save, self._daily = save, save.daily

    def hint(self) -> Hint:
        raise RefusedError(_("The game of the day has no hints."))

    def scenes(self, viewer: Viewer) -> list[Scene]:
        scenes = super().scenes(viewer)
        for scene in scenes:
            if isinstance(scene, Turn | End):
                scene.scoreboard = daily_scoreboard(self._daily)
        return scenes

    def view(self, viewer: Viewer) -> MatchView:
        view, daily = super().view(viewer), self._daily
        view.hints, view.scoreboard, view.next_label = False, daily_scoreboard(daily), _("Next turn")
        view.help.append(_(ABOUT))
        if self.match.is_over:
            view.next, view.next_label = "leave_daily", _("Back to my game")
        return view

    def _after_step(self) -> None:
        if self.match.game.is_over:
            turn = review(self.match.game)
            self._daily.count_turn(turn.cost)
            self._save.add_to_history(self.match.rules, turn.decisions)
            self._save.practice.note_mistakes(self.match.rules, turn.decisions)


def on_board(save: Save) -> BoardGame:
    return DailyGame(save) if save.daily.showing else OwnGame(save)
