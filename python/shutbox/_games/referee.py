"""Asking a player for its choice, and saying exactly what went wrong if it fails."""

from typing import SupportsIndex

from shutbox._base.errors import IllegalAnswerError, IllegalMoveError, PlayerError
from shutbox._base.words import tiles_listed
from shutbox._games.game import Game
from shutbox._games.players import Player, name_of
from shutbox._games.remote.failure import BotFailureError
from shutbox._rules.rules import Faces, Rules, Tiles, TilesIn
from shutbox._rules.state import State, state_at

#: What counts as a player's own failure. Anything else, such as Ctrl-C, passes through.
FAILURES = (Exception, SystemExit)


class Referee:
    """Stands between a player and the game. `where` tells how to repeat the game, given its `seed`."""

    def __init__(
        self, player: Player, name: str | None = None, seed: int | None = None, where: str = ""
    ) -> None:
        self.player = player
        self.name = name_of(player) if name is None else name
        self.seed = seed
        self.where = where

    def ask_dice(self, state: State) -> int:
        try:
            answer = self.player.choose_dice(state)
        except FAILURES as error:
            raise self.crash(state, error) from error
        return self.checked_dice(state, answer)

    def ask_tiles(self, state: State) -> Tiles:
        try:
            answer = self.player.choose_tiles(state)
        except FAILURES as error:
            raise self.crash(state, error) from error
        return self.checked_tiles(state, answer)

    def checked_dice(self, state: State, answer: SupportsIndex) -> int:
        try:
            return state.rules._engine.check_dice(state.open_tiles, answer)
        except (IllegalMoveError, TypeError) as error:
            raise self.failure(state, f"chose dice that are illegal ({error})", IllegalAnswerError) from None

    def checked_tiles(self, state: State, answer: TilesIn) -> Tiles:
        try:
            return state.rules._engine.check_move(state.open_tiles, state.roll or (), answer)
        except (IllegalMoveError, TypeError) as error:
            raise self.failure(state, f"made an illegal move ({error})", IllegalAnswerError) from None
        except FAILURES as error:  # the answer was a generator, whose code ran only now
            raise self.crash(state, error) from error

    def crash(self, state: State, error: BaseException) -> PlayerError:
        if isinstance(error, BotFailureError):
            kind = IllegalAnswerError if error.reason == "illegal" else PlayerError
            failure = self.failure(state, str(error), kind)
            if error.at_start:  # the position has no bearing on it
                failure.args = (f"player {self.name!r} {error}",)
            return failure
        return self.failure(state, f"raised {error!r}")

    def ask(self, state: State) -> int | Tiles:
        """The player's choice of dice or of tiles, whichever is due."""
        return self.ask_dice(state) if state.roll is None else self.ask_tiles(state)

    def act(self, game: Game) -> None:
        """Make the player's next roll or move."""
        make(game, self.ask(game.state))

    def failure(self, state: State, what: str, kind: type[PlayerError] = PlayerError) -> PlayerError:
        roll = "before rolling" if state.roll is None else f"on a roll of {state.roll}"
        where = f", {self.where}" if self.where else ""
        error = kind(f"player {self.name!r} {what} with {tiles_listed(state.open_tiles)} open, {roll}{where}")
        error.player, error.open_tiles, error.roll, error.seed = (
            self.name,
            state.open_tiles,
            state.roll,
            self.seed,
        )
        return error


def make(game: Game, choice: int | Tiles) -> None:
    """Roll so many dice, or shut these tiles."""
    if isinstance(choice, int):
        game.roll(choice)
    else:
        game.shut(choice)


class SoloBot:
    """A player alone at a box, in the form in which the engine asks it."""

    def __init__(self, referee: Referee, rules: Rules) -> None:
        self.referee = referee
        self.rules = rules

    def dice(self, open_tiles: Tiles) -> int:
        return self.referee.ask_dice(state_at(self.rules, open_tiles, None))

    def tiles(self, open_tiles: Tiles, roll: Faces) -> Tiles:
        return self.referee.ask_tiles(state_at(self.rules, open_tiles, roll))
