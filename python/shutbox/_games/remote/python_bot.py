"""A Python player in a process of its own: `isolated` sends it there, and `serve` answers for it."""

import base64
import io
import marshal
import operator
import pickle
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.machinery import PathFinder
from itertools import chain, islice
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any

from shutbox._base.checks import one_of
from shutbox._base.errors import ArgumentError, ShutboxError, short_repr
from shutbox._games.chances import as_number
from shutbox._games.players import Player, function_of, get_player, is_ours
from shutbox._games.remote import protocol
from shutbox._games.remote.bot import RemoteBot
from shutbox._games.remote.program import Program, check_can_start_processes
from shutbox._games.remote.protocol import Answer
from shutbox._games.remote.python_process import command_for, protocol_pipes, seed_generators
from shutbox._rules.state import State

_PACKAGE = Path(__file__).parents[2]
_MORE_THAN_ANY_MOVE = 100
_SHORTEST_TIMEOUT, _LONGEST_TIMEOUT = 0.001, 1_000_000


def checked_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {short_repr(timeout)}")
    if not _SHORTEST_TIMEOUT <= timeout <= _LONGEST_TIMEOUT:
        allowed = f"from {_SHORTEST_TIMEOUT} to {_LONGEST_TIMEOUT:,} seconds"
        raise ArgumentError(f"timeout must be {allowed}, not {short_repr(timeout)}")
    return float(timeout)


def allows_forfeits(on_error: str) -> bool:
    return one_of(on_error, "on_error", ("raise", "forfeit")) == "forfeit"


def isolated(player: Player, name: str, timeout: float | None) -> Player:
    """A user's player in a process of its own. Built-ins and solutions need none."""
    if is_ours(player):
        return player
    if isinstance(player, RemoteBot):
        return RemoteBot(player.program, timeout)
    check_can_start_processes()
    return RemoteBot(python_program(name, _pickled(player, name)), timeout)


def python_program(name: str, pickled: bytes, *, shares_path: bool = True) -> Program:
    """A program that plays as the pickled player. `shares_path` is as for `command_for`."""
    check_can_start_processes()
    return Program(name, command_for(serve, shares_path=shares_path), base64.b64encode(pickled) + b"\n")


def _pickled(player: Player, name: str) -> bytes:
    """Lambdas and a notebook's functions are sent as code."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> object:
            if isinstance(value, CodeType):  # cloudpickle would drop the file's name, which errors give
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    try:
        with _by_value_if_not_importable(function_of(player) or player):
            Pickler(pickled := io.BytesIO()).dump(player)
            return pickled.getvalue()
    except Exception as error:
        raise ArgumentError(
            f"the player {short_repr(name)} cannot be copied to a process of its own ({error}): "
            "let it open files, locks and connections when it is first asked"
        ) from error


@contextmanager
def _by_value_if_not_importable(bot: object) -> Iterator[None]:
    """Has cloudpickle send the code of a module that was loaded by its path, as others cannot import it."""
    import cloudpickle

    name = getattr(bot, "__module__", None) or ""
    module, top = sys.modules.get(name), name.partition(".")[0]
    settled = top == "shutbox" or name in cloudpickle.list_registry_pickle_by_value()
    if settled or not hasattr(module, "__file__") or PathFinder.find_spec(top):
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def serve() -> None:
    """What the player's process runs. Its first line of input is the pickled player."""
    with protocol_pipes() as (requests, answers):
        for answer in _answers(requests):
            answers.write(protocol.encode(answer) + b"\n")
            answers.flush()


def _answers(lines: Iterator[bytes]) -> Iterator[Answer]:
    pickled, requests = next(lines), map(protocol.read_request, lines)
    greeting = next(requests)
    try:
        _take_seed(greeting)  # before loading too, for a player that draws random numbers as it loads
        player = get_player(pickle.loads(base64.b64decode(pickled)))
    except (Exception, SystemExit) as error:
        yield _failure(error, str(error) if isinstance(error, ShutboxError) else repr(error))
        return
    for request in chain([greeting], requests):
        _take_seed(request)
        if isinstance(request, protocol.Greeting):
            yield Answer(protocol=protocol.VERSION, chooses_dice=function_of(player) is None)
            continue
        state = protocol.state_of(request)
        try:
            answer = _answer(player, request, state)
        except (Exception, SystemExit) as error:
            # The `repr` of an `OSError` leaves out the file's name.
            text = f"{type(error).__name__}: {error}" if isinstance(error, OSError) else repr(error)
            answer = _failure(error, text)
        answer.reads_round = state.round_was_read
        yield answer


def _take_seed(request: protocol.Greeting | protocol.Question) -> None:
    if isinstance(request.seed, int):
        seed_generators(request.seed)


def _answer(player: Player, question: protocol.Question, state: State) -> Answer:
    about_dice = isinstance(question, protocol.DiceQuestion)
    choice: Any = player.choose_dice(state) if about_dice else player.choose_tiles(state)
    plain = _plain_number if about_dice else _plain_tiles
    if isinstance(choice, Mapping):
        chances = [(one, as_number(chance), chance) for one, chance in choice.items()]
        return Answer(
            chances=[
                (plain(one), short_repr(chance) if number is None else number)
                for one, number, chance in chances
                if number != 0
            ]
        )
    return Answer(dice=plain(choice)) if about_dice else Answer(tiles=plain(choice))


def _plain_tiles(tiles: Any) -> object:
    if isinstance(tiles, Iterable) and not isinstance(tiles, str | bytes):
        return [_plain_number(tile) for tile in islice(tiles, _MORE_THAN_ANY_MOVE)]
    return _plain_number(tiles)


def _plain_number(value: Any) -> object:
    """A whole number as an `int`. Anything else in a form that JSON can carry, for the referee to refuse."""
    if value is None or isinstance(value, bool):
        return value
    with suppress(TypeError):
        if abs(number := operator.index(value)) < 2**63:
            return number
    return short_repr(value)


def _failure(error: BaseException, text: str) -> Answer:
    """The error, with the last line of the player's own code that it passed through."""
    cause = error.__cause__ if isinstance(error, ShutboxError) and error.__cause__ else error
    if isinstance(cause, SyntaxError) and cause.text:  # its message has the file and the line's number
        place, line = "", cause.text
    elif frame := _last_own_frame(cause):
        place, line = f" ({frame.filename}, line {frame.lineno})", frame.line or ""
    else:
        place = line = ""
    text, line = (part.encode(errors="replace").decode() for part in (text[:200] + place, line.strip()[:200]))
    return Answer(error=text, source_line=line)


def _last_own_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The innermost frame outside shutbox and, if there is one, outside all installed libraries too."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((str(_PACKAGE / "_"), "<frozen", "<string>"))
    ]
    frames = [frame for frame in frames if not frame.filename.startswith(libraries)] or frames
    return frames[-1] if frames else None
