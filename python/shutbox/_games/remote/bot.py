"""A player whose choices are made in another process."""

import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

import msgspec

from shutbox._base.checks import instance
from shutbox._base.errors import short_repr
from shutbox._games.remote import protocol
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program
from shutbox._games.remote.protocol import Answer
from shutbox._rules.questions import plain_dice
from shutbox._rules.state import State
from shutbox._solution.solution import required

_EXTRA_SECONDS_TO_LOAD = 10.0
_EXTRA_SECONDS_TO_WARM_UP = 10.0
# Even where decisions have no limit, or a command that does not flush its output would keep us waiting.
_SECONDS_FOR_A_COMMAND_TO_LOAD = 60.0
_SECONDS_TO_ANSWER_AFTER_A_STRAY_LINE = 0.5
_LONGEST_LINE = 65_536
_LONGEST_ERROR = 400
_SEEDS = 2**32  # a range that any language's integers hold

T = TypeVar("T")


class _WarmUp:
    """The extra time that a new process has until it first chooses between moves, as it may fill a table.

    A bot that hangs is restarted often, so each process gets only what the last suggests that it needs.
    """

    def __init__(self) -> None:
        self._allowed, self._has_succeeded = _EXTRA_SECONDS_TO_WARM_UP, False
        self.seconds_left = self._used = 0.0

    def begin(self) -> None:
        self.seconds_left, self._used = self._allowed, 0.0

    def note_answer(self, seconds: float, was_a_choice: bool) -> None:
        self._used += seconds
        self.seconds_left = 0.0 if was_a_choice else max(0.0, self._allowed - self._used)
        if was_a_choice:
            needed = max(2 * self._used, self._allowed if self._has_succeeded else 0.0)
            self._allowed, self._has_succeeded = min(needed, _EXTRA_SECONDS_TO_WARM_UP), True

    def note_timeout(self) -> None:
        if not self._has_succeeded:
            self._allowed /= 2


