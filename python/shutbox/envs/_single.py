"""One game at a time."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from shutbox import State
from shutbox._base.checks import instance
from shutbox._base.errors import ArgumentError
from shutbox._rules.rules import DEFAULT_RULES, Tiles
from shutbox._rules.state import state_at

from ._games import (
    INT8,
    METADATA,
    Array,
    Games,
    RulesIn,
    checked_options,
    checked_seed,
    one_of,
    raises_on_illegal,
)
from ._pictures import Frame, rendered


class ShutTheBoxEnv(gymnasium.Env[Array, SupportsIndex]):
    """One turn is an episode, in which choosing dice and choosing tiles take turns.

    The observation is 1 or 0 for each tile, open or shut, then each die's face, or 0 if it is not rolled.
    The only reward comes at the end: minus the score for the goal "score", or 1 for a shut box for "shut".
    An illegal action ends the episode with the worst reward and `info["illegal_action"]`, or raises
    `IllegalMoveError`, changing nothing, if `on_illegal="raise"`.
    With `auto_roll`, it makes by itself each roll or move to which there is no alternative.
    """

    metadata = METADATA

    def __init__(
        self,
        rules: RulesIn = DEFAULT_RULES,
        goal: str = "score",
        *,
        on_illegal: str = "end",
        render_mode: str | None = None,
        auto_roll: bool = False,
    ) -> None:
        one_of(render_mode, "render_mode", [None, *METADATA["render_modes"]])
        self._games = Games(rules, goal, 1, auto_roll)
        self._raises = raises_on_illegal(on_illegal)
        self.render_mode = render_mode
        self.action_space = self._games.action_space()
        self.observation_space = self._games.observation_space()

    @property
    def actions(self) -> tuple[int | Tiles, ...]:
        """What each action means: the numbers of dice come first, then every move."""
        return self._games.actions

    @property
    def state(self) -> State:
        """The present position as a player sees it, so that a solution or a bot can be asked about it."""
        rules, box = self._games.rules, self._games.box(0)
        if box.score is None:
            return state_at(rules, box.open_tiles, box.roll)
        return State(rules, box.open_tiles, None, (), (), 0, 1, (box.score,), (box.open_tiles,), "turns", ())

    @property
    def np_random(self) -> np.random.Generator:
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        self._games.reseed(instance(value, np.random.Generator, "np_random"))
        self._np_random, self._np_random_seed = value, -1

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """`options["open_tiles"]` starts this episode from a position."""
        seed = checked_seed(seed)
        open_tiles = self._games.start_from(checked_options(options, "open_tiles"))
        super().reset(seed=seed)
        self._games.reset(0, seed, super().np_random, open_tiles)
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
        return self._games.view(state)

    def render(self) -> Frame | None:
        return rendered(self.render_mode, self._games.rules, [self._games.box(0)])

    def _seen(self, illegal: bool) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        engine = self._games.engine
        info = {"action_mask": np.frombuffer(engine.masks(), INT8), "illegal_action": illegal}
        return np.frombuffer(engine.observations(), INT8), info
