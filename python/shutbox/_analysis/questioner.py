"""Asking a user's player the questions of an exact grade."""

import time
from math import inf
from typing import NamedTuple

from shutbox import _core
from shutbox._analysis.seats import Seat
from shutbox._base.errors import PlayerError, ShutboxError
from shutbox._games.chances import Chances
from shutbox._games.referee import Forfeit, Referee
from shutbox._games.remote.bot import RemoteBot
from shutbox._rules.rules import Faces, Tiles
from shutbox._rules.state import Decision, State
from shutbox._rules.watched_state import WatchedState
from shutbox._solution.solution import Solution

_ASKED_AGAIN_AT_THE_END = 1000
# A player that has been consistent in one seat is checked less often in the others.
_QUESTIONS_PER_REPEAT_IN_LATER_SEATS = 16


class EngineGrade(NamedTuple):
    """A grade as the engine returns it."""

    chances: list[tuple[int, float]]
    """Of each final score, leaving out the forfeited turns."""
    forfeit_chance: float
    mistakes: list[Decision]
    mistake_count: int
    regret: float
    dice_regret: float
    """The part of `regret` that comes of rolling the wrong number of dice."""
    mean_rolls: float
    packed_endings: bytes


class InconsistentPlayerError(PlayerError):
    """A player answered one question in two ways, so it cannot be graded exactly."""


class OutOfTimeError(ShutboxError):
    """A `Questioner`'s deadline has passed."""


class Questioner:
    """Asks one player about any number of seats, one after another.

    A forfeit is answered to the engine as a choice of 0 dice or of no tiles.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.deadline = inf
        """The `time.monotonic()` after which `grade` raises `OutOfTimeError`."""
        self.reads_round = False
        """Whether any answer so far may have depended on the other seats."""
        self._fatal_questions: set[tuple[Tiles, Faces | None]] = set()
        self._first_answers: list[tuple[WatchedState, Chances]] = []
        self._seats_graded = self._questions = 0

    def grade(self, perfect: Solution, seat: Seat, mistakes: int | None) -> EngineGrade:
        """Follows the player through every turn that it can have in this seat.

        Raises `InconsistentPlayerError` if it is seen to have memory or randomness.
        """
        self._seat, self._referee.where = seat, seat.in_words
        grade = EngineGrade(*_core.evaluate_bot(perfect._engine, self, mistakes, Decision))
        while self._first_answers:
            self._confirm(*self._first_answers.pop())
        self._seats_graded += 1
        return grade

    def dice(self, open_tiles: Tiles) -> Chances:
        """The engine calls this, and `tiles`."""
        return self._confirmed_answer(self._seat.state(open_tiles, None))

    def tiles(self, open_tiles: Tiles, roll: Faces) -> Chances:
        return self._confirmed_answer(self._seat.state(open_tiles, roll))

    def _confirmed_answer(self, state: WatchedState) -> Chances:
        """Asks twice, and keeps the first questions to ask again at the end, to catch chance and memory."""
        if time.monotonic() > self.deadline:
            raise OutOfTimeError("the time limit has passed")
        answer = self._answer(state)
        if answer is None:
            return _forfeit(state)
        self._questions += 1
        if not self._seats_graded or self._questions % _QUESTIONS_PER_REPEAT_IN_LATER_SEATS == 0:
            self._confirm(state, answer)
        if not self._seats_graded and len(self._first_answers) < _ASKED_AGAIN_AT_THE_END:
            self._first_answers.append((state, answer))
        return answer

    def _confirm(self, state: WatchedState, answer: Chances) -> None:
        if (again := self._answer(state)) is not None and again != answer:
            raise self._referee.failure(
                state,
                "cannot be graded exactly, as it has memory or randomness (answer with chances, or use "
                f"simulate): it answered in two ways, {_in_words(answer)} and then {_in_words(again)},",
                InconsistentPlayerError,
            )

    def _answer(self, state: WatchedState) -> Chances | None:
        """`None` if the question costs the player its process, or the player has been given up."""
        question, player = (state.open_tiles, state.roll), self._referee.player
        if question in self._fatal_questions:
            return None
        answer = self._referee.ask(state)
        self.reads_round |= player.reads_round if isinstance(player, RemoteBot) else state.round_was_read
        if not isinstance(answer, Forfeit):
            return answer
        if answer.lost_process:
            self._fatal_questions.add(question)
            return None
        return _forfeit(state)


def _forfeit(state: State) -> Chances:
    return [(0 if state.roll is None else (), 1.0)]


def _in_words(answer: Chances) -> str:
    if len(answer) > 1:
        return str({choice: float(f"{chance:.6g}") for choice, chance in answer})
    return str(answer[0][0] or "by failing")
