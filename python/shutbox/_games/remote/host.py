"""A Python player behind the protocol: `isolated` puts it there, and `serve` is what its process runs."""

import base64
import operator
import os
import pickle
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import PathFinder
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, BinaryIO

from shutbox._base.errors import ArgumentError, ShutboxError, shown
from shutbox._games.players import Player, function_of, get_player, is_ours
from shutbox._games.remote import protocol
from shutbox._games.remote.bot import Program, RemoteBot
from shutbox._games.remote.protocol import Answer

_START = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from {__name__} import serve; serve()"
_PACKAGE = Path(__file__).parents[2]
_MORE_THAN_ANY_MOVE = 100
_SHORTEST_TIMEOUT, _LONGEST_TIMEOUT = 0.001, 1_000_000


def checked_timeout(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {shown(timeout)}")
    if not _SHORTEST_TIMEOUT <= timeout <= _LONGEST_TIMEOUT:
        raise ArgumentError(
            f"timeout must be from {_SHORTEST_TIMEOUT} to {_LONGEST_TIMEOUT:,} seconds, not {shown(timeout)}"
        )
    return float(timeout)


def isolated(player: Player, name: str, timeout: float | None) -> Player:
    """A user's player in a process of its own. Built-ins and solutions need none."""
    if is_ours(player):
        return player
    return RemoteBot(player.program if isinstance(player, RemoteBot) else _hosted(player, name), timeout)


def _hosted(player: Player, name: str) -> Program:
    """A program that plays as a copy of `player`. Lambdas and a notebook's functions go as their code."""
    import cloudpickle

    try:
        with _by_value_if_not_importable(function_of(player) or player):
            copy = cloudpickle.dumps(player)
    except Exception as error:
        raise ArgumentError(
            f"the player {shown(name)} cannot be copied to a process of its own ({error}): "
            "let it open files, locks and connections when it is first asked"
        ) from error
    command = (sys.executable, "-c", _START, *map(str, sys.path))
    return Program(name, command, base64.b64encode(copy) + b"\n")


@contextmanager
def _by_value_if_not_importable(bot: object) -> Iterator[None]:
    """A file that was loaded by its path is in `sys.modules`, but no other process could import it."""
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
    requests, answers = _take_over_stdio()
    with requests, answers:
        for answer in _answers(requests):
            answers.write(protocol.encode(answer) + b"\n")
            answers.flush()


def _take_over_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Keeps the pipes for the protocol. What the player prints goes to stderr, and it has nothing to read."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _answers(requests: Iterator[bytes]) -> Iterator[Answer]:
    try:
        player = get_player(pickle.loads(base64.b64decode(next(requests))))
    except (Exception, SystemExit) as error:
        yield _failure(error, str(error) if isinstance(error, ShutboxError) else repr(error))
        return
    for request in map(protocol.read_request, requests):
        try:
            answer = _answer(player, request)
        except (Exception, SystemExit) as error:
            answer = _failure(error, repr(error))
        yield answer


def _answer(player: Player, request: protocol.Greeting | protocol.Question) -> Answer:
    if isinstance(request, protocol.Greeting):
        return Answer(protocol=protocol.VERSION, chooses_dice=function_of(player) is None)
    if isinstance(request, protocol.DiceQuestion):
        return Answer(dice=_plain(player.choose_dice(protocol.state_of(request))))
    tiles = player.choose_tiles(protocol.state_of(request))
    if isinstance(tiles, Iterable) and not isinstance(tiles, str | bytes):
        return Answer(tiles=[_plain(tile) for tile in islice(tiles, _MORE_THAN_ANY_MOVE)])
    return Answer(tiles=_plain(tiles))


def _plain(value: Any) -> object:
    """A whole number as an `int`. Anything else is put so that JSON can carry it to be refused."""
    if value is None or isinstance(value, bool):
        return value
    with suppress(TypeError):
        if abs(number := operator.index(value)) < 2**63:
            return number
    return shown(value)


def _failure(error: BaseException, text: str) -> Answer:
    """With the last place in the player's own code that the error passed."""
    frames = [*traceback.extract_tb(error.__traceback__)]
    if error.__cause__:
        frames += traceback.extract_tb(error.__cause__.__traceback__)
    theirs = [f for f in frames if _PACKAGE not in Path(f.filename).parents and "<frozen" not in f.filename]
    place = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return Answer(error=(text[:200] + place).encode(errors="replace").decode())
