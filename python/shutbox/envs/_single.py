"""One game at a time."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from shutbox import Rules, State
from shutbox._base.checks import instance
from shutbox._base.errors import ArgumentError
from shutbox._rules.rules import DEFAULT_RULES, Tiles

from ._games import INT8, METADATA, Array, Games, checked_seed, one_of


class ShutTheBoxEnv(gymnasium.Env[Array, SupportsIndex]):
    """One turn is an episode, in which choosing dice and choosing tiles take turns.

    The observation is 1 or 0 for each tile, open or shut, then each die's face, or 0 if it is not rolled.
    The only reward comes at the end: minus the score for the goal "score", or 1 for a shut box for "shut".
    An illegal action ends the episode with the worst reward and `info["illegal_action"]`, or raises
    `IllegalMoveError`, changing nothing, if `on_illegal="raise"`.
    """

    metadata = METADATA

    def __init__(
        self,
        rules: Rules = DEFAULT_RULES,
        goal: str = "score",
        *,
        on_illegal: str = "end",
        render_mode: str | None = None,
    ) -> None:
        one_of(on_illegal, "on_illegal", ["end", "raise"])
        one_of(render_mode, "render_mode", [None, *METADATA["render_modes"]])
        self._games = Games(rules, goal, 1)
        self._raises = on_illegal == "raise"
        self.render_mode = render_mode
        self.action_space = self._games.action_space()
        self.observation_space = self._games.observation_space()

    @property
    def actions(self) -> tuple[int | Tiles, ...]:
        """What each action means: the numbers of dice come first, then every move."""
        return self._games.actions

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._games.reset(0, seed, self.np_random)
        return self._seen(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        reward, over, illegal = self._games.engine.step(action, self._raises)
        observation, info = self._seen(illegal)
        return observation, reward, over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, in the form that MaskablePPO asks for."""
        return np.frombuffer(self._games.engine.masks(), np.bool_)

    def observe(self, state: State) -> tuple[Array, Array]:
        """The observation and action mask for a game's `state`, so that a learned policy can be a player."""
        if instance(state, State, "state").rules != self._games.rules:
            raise ArgumentError(f"this environment is for {self._games.rules!r}, not {state.rules!r}")
        observation, mask = self._games.engine.view(
            state.open_tiles, state.roll, not (state.moves or state.dice_options)
        )
        return np.frombuffer(observation, INT8), np.frombuffer(mask, INT8)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._games.picture(0))
        return self._games.picture(0) if self.render_mode == "ansi" else None

    def _seen(self, illegal: bool) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        engine = self._games.engine
        info = {"action_mask": np.frombuffer(engine.masks(), INT8), "illegal_action": illegal}
        return np.frombuffer(engine.observations(), INT8), info
