"""A player whose choices are made in another process."""

import copy
import os
import shlex
import shutil
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from shutbox._base.checks import instance
from shutbox._base.errors import ArgumentError, shown
from shutbox._games.remote import protocol
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.protocol import Answer
from shutbox._rules.questions import plain_dice
from shutbox._rules.state import State
from shutbox._solution.solution import required

# Starting is given longer than a decision, and is never without a limit: a program that does not flush its
# output would otherwise wait for ever, with nothing to show why.
_EXTRA_SECONDS_TO_START = 10.0
_SECONDS_TO_START_UNTIMED = 60.0
_LONGEST_ERROR = 400

T = TypeVar("T")


@dataclass(frozen=True)
class Program:
    """What to run. `preamble` goes to its input before the protocol begins."""

    name: str
    command: tuple[str, ...]
    preamble: bytes = b""


def program_from(name: str, command_line: str) -> Program:
    """A command as a shell would split it. No shell runs it, so nothing in it is expanded."""
    try:
        words = shlex.split(command_line.replace("\\", "\\\\") if os.name == "nt" else command_line)
        os.fsencode(command_line)
    except ValueError as error:
        raise ArgumentError(f"the command {shown(command_line)} cannot be read: {error}") from None
    if not words or "\0" in command_line:
        raise ArgumentError(f'{shown(name)} names no command: write, say, "cmd:node bot.js"')
    if (found := shutil.which(words[0])) is None:
        raise ArgumentError(f"the player {shown(name)} cannot be run: there is no program {shown(words[0])}")
    return Program(name, (found, *words[1:]))


class RemoteBot:
    """Its process starts at the first question, and again after one that it did not survive.

    The process ends on `close`, or when this object does. A copy has its own. Threads take turns.
    """

    def __init__(self, program: Program, timeout: float | None = None) -> None:
        self.program, self.timeout, self.__name__ = program, timeout, program.name
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._chooses_dice = True

    def choose_dice(self, state: State) -> Any:
        instance(state, State, "state")
        with self._lock:
            child = self._child or self._start()
            if self._chooses_dice:
                return self._ask(child, protocol.question_of(state, protocol.DiceQuestion), "dice")
        return required(plain_dice(state.rules, state.open_tiles), "roll")

    def choose_tiles(self, state: State) -> Any:
        question = protocol.question_of(instance(state, State, "state"), protocol.TilesQuestion)
        with self._lock:
            tiles = self._ask(self._child or self._start(), question, "tiles")
        return tuple(tiles) if isinstance(tiles, list) else tiles

    def close(self) -> None:
        with self._lock:
            if self._child is not None:
                self._child = None
                self._close_child()

    def __reduce__(self) -> tuple[Any, ...]:
        return RemoteBot, (self.program, self.timeout)

    def __repr__(self) -> str:
        return f"<player {self.__name__!r} in a process of its own>"

    def _start(self) -> Child:
        limit = _SECONDS_TO_START_UNTIMED if self.timeout is None else self.timeout + _EXTRA_SECONDS_TO_START
        child = self._child = Child(self.program.command, self.timeout or limit)
        self._close_child = weakref.finalize(self, child.close)
        greeting = self.program.preamble + protocol.encode(protocol.Greeting())
        try:
            answer = self._exchange(child, greeting, limit, "protocol")
            if answer.error is not None:
                raise BotFailureError("error", answer.error[:_LONGEST_ERROR])
            if answer.protocol != protocol.VERSION:
                speaks = f"speaks protocol {shown(answer.protocol)}, not {protocol.VERSION}"
                raise BotFailureError("illegal", speaks)
        except BotFailureError as failure:
            self._discard(child)
            hint = "; does it flush its output?" if failure.reason == "timeout" else ""
            raise BotFailureError(failure.reason, f"did not start: {failure}{hint}", at_start=True) from None
        self._chooses_dice = answer.chooses_dice
        return child

    def _ask(self, child: Child, question: protocol.Question, key: str) -> Any:
        answer = self._exchange(child, protocol.encode(question), self.timeout, key)
        if answer.error is not None:
            raise BotFailureError("error", f"raised {answer.error[:_LONGEST_ERROR]}")
        return getattr(answer, key)

    def _exchange(self, child: Child, request: bytes, limit: float | None, key: str) -> Answer:
        try:
            return _read(child.exchange(request, limit), key)
        except BaseException:  # on Ctrl-C too: its next line might answer this question, not the next
            self._discard(child)
            raise

    def _discard(self, child: Child) -> None:
        self._child = None
        self._close_child.detach()
        child.close(at_once=True)


@contextmanager
def running(player: T) -> Iterator[T]:
    """The player for one run. A remote bot's copy is given, whose process ends with the block."""
    if isinstance(player, RemoteBot):
        with closing(copy.copy(player)) as own:
            yield own
    else:
        yield player


def _read(line: bytes, key: str) -> Answer:
    """An answer that has `key`, or an error."""
    try:
        answer = protocol.read_answer(line.removeprefix(b"\xef\xbb\xbf"))
        if answer.error is not None or getattr(answer, key) is not msgspec.UNSET:
            return answer
    except (msgspec.DecodeError, ValueError, RecursionError):
        pass
    text = shown(line.decode(errors="replace").strip())
    raise BotFailureError("illegal", f'wrote {text} in place of a line of JSON with "{key}"')
