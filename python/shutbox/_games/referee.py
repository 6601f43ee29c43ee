"""Asking a player for its choice, and saying exactly what went wrong if it fails.

Matches, tournaments and grades all ask through `Referee.ask`. Only `simulate` has the engine call a player
directly, for speed, and comes here with what is unusual.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from shutbox._base.errors import IllegalAnswerError, IllegalMoveError, PlayerError
from shutbox._base.words import tiles_listed
from shutbox._games.chances import Chances, Choice, checked_chances, drawn
from shutbox._games.game import Game
from shutbox._games.players import Player, name_of
from shutbox._games.remote.failure import BotFailureError, Reason
from shutbox._rules.state import State

#: What counts as a player's own failure. Anything else, such as Ctrl-C, passes through.
FAILURES = (Exception, SystemExit)

# Each hang costs a timeout, and each other restart about a tenth of a second.
_MOST_RESTARTS_BEFORE_A_FIRST_MOVE, _MOST_HANGS_IN_A_ROW, _MOST_RESTARTS_IN_A_ROW = 20, 50, 500
_STATE_MISUSED = re.compile(r"'State' object|type 'State'")


class Forfeit(NamedTuple):
    reason: Reason
    lost_process: bool = False


class Referee:
    """Asks a player, checks its answers, and decides when it is to be asked no more.

    Args:
        where: Ends each error, and says how to repeat the game.
        may_forfeit: Whether a failure gives a `Forfeit`. Otherwise it raises `PlayerError`.
    """

    def __init__(
        self,
        player: Player,
        name: str | None = None,
        seed: int | None = None,
        where: str = "",
        *,
        may_forfeit: bool = False,
    ) -> None:
        self.player, self.seed, self.where = player, seed, where
        self.name = name_of(player) if name is None else name
        self.has_moved = False
        """Whether the player has made a legal move yet."""
        self.first_failure: PlayerError | None = None
        self.why_given_up: str | None = None
        """Once this is set, every question is forfeited without being asked."""
        self._may_forfeit = may_forfeit
        self._restarts: list[Forfeit] = []  # since its last move

    @property
    def first_forfeit(self) -> str | None:
        """What went wrong the first time, and where."""
        if self.why_given_up:
            return f"{self.first_failure}; given up, as {self.why_given_up}, it forfeits all the rest"
        return None if self.first_failure is None else str(self.first_failure)

    def act(self, game: Game, state: State | None = None) -> Choice | Forfeit:
        """Makes the player's next roll or move. It is shown `state`, or else the game's own.

        Chances are drawn by the game's seed.
        """
        state = state or game.state
        if isinstance(answer := self.ask(state), Forfeit):
            return answer
        make(game, choice := drawn(answer, game.seed, state))
        return choice

    def ask(self, state: State) -> Chances | Forfeit:
        """Each choice that the player may make, with its chance. An ordinary answer has the chance 1."""
        if self.why_given_up:
            return self._restarts[-1]
        try:
            chances = self.checked(state, self._answer(state))
        except PlayerError as error:
            if not self._may_forfeit:
                raise
            return self._forfeit(error)
        if state.roll is not None:
            self.has_moved = True
            self._restarts.clear()
        return chances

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
        what = str(error) if isinstance(error, BotFailureError) else f"raised {error!r}"
        if _STATE_MISUSED.search(what):
            what += " (a bot is given a State, whose legal moves are in state.moves)"
        if not isinstance(error, BotFailureError):
            return self.failure(state, what)
        failure = self.failure(state, what, IllegalAnswerError if error.reason == "illegal" else PlayerError)
        if error.at_start:  # the position has no bearing on it
            failure.args = (f"player {self.name!r} {error}",)
        return failure

    def failure(self, state: State, what: str, kind: type[PlayerError] = PlayerError) -> PlayerError:
        roll = "before rolling" if state.roll is None else f"on a roll of {state.roll}"
        where = f", {self.where}" if self.where else ""
        error = kind(f"player {self.name!r} {what} with {tiles_listed(state.open_tiles)} open, {roll}{where}")
        error.player, error.seed = self.name, self.seed
        error.open_tiles, error.roll = state.open_tiles, state.roll
        return error

    def _answer(self, state: State) -> object:
        try:
            return self.player.choose_dice(state) if state.roll is None else self.player.choose_tiles(state)
        except FAILURES as error:
            raise self.crash(state, error) from error

    def _forfeit(self, error: PlayerError) -> Forfeit:
        self.first_failure, cause = self.first_failure or error, error.__cause__
        if not isinstance(cause, BotFailureError):
            return Forfeit("illegal" if isinstance(error, IllegalAnswerError) else "error")
        forfeit = Forfeit(cause.reason, cause.lost_process)
        if cause.lost_process:
            self._restarts.append(forfeit)
            self.why_given_up = self._reason_to_give_up(cause.at_start)
        return forfeit

    def _reason_to_give_up(self, at_start: bool) -> str | None:
        restarts, hangs = len(self._restarts), sum(one.reason == "timeout" for one in self._restarts)
        if not self.has_moved and at_start:
            return "it did not start"
        if not self.has_moved and restarts >= _MOST_RESTARTS_BEFORE_A_FIRST_MOVE:
            return f"it hung or crashed {restarts} times before its first move"
        if hangs >= _MOST_HANGS_IN_A_ROW or restarts >= _MOST_RESTARTS_IN_A_ROW:
            return f"it hung or crashed {restarts} times with no move in between"
        return None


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
