"""Loading the bots that are named on the command line.

A process has one `sys.modules`, so two bots in it would share any `helpers` that both import, and all other
global state. Hence no process ever loads more than one.
"""

import importlib
import importlib.util
import pickle
import sys
import sysconfig
import zlib
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

from shutbox._base.errors import ShutboxError, short_repr
from shutbox._base.words import listed
from shutbox._games.players import (
    COMMAND,
    NAMED_PLAYERS,
    FunctionPlayer,
    Player,
    built_in_name,
    get_player,
    is_ours,
)
from shutbox._games.remote.bot import RemoteBot
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program
from shutbox._games.remote.python_bot import python_program
from shutbox._games.remote.python_process import seed_generators

_DEFAULT_NAME = "choose"


def is_python(spec: str) -> bool:
    return built_in_name(spec) is None and not spec.startswith(COMMAND)


def load_bot(spec: str, seed: int | None = None, *, own_process: bool = False) -> Player:
    """A built-in's name, `cmd:command`, `file.py:name`, `module:name`, or `file.py` for its only player.

    A Python bot is loaded here and now or, with `own_process`, elsewhere when it is first asked. That
    process's `random` is given `seed`. Errors call the bot by `spec`.
    """
    if not is_python(spec):
        return get_player(spec)
    source, name = _parts(spec)
    if own_process:
        return RemoteBot(program_loading(spec), seed=seed)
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
        raise ShutboxError(f"{source} has nothing named {short_repr(name or _DEFAULT_NAME)}")
    try:
        player = get_player(bot)
    except TypeError as error:
        raise ShutboxError(f"{spec} is not a player: {error}") from None
    if is_ours(player) or isinstance(player, RemoteBot):
        return player
    return (
        _LoadedFunction(player.function, spec)
        if isinstance(player, FunctionPlayer)
        else _LoadedObject(player, spec)
    )


def load_bots(specs: Sequence[str], seed: int | None = None) -> list[Player]:
    """Bots that are to meet, all loaded by now. Of several in Python, each has a process of its own."""
    bots = [load_bot(spec, seed, own_process=sum(map(is_python, specs)) > 1) for spec in specs]
    for spec, bot in zip(specs, bots, strict=True):
        if is_python(spec) and isinstance(bot, RemoteBot):
            try:
                bot.start()
            except BotFailureError as failure:
                raise ShutboxError(f"player {spec!r} {failure}") from None
    return bots


def program_loading(spec: str, *, shares_path: bool = True) -> Program:
    """A program that loads a Python bot and plays as it. `shares_path` is as for `command_for`."""
    return python_program(spec, pickle.dumps(_PickledAsSpec(spec)), shares_path=shares_path)


class _PickledAsSpec:
    """Whichever process unpickles this loads the bot for itself."""

    def __init__(self, spec: str) -> None:
        self.__name__ = spec

    def __reduce__(self) -> tuple[Callable[[str], Player], tuple[str]]:
        return load_bot, (self.__name__,)


class _LoadedFunction(FunctionPlayer, _PickledAsSpec):
    pass


class _LoadedObject(_PickledAsSpec):
    def __init__(self, player: Player, spec: str) -> None:
        super().__init__(spec)
        self.choose_dice, self.choose_tiles = player.choose_dice, player.choose_tiles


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
        others = listed(NAMED_PLAYERS, "or")
        raise ShutboxError(
            f"there is no player {short_repr(spec)}: give file.py:function, cmd:command, {others}"
        )
    if source.endswith(".py") and not Path(source).is_file():
        raise ShutboxError(f"there is no file {source!r}")
    return source, name


def _import_module(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    packages = list(takewhile(lambda folder: (folder / "__init__.py").is_file(), path.parents))
    # The name keeps apart files that share a stem. It begins with any package's, for relative imports.
    prefix = "".join(f"{package.name}." for package in reversed(packages))
    name = f"{prefix}_shutbox_bot_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"{path} is not a Python file")
        # Its neighbours come before installed packages, but a `csv.py` among them must not replace Python's.
        sys.path[:0] = [sysconfig.get_path("stdlib"), str(path.parent), str(path.parents[len(packages)])]
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
