"""What the single and the vector environment share: the engine's games, the spaces and the text picture."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from shutbox import Rules, _core
from shutbox._base.checks import MAX_SEED, instance, whole
from shutbox._base.errors import ArgumentError, shown
from shutbox._base.words import added

Array: TypeAlias = NDArray[np.int8]

INT8 = np.dtype(np.int8)
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 2}


def one_of(value: str | None, name: str, allowed: list[Any]) -> None:
    if not (value is None or isinstance(value, str)) or value not in allowed:
        raise ArgumentError(f"{name} must be {' or '.join(map(repr, allowed))}, not {shown(value)}")


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole(seed, "seed", 0, MAX_SEED)


class Games:
    """`count` games under one set of rules. Unlike the engine's object, this can be copied and pickled."""

    def __init__(self, rules: Rules, goal: str, count: int) -> None:
        one_of(goal, "goal", ["score", "shut"])
        self.rules, self.goal, self.count = instance(rules, Rules, "rules"), goal, count
        self.engine = _core.Episodes(rules._engine, goal == "shut", count)
        self.actions = tuple(self.engine.actions())
        self.seeded = [False] * count

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.actions))

    def observation_space(self) -> spaces.MultiDiscrete[np.int8]:
        sizes = [2] * len(self.rules.tiles) + [self.rules.sides + 1] * self.rules.dice
        return spaces.MultiDiscrete(sizes, dtype=np.int8)

    def reset(self, index: int, seed: int | None, generator: np.random.Generator) -> None:
        """Without a seed a game's dice go on, or come from `generator` the first time."""
        if seed is None and not self.seeded[index]:
            seed = int(generator.integers(MAX_SEED, dtype=np.uint64, endpoint=True))
        self.seeded[index] = True
        self.engine.reset(index, seed)

    def picture(self, index: int) -> str:
        open_tiles, roll, over, _ = self.engine.get(index)
        tiles = " ".join(
            f"[{tile if tile in open_tiles else ' ' * len(str(tile))}]" for tile in self.rules.tiles
        )
        rolled = f"  roll {added(roll)}" if roll else ""
        return tiles + rolled + (f"  score {self.rules.score(open_tiles)}" if over else "")

    def __reduce__(self) -> tuple[Any, ...]:
        games = [self.engine.get(index) for index in range(self.count)]
        return Games, (self.rules, self.goal, self.count), (self.seeded, games)

    def __setstate__(self, state: tuple[list[bool], list[Any]]) -> None:
        self.seeded, games = state
        for index, game in enumerate(games):
            self.engine.set(index, *game)
