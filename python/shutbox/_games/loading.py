"""Loading the bots that are named on the command line."""

import importlib
import importlib.util
import sys
import zlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import SupportsIndex

from shutbox._base.errors import ShutboxError, shown
from shutbox._base.words import listed
from shutbox._games.players import BUILT_IN, COMMAND, Player, get_player, renamed
from shutbox._rules.rules import TilesIn
from shutbox._rules.state import State

_DEFAULT_NAME = "choose"


def is_python(spec: str) -> bool:
    return spec not in BUILT_IN and not spec.startswith(COMMAND)


def load_bot(spec: str) -> Player:
    """A built-in's name, `cmd:command`, `file.py:name`, `module:name`, or `file.py` for its `choose`.

    Errors will call the bot by `spec`.
    """
    if not is_python(spec):
        return get_player(spec)
    source, name = _parts(spec)
    try:
        module = _import_file(Path(source).resolve()) if source.endswith(".py") else _import_module(source)
        bot = getattr(module, name, None)
        bot = bot() if isinstance(bot, type) else bot
    except (Exception, SystemExit) as error:
        raise ShutboxError(f"{spec} could not be loaded: {type(error).__name__}: {error}") from error
    if bot is None:
        raise ShutboxError(f"{source} has nothing named {shown(name)}")
    try:
        return renamed(get_player(bot), spec)
    except TypeError as error:
        raise ShutboxError(f"{spec} is not a player: {error}") from None


class Unloaded:
    """A Python bot that goes to another process as its spec. None of its code runs here until it is asked."""

    def __init__(self, spec: str) -> None:
        _parts(spec)
        self.__name__ = spec

    def choose_dice(self, state: State) -> SupportsIndex:
        return self._bot.choose_dice(state)

    def choose_tiles(self, state: State) -> TilesIn:
        return self._bot.choose_tiles(state)

    def __reduce__(self) -> tuple[Callable[[str], Player], tuple[str]]:
        return load_bot, (self.__name__,)

    @cached_property
    def _bot(self) -> Player:
        return load_bot(self.__name__)


def _parts(spec: str) -> tuple[str, str]:
    source, _, name = (f"{spec}:{_DEFAULT_NAME}" if spec.endswith(".py") else spec).rpartition(":")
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
        sys.path.append(str(path.parent))
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
