"""Asking a player for its choice, and saying exactly what went wrong if it fails."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from shutbox._base.errors import IllegalAnswerError, IllegalMoveError, PlayerError
from shutbox._base.words import tiles_listed
from shutbox._games.chances import Chances, Choice, checked_chances, drawn
from shutbox._games.game import Game
from shutbox._games.players import Player, name_of
from shutbox._games.remote.failure import BotFailureError
from shutbox._rules.state import State

#: What counts as a player's own failure. Anything else, such as Ctrl-C, passes through.
FAILURES = (Exception, SystemExit)


class Referee:
    """Asks a player and checks its answers. Errors end with `where`, which says how to repeat the game."""

    def __init__(
        self, player: Player, name: str | None = None, seed: int | None = None, where: str = ""
    ) -> None:
        self.player = player
        self.name = name_of(player) if name is None else name
        self.seed = seed
        self.where = where

    def act(self, game: Game) -> None:
        """Make the player's next roll or move."""
        make(game, self.choose(game))

    def choose(self, game: Game) -> Choice:
        """The player's choice of dice or of tiles, whichever is due. Chances are drawn by the game's seed."""
        return drawn(self.ask(game.state), game.seed, game.state)

    def ask(self, state: State) -> Chances:
        """Each choice that the player may make, with its chance. An ordinary answer has the chance 1."""
        try:
            answer = self.player.choose_dice(state) if state.roll is None else self.player.choose_tiles(state)
        except FAILURES as error:
            raise self.crash(state, error) from error
        return self.checked(state, answer)

    def checked(self, state: State, answer: Any) -> Chances:
        try:
            if type(answer) is not tuple and isinstance(answer, Mapping):
                return checked_chances(answer, partial(_legal, state))
            return [(_legal(state, answer), 1.0)]
        except (IllegalMoveError, TypeError) as error:
            what = "chose dice that are illegal" if state.roll is None else "made an illegal move"
            raise self.failure(state, f"{what} ({error})", IllegalAnswerError) from None
        except FAILURES as error:  # the answer was a generator, whose code ran only now
            raise self.crash(state, error) from error

    def crash(self, state: State, error: BaseException) -> PlayerError:
        """The error to raise for a player that raised `error`, or whose process failed."""
        if isinstance(error, BotFailureError):
            kind = IllegalAnswerError if error.reason == "illegal" else PlayerError
            failure = self.failure(state, str(error), kind)
            if error.at_start:  # the position has no bearing on it
                failure.args = (f"player {self.name!r} {error}",)
            return failure
        return self.failure(state, f"raised {error!r}")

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


def make(game: Game, choice: Choice) -> None:
    """Roll so many dice, or shut these tiles."""
    if isinstance(choice, int):
        game.roll(choice)
    else:
        game.shut(choice)


def _legal(state: State, choice: Any) -> Choice:
    if state.roll is None:
        return state.rules._engine.check_dice(state.open_tiles, choice)
    return state.rules._engine.check_move(state.open_tiles, state.roll, choice)
