"""Many games at a time, stepped in the engine."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from shutbox._base.checks import MAX_SEED, bounded_tuple, instance, whole
from shutbox._base.errors import ArgumentError, IllegalMoveError, short_repr
from shutbox._rules.rules import DEFAULT_RULES, Tiles

from ._games import INT8, Array, Games, RulesIn, checked_options, checked_seed, one_of, raises_on_illegal
from ._pictures import rendered

_MAX_ENVS = 2**20

_Flags: TypeAlias = NDArray[np.bool_]


class ShutTheBoxVectorEnv(VectorEnv[Array, ArrayLike, NDArray[Any]]):
    """Behaves as a `SyncVectorEnv` of `ShutTheBoxEnv`, with `max_episode_steps` and `autoreset_mode`."""

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesIn = DEFAULT_RULES,
        goal: str = "score",
        *,
        on_illegal: str = "end",
        render_mode: str | None = None,
        auto_roll: bool = False,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        one_of(render_mode, "render_mode", [None, *self.metadata["render_modes"]])
        self.num_envs = whole(num_envs, "num_envs", 1, _MAX_ENVS)
        self._games = Games(rules, goal, self.num_envs, auto_roll)
        self._raises = raises_on_illegal(on_illegal)
        self._most_steps = (
            None if max_episode_steps is None else whole(max_episode_steps, "max_episode_steps", 1, 2**63 - 1)
        )
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._all_begun = False
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_action_space = self._games.action_space()
        self.single_observation_space = self._games.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def actions(self) -> tuple[int | Tiles, ...]:
        """What each action means: the numbers of dice come first, then every move."""
        return self._games.actions

    @property
    def np_random(self) -> np.random.Generator:
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        self._games.reseed(instance(value, np.random.Generator, "np_random"))
        self._np_random, self._np_random_seed = value, -1

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """One seed stands for `seed`, `seed + 1` and so on.

        `options["reset_mask"]` picks the games to reset, and `options["open_tiles"]` where they start.
        """
        seeds = self._seeds(seed)
        options = checked_options(options, "open_tiles", "reset_mask")
        open_tiles = self._games.start_from(options)
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ArgumentError(f"reset_mask must hold {self.num_envs} booleans")
        super().reset(seed=seeds[0])
        for index in np.flatnonzero(chosen).tolist():
            self._games.reset(index, seeds[index], self.np_random, open_tiles)
        self._steps[chosen], self._ended[chosen], self._all_begun = 0, False, all(self._games.seeded)
        return self._observations(), self._info(np.zeros(self.num_envs, np.bool_), chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Array, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        numbers = np.asarray(actions)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise ArgumentError(
                f"actions must be {self.num_envs} integers, not {numbers.dtype} in the shape {numbers.shape}"
            )
        if not self._all_begun:
            raise ArgumentError("call reset() before step()")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            raise IllegalMoveError(
                f"game {self._ended.argmax()} is over and autoreset is disabled: reset it with reset_mask"
            )
        rewards, terminated, truncated, illegal = self._step_all(numbers.astype(np.int64, copy=False))
        self._ended = terminated | truncated
        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            final, illegal = self._restart_ended(illegal), np.zeros_like(illegal)
        return self._observations(), rewards, terminated, truncated, self._info(illegal) | final

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, one row for each game."""
        return self._rows(self._games.engine.masks()).view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        games = self._games
        return tuple(rendered(self.render_mode, games.rules, [games.box(n)]) for n in range(self.num_envs))

    def _step_all(self, actions: NDArray[np.int64]) -> tuple[NDArray[np.float64], _Flags, _Flags, _Flags]:
        """The rewards, and which games were terminated, truncated and played illegally."""
        truncated = np.zeros(self.num_envs, np.bool_)
        if self._most_steps is not None:
            for index in np.flatnonzero(self._ended & (self._steps >= self._most_steps)).tolist():
                self._games.end(index)  # so that the engine restarts it
        rewards, over, illegal = self._games.engine.step_all(actions.tobytes(), self._raises)
        if self._most_steps is not None:
            self._steps = np.where(self._ended, 0, self._steps + 1)
            truncated = self._steps >= self._most_steps
        flags = np.frombuffer(over, np.bool_), truncated, np.frombuffer(illegal, np.bool_)
        return np.frombuffer(rewards, np.float64), *flags

    def _restart_ended(self, illegal: _Flags) -> dict[str, Any]:
        """Returns what the games that have ended showed last."""
        ended, last, final = self._ended, self._observations(), np.full(self.num_envs, None, object)
        final_info = self._info(illegal, ended)
        for index in np.flatnonzero(ended).tolist():
            final[index] = last[index]
            self._games.engine.reset(index, None, None)
        self._steps[ended], self._ended = 0, np.zeros_like(ended)
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": final_info,
            "_final_info": ended.copy(),
        }

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, Sequence | np.ndarray):
            return [checked_seed(one) for one in bounded_tuple(seed, "seed", self.num_envs, self.num_envs)]
        first = checked_seed(seed)
        return [None if first is None else (first + index) & MAX_SEED for index in range(self.num_envs)]

    def _rows(self, cells: bytearray) -> Array:
        return np.frombuffer(cells, INT8).reshape(self.num_envs, -1)

    def _observations(self) -> Array:
        return self._rows(self._games.engine.observations())

    def _info(self, illegal: _Flags, giving: _Flags | None = None) -> dict[str, Any]:
        """Gymnasium pairs each key with "_key", which says which games gave it. The others have zeros."""
        masks = self._rows(self._games.engine.masks())
        if giving is None:
            giving = np.ones(self.num_envs, np.bool_)
        else:
            masks[~giving] = 0
        return {
            "action_mask": masks,
            "_action_mask": giving.copy(),
            "illegal_action": illegal,
            "_illegal_action": giving.copy(),
        }


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    names = [one.value for one in AutoresetMode]
    if not (isinstance(mode, AutoresetMode) or (isinstance(mode, str) and mode in names)):
        raise ArgumentError(
            f"autoreset_mode must be an AutoresetMode or one of {names}, not {short_repr(mode)}"
        )
    return AutoresetMode(mode)
