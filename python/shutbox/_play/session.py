"""A match as people play it. Play, the tables and the terminal all drive their matches through this."""

from collections.abc import Callable, Iterator
from typing import TypeAlias, assert_never

from shutbox._analysis.statistics import Statistics
from shutbox._games.game import last_events, undo
from shutbox._games.match import Match
from shutbox._play import actions, computers
from shutbox._play.scenes import Scene, scenes, turn_begins
from shutbox._play.sheet import ScoreSheet, Sheet, score_sheet
from shutbox._play.view import MatchView, match_view
from shutbox._play.viewer import Viewer

MatchAction: TypeAlias = actions.Roll | actions.EnterRoll | actions.Shut | actions.Undo | actions.NextRound


class Session:
    """A match and its score sheet, if it keeps one. Both are changed in place.

    A front end calls `apply`, and then runs through `play_computers`. After each of those steps, `scenes`
    gives what a viewer should see of it. The front end itself checks that the sender may act.
    """

    def __init__(self, match: Match, sheet: Sheet | None = None) -> None:
        self.match = match
        self.sheet = sheet

    def apply(self, action: MatchAction) -> None:
        """Play a person's action. One that is not legal raises a `ShutboxError`."""
        game = self.match.game
        match action:
            case actions.Roll():
                game.roll(action.dice)
            case actions.EnterRoll():
                game.enter_roll(action.faces)
            case actions.Shut():
                game.shut(action.tiles)
            case actions.Undo():
                undo(game)
            case actions.NextRound():
                self.record_round()
                self.match.next_round()
            case _:
                assert_never(action)
        self._after_step()

    def play_computers(self, is_computer_played: Callable[[int], bool] = lambda _: False) -> Iterator[str]:
        """Make computers' rolls and moves until it is a person's turn or the round is over.

        Yields after each one: why a bot failed, or else "". `is_computer_played` says, by a contestant's
        index, for which people the computer plays too.
        """
        match = self.match
        while (index := match.current) is not None and (
            match.contestants[index].player is not None or is_computer_played(index)
        ):
            failure = computers.step(match)
            self._after_step()
            yield failure

    def record_round(self) -> None:
        """Put the present round on the score sheet if it is over. This may solve, and so be slow."""
        if self.sheet is not None:
            self.sheet.record(self.match)

    def scenes(self, viewer: Viewer) -> list[Scene]:
        """The scenes of the latest roll or move. In a new round, the one scene that says whose turn it is."""
        if last_events(self.match.game):
            return scenes(self.match, viewer, self._statistics())
        return [turn_begins(self.match, viewer, self._statistics())]

    def view(self, viewer: Viewer) -> MatchView:
        return match_view(self.match, viewer, statistics=self._statistics(), sheet=self.sheet)

    def score_sheet(self, viewer: Viewer) -> ScoreSheet:
        return score_sheet(self.match, self.sheet or Sheet(), viewer)

    def _after_step(self) -> None:
        """Called after every action, a computer's too, for a subclass that keeps records."""

    def _statistics(self) -> Statistics | None:
        """The records that a solo game is compared with, for a subclass that has them."""
        return None