class RemoteBot:
    """Its process starts at the first question, and again after a question that it did not survive.

    The process ends on `close`, or when this object is deleted. A copy has a process of its own. Threads
    that share the object are answered one at a time.

    Args:
        timeout: The most seconds for one answer.
        seed: For the random numbers of each process that it starts.
        on_print: Is given what the process writes to stderr, which otherwise goes to ours.
    """

    def __init__(
        self,
        program: Program,
        timeout: float | None = None,
        seed: int | None = None,
        on_print: Callable[[bytes], None] | None = None,
    ) -> None:
        self.program, self.timeout, self.__name__ = program, timeout, program.name
        self.chooses_dice = True
        """False once the bot has said that it leaves the dice to us."""
        self.reads_round = False
        """Whether any answer so far may have depended on the other seats."""
        self._seed, self._on_print = seed, on_print
        self._next_seed: int | None = None
        self._lock, self._warm_up = threading.Lock(), _WarmUp()
        self._child: Child | None = None

    def choose_dice(self, state: State) -> Any:
        instance(state, State, "state")
        with self._lock:
            child = self._child or self._start()
            if self.chooses_dice:
                return self._ask(child, protocol.question_of(state, protocol.DiceQuestion), "dice")
        return required(plain_dice(state.rules, state.open_tiles), "roll")

    def choose_tiles(self, state: State) -> Any:
        question = protocol.question_of(instance(state, State, "state"), protocol.TilesQuestion)
        with self._lock:
            return self._ask(self._child or self._start(), question, "tiles")

    def start(self) -> None:
        """Starts the process now, so that a `BotFailureError` in loading shows before any play."""
        with self._lock:
            if self._child is None:
                self._start()

    def reseed(self, seed: int) -> None:
        """Sends the bot a new seed with the next question."""
        self._next_seed = seed

    def close(self) -> None:
        with self._lock:
            if self._child is not None:
                self._child = None
                self._close_child()

    def __reduce__(self) -> tuple[Any, ...]:
        return RemoteBot, (self.program, self.timeout, self._seed)

    def __repr__(self) -> str:
        return f"<player {self.__name__!r} in a process of its own>"

    def _start(self) -> Child:
        is_command = not self.program.preamble
        untimed = _SECONDS_FOR_A_COMMAND_TO_LOAD if is_command else None
        limit = untimed if self.timeout is None else self.timeout + _EXTRA_SECONDS_TO_LOAD
        child = self._child = Child(self.program, _LONGEST_LINE, self._on_print)
        self._close_child = weakref.finalize(self, child.close)
        greeting = protocol.Greeting() if self._seed is None else protocol.Greeting(seed=self._seed % _SEEDS)
        try:
            answer = self._exchange(
                child, self.program.preamble + protocol.encode(greeting), limit, "protocol"
            )
            if answer.error is not None:
                raise _reported_error(answer, "")
            if answer.protocol != protocol.VERSION:
                speaks = f"speaks protocol {short_repr(answer.protocol)}, not {protocol.VERSION}"
                raise BotFailureError("illegal", speaks)
        except BotFailureError as cause:
            self._discard(child)
            hint = "; does it flush its output?" if cause.reason == "timeout" and is_command else ""
            failure = BotFailureError(cause.reason, f"did not start: {cause}{hint}")
            failure.at_start, failure.lost_process, failure.source_line = True, True, cause.source_line
            raise failure from None
        self.chooses_dice = answer.chooses_dice
        self._warm_up.begin()
        return child

    def _ask(self, child: Child, question: protocol.Question, key: str) -> Any:
        if self._next_seed is not None:
            question.seed, self._next_seed = self._next_seed % _SEEDS, None
        extra, began = self._warm_up.seconds_left, time.monotonic()
        try:
            answer = self._exchange(
                child, protocol.encode(question), self.timeout and self.timeout + extra, key
            )
        except BotFailureError as failure:
            if extra and failure.reason == "timeout":
                self._warm_up.note_timeout()
                failure.what = f"gave no answer within {self.timeout:g} s (and {extra:.1f} s for starting)"
            raise
        if extra:
            self._warm_up.note_answer(time.monotonic() - began, was_a_choice=len(question.moves) > 1)
        self.reads_round |= answer.reads_round
        if answer.error is not None:
            raise _reported_error(answer, "raised ")
        if (choice := getattr(answer, key)) is msgspec.UNSET:
            return _as_mapping(answer.chances, key)
        return tuple(choice) if isinstance(choice, list) else choice

    def _exchange(self, child: Child, request: bytes, limit: float | None, key: str) -> Answer:
        try:
            line = child.exchange(request, limit)
            if answer := _read(line, key):
                return answer
            is_in_step = _skip_to_answer(child, key)
        except BaseException as error:  # on Ctrl-C too, or its late answer would be taken for the next one
            self._discard(child)
            if isinstance(error, BotFailureError):
                error.lost_process = True
            raise
        text = short_repr(line.decode(errors="replace").strip())
        failure = BotFailureError("illegal", f'wrote {text} in place of a line of JSON with "{key}"')
        if is_in_step:
            self.reads_round = True
        else:
            self._discard(child)
            failure.lost_process = True
        raise failure

    def _discard(self, child: Child) -> None:
        self._child = None
        self._close_child.detach()
        child.close(at_once=True)


@contextmanager
def running(player: T, seed: int | None = None) -> Iterator[T | RemoteBot]:
    """The player for one run. For a remote bot that is a copy with this seed, whose process ends with it."""
    if isinstance(player, RemoteBot):
        with closing(RemoteBot(player.program, player.timeout, seed)) as own:
            yield own
    else:
        yield player


def _read(line: bytes, key: str) -> Answer | None:
    """The line as an answer, if it has `key`, chances or an error."""
    try:
        answer = protocol.read_answer(line.decode("utf-8-sig") if line[0] > 127 else line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    is_empty = answer.error is None and getattr(answer, key) is answer.chances is msgspec.UNSET
    return None if is_empty else answer


def _skip_to_answer(child: Child, key: str) -> bool:
    """Reads past a stray print to the answer behind it, so that the bot need not be restarted."""
    deadline = time.monotonic() + _SECONDS_TO_ANSWER_AFTER_A_STRAY_LINE
    with suppress(BotFailureError):
        while (left := deadline - time.monotonic()) > 0:
            if _read(child.exchange(None, left), key):
                return True
    return False


def _reported_error(answer: Answer, prefix: str) -> BotFailureError:
    failure = BotFailureError("error", prefix + (answer.error or "")[:_LONGEST_ERROR])
    failure.source_line = answer.source_line[:_LONGEST_ERROR]
    return failure


def _as_mapping(pairs: Any, key: str) -> dict[Any, Any]:
    """The protocol's `chances` as a Python player would give them."""
    chances: dict[Any, Any] = {}
    try:
        for choice, chance in pairs:
            choice = tuple(choice) if key == "tiles" else choice
            chances[choice] = chances[choice] + chance if choice in chances else chance
    except (TypeError, ValueError):
        raise BotFailureError(
            "illegal", f"gave {short_repr(pairs)} for pairs of a choice and its chance"
        ) from None
    return chances
