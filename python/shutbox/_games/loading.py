"""Loading the bots that are named on the command line.

A process has one `sys.modules`, so two bots in it would share any `helpers` that both import, and all other
global state. Hence no process ever loads more than one: see `load_bots`.
"""

import importlib
import importlib.util
import sys
import sysconfig
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from shutbox._base.errors import ShutboxError, shown
from shutbox._base.words import listed
from shutbox._games.players import BUILT_IN, COMMAND, DiceAnswer, Player, TilesAnswer, get_player, renamed
from shutbox._games.remote.bot import RemoteBot
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.python_bot import python_program
from shutbox._games.remote.python_process import seed_generators
from shutbox._rules.state import State

_DEFAULT_NAME = "choose"


def is_python(spec: str) -> bool:
    return spec not in BUILT_IN and not spec.startswith(COMMAND)


def load_bots(specs: Sequence[str], seed: int | None = None) -> list[Player]:
    """The bots, ready to play. One Python bot is loaded here; of several, each gets a process of its own."""
    if sum(map(is_python, specs)) <= 1:
        return [load_bot(spec, seed) for spec in specs]
    bots = [in_own_process(spec, seed) for spec in specs]
    for spec, bot in zip(specs, bots, strict=True):
        if is_python(spec) and isinstance(bot, RemoteBot):
            try:
                bot.start()
            except BotFailureError as failure:
                raise ShutboxError(f"player {spec!r} {failure}") from None
    return bots


def in_own_process(spec: str, seed: int | None = None) -> Player:
    """As `load_bot`, but a Python bot is loaded in a process of its own, when it is first asked."""
    if not is_python(spec):
        return get_player(spec)
    return RemoteBot(replace(python_program(Unloaded(spec), spec), may_start_slowly=True), seed=seed)


def load_bot(spec: str, seed: int | None = None) -> Player:
    """A built-in's name, `cmd:command`, `file.py:name`, `module:name`, or `file.py` for its only player.

    A Python bot is loaded in this process, whose `random` is given `seed`. Errors call the bot by `spec`.
    """
    if not is_python(spec):
        return get_player(spec)
    source, name = _parts(spec)
    try:
        _seed(seed)  # for a bot that draws random numbers as it loads
        module = _import_file(Path(source).resolve()) if source.endswith(".py") else _import_module(source)
        bot = _only_player_in(module) if name is None else getattr(module, name, None)
        bot = bot() if isinstance(bot, type) else bot
    except (Exception, SystemExit) as error:
        what = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise ShutboxError(f"{spec} could not be loaded: {what}") from error
    _seed(seed)  # it may have imported NumPy
    if bot is None:
        raise ShutboxError(f"{source} has nothing named {shown(name or _DEFAULT_NAME)}")
    try:
        return renamed(get_player(bot), spec)
    except TypeError as error:
        raise ShutboxError(f"{spec} is not a player: {error}") from None


class Unloaded:
    """A Python bot that is pickled as its spec, and loaded by the process that unpickles it or asks it."""

    def __init__(self, spec: str) -> None:
        _parts(spec)
        self.__name__ = spec

    def choose_dice(self, state: State) -> DiceAnswer:
        return self._bot.choose_dice(state)

    def choose_tiles(self, state: State) -> TilesAnswer:
        return self._bot.choose_tiles(state)

    def __reduce__(self) -> tuple[Callable[[str], Player], tuple[str]]:
        return load_bot, (self.__name__,)

    @cached_property
    def _bot(self) -> Player:
        return load_bot(self.__name__)


def _seed(seed: int | None) -> None:
    if seed is not None:
        seed_generators(seed)


def _only_player_in(module: ModuleType) -> Any:
    """Its `choose`; or else its `choose_tiles` and any `choose_dice`; or else its one class that plays."""
    if hasattr(module, _DEFAULT_NAME):
        return getattr(module, _DEFAULT_NAME)
    if hasattr(module, "choose_tiles"):
        return module if hasattr(module, "choose_dice") else module.choose_tiles
    classes = {
        name: one
        for name, one in vars(module).items()
        if isinstance(one, type)
        and one.__module__ == module.__name__
        and (hasattr(one, "choose_tiles") or hasattr(one, _DEFAULT_NAME))
    }
    if len(classes) > 1:
        raise ValueError(f"it has several players: write {listed([f'choose = {c}' for c in classes], 'or')}")
    return next(iter(classes.values()), None)


def _parts(spec: str) -> tuple[str, str | None]:
    """The file or module, and the name in it if one is given."""
    source, _, name = (spec, "", None) if spec.endswith(".py") else spec.rpartition(":")
    if not source:
        others = listed(BUILT_IN, "or")
        raise ShutboxError(f"there is no player {shown(spec)}: give file.py:function, cmd:command, {others}")
    if source.endswith(".py") and not Path(source).is_file():
        raise ShutboxError(f"there is no file {source!r}")
    return source, name


def _import_module(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    # The name keeps apart files that share a stem, and is the same in every process, so that bots pickle.
    name = f"_shutbox_bot_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"{path} is not a Python file")
        # Its neighbours come before installed packages, but a `csv.py` among them must not replace Python's.
        sys.path[:0] = [sysconfig.get_path("stdlib"), str(path.parent)]
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
