"""What the environments share: their arguments, the engine's games, and the spaces."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from shutbox import Rules, State
from shutbox._base.checks import MAX_SEED, flag, instance, whole
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._rules.questions import check_open, episodes
from shutbox._rules.rules import Tiles

from ._pictures import Box

Array: TypeAlias = NDArray[np.int8]
RulesIn: TypeAlias = Rules | Mapping[str, Any]

INT8 = np.dtype(np.int8)
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


def one_of(value: str | None, name: str, allowed: list[Any]) -> None:
    if not (value is None or isinstance(value, str)) or value not in allowed:
        raise ArgumentError(f"{name} must be {' or '.join(map(repr, allowed))}, not {short_repr(value)}")


def raises_on_illegal(on_illegal: str) -> bool:
    one_of(on_illegal, "on_illegal", ["end", "raise"])
    return on_illegal == "raise"


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole(seed, "seed", 0, MAX_SEED)


def checked_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    """Others only get a warning, since a wrapper may pass its own options through."""
    options = {} if options is None else instance(options, dict, "options")
    if unknown := [key for key in options if key not in known]:
        warnings.warn(f"reset() ignores {short_repr(unknown)}: its options are {list(known)}", stacklevel=3)
    return options


class Games:
    """`count` games under one set of rules. Unlike the engine's object, this can be copied and pickled."""

    def __init__(self, rules: RulesIn, goal: str = "score", count: int = 1, auto_roll: bool = False) -> None:
        one_of(goal, "goal", ["score", "shut"])
        # An `EnvSpec` that has been through JSON holds the fields of the rules.
        self.rules = Rules(**rules) if isinstance(rules, Mapping) else instance(rules, Rules, "rules")
        self.goal, self.count, self.auto_roll = goal, count, flag(auto_roll, "auto_roll")
        self.engine = episodes(self.rules, goal == "shut", count, self.auto_roll)
        self.actions = tuple(self.engine.actions())
        self.seeded = [False] * count

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.actions))

    def observation_space(self) -> spaces.MultiDiscrete[np.int8]:
        sizes = [2] * len(self.rules.all_tiles) + [self.rules.sides + 1] * self.rules.dice
        return spaces.MultiDiscrete(sizes, dtype=np.int8)

    def start_from(self, options: dict[str, Any]) -> Tiles | None:
        if options.get("open_tiles") is None:
            return None
        if not (open_tiles := check_open(self.rules, options["open_tiles"])):
            raise ArgumentError("open_tiles is empty, but a turn cannot start on a shut box")
        return open_tiles

    def reset(
        self, index: int, seed: int | None, generator: np.random.Generator, open_tiles: Tiles | None
    ) -> None:
        """Without a seed a game's dice go on, or come from `generator` the first time."""
        if seed is None and not self.seeded[index]:
            seed = _seed_from(generator)
        self.seeded[index] = True
        self.engine.reset(index, seed, open_tiles)

    def reseed(self, generator: np.random.Generator) -> None:
        """Gives the games that have begun new dice from here on. The others will draw theirs on `reset`."""
        for index in range(self.count):
            if self.seeded[index]:
                open_tiles, roll, over, _ = self.engine.get(index)
                self.engine.set(index, open_tiles, roll, over, _seed_from(generator))

    def end(self, index: int) -> None:
        open_tiles, roll, _, dice = self.engine.get(index)
        self.engine.set(index, open_tiles, roll, True, dice)

    def view(self, state: State) -> tuple[Array, Array]:
        """The observation and the action mask for a state of any game under these rules."""
        over = not (state.moves or state.dice_options)
        observation, mask = self.engine.view(state.open_tiles, state.roll, over)
        return np.frombuffer(observation, INT8), np.frombuffer(mask, INT8)

    def box(self, index: int) -> Box:
        open_tiles, roll, over, _ = self.engine.get(index)
        return Box(open_tiles, roll, self.rules.score(open_tiles) if over else None)

    def __reduce__(self) -> tuple[Any, ...]:
        games = [self.engine.get(index) for index in range(self.count)]
        return Games, (self.rules, self.goal, self.count, self.auto_roll), (self.seeded, games)

    def __setstate__(self, state: tuple[list[bool], list[Any]]) -> None:
        self.seeded, games = state
        for index, game in enumerate(games):
            self.engine.set(index, *game)


def _seed_from(generator: np.random.Generator) -> int:
    return int(generator.integers(MAX_SEED, dtype=np.uint64, endpoint=True))
