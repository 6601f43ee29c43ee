"""Many games at a time, stepped in the engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from shutbox import Rules
from shutbox._base.checks import MAX_SEED, few, instance, whole
from shutbox._base.errors import ArgumentError
from shutbox._rules.rules import DEFAULT_RULES, Tiles

from ._games import INT8, Array, Games, checked_seed, one_of

_MAX_ENVS = 2**20


class ShutTheBoxVectorEnv(VectorEnv[Array, ArrayLike, NDArray[Any]]):
    """Behaves as a `SyncVectorEnv` of `ShutTheBoxEnv`: a game that has ended restarts at its next step."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = DEFAULT_RULES,
        goal: str = "score",
        *,
        on_illegal: str = "end",
        render_mode: str | None = None,
    ) -> None:
        one_of(on_illegal, "on_illegal", ["end", "raise"])
        one_of(render_mode, "render_mode", [None, *self.metadata["render_modes"]])
        self.num_envs = whole(num_envs, "num_envs", 1, _MAX_ENVS)
        self._games = Games(rules, goal, self.num_envs)
        self._raises = on_illegal == "raise"
        self.render_mode = render_mode
        self.single_action_space = self._games.action_space()
        self.single_observation_space = self._games.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def actions(self) -> tuple[int | Tiles, ...]:
        """What each action means: the numbers of dice come first, then every move."""
        return self._games.actions

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """One seed stands for `seed`, `seed + 1` and so on. `options["reset_mask"]` picks games to reset."""
        seeds = self._seeds(seed)
        options = {} if options is None else instance(options, dict, "options")
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ArgumentError(f"reset_mask must hold {self.num_envs} booleans")
        super().reset(seed=seeds[0])
        for index in np.flatnonzero(chosen).tolist():
            self._games.reset(index, seeds[index], self.np_random)
        return self._rows(self._games.engine.observations()), self._info(np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Array, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise ArgumentError(
                f"actions must be {self.num_envs} integers, not {numbers.dtype} in the shape {numbers.shape}"
            )
        if not all(self._games.seeded):
            raise ArgumentError("call reset() before step()")
        engine = self._games.engine
        rewards, over, illegal = engine.step_all(numbers.astype(np.int64, copy=False).tobytes(), self._raises)
        return (
            self._rows(engine.observations()),
            np.frombuffer(rewards, np.float64),
            np.frombuffer(over, np.bool_),
            np.zeros(self.num_envs, np.bool_),
            self._info(np.frombuffer(illegal, np.bool_)),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, one row for each game."""
        return self._rows(self._games.engine.masks()).view(np.bool_)

    def render(self) -> tuple[str, ...] | None:
        return tuple(map(self._games.picture, range(self.num_envs))) if self.render_mode else None

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, Sequence | np.ndarray):
            return [checked_seed(one) for one in few(seed, "seed", self.num_envs, self.num_envs)]
        first = checked_seed(seed)
        return [None if first is None else (first + index) & MAX_SEED for index in range(self.num_envs)]

    def _rows(self, cells: bytearray) -> Array:
        return np.frombuffer(cells, INT8).reshape(self.num_envs, -1)

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        # Gymnasium pairs each key with "_key", which says which games gave it.
        return {
            "action_mask": self._rows(self._games.engine.masks()),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "illegal_action": illegal,
            "_illegal_action": np.ones(self.num_envs, np.bool_),
        }
