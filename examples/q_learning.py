"""A tabular Q-learner, graded exactly against perfect play: `python examples/q_learning.py [EPISODES]`."""

import random
import sys
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from shutbox import Rules, State, evaluate, solve
from shutbox.envs import ShutTheBoxEnv

RULES = Rules(9)
EXPLORATION = 0.2

Array = NDArray[np.int8]


class QLearner:
    def __init__(self) -> None:
        self.env = ShutTheBoxEnv(RULES)
        self.values: dict[tuple[bytes, int], float] = defaultdict(float)
        self.visits: dict[tuple[bytes, int], int] = defaultdict(int)

    def options(self, observation: Array, mask: Array) -> list[tuple[bytes, int]]:
        """The table's entries for the legal actions. The mask tells all that matters of the roll."""
        tiles = observation[: len(RULES.all_tiles)].tobytes()
        return [(tiles, action) for action in np.flatnonzero(mask).tolist()]

    def train(self, episodes: int, seed: int) -> None:
        chance = random.Random(seed)
        self.env.reset(seed=seed)
        for _ in range(episodes):
            observation, info = self.env.reset()
            options = self.options(observation, info["action_mask"])
            while options:
                explore = chance.random() < EXPLORATION
                entry = chance.choice(options) if explore else max(options, key=self.values.__getitem__)
                observation, reward, _, _, info = self.env.step(entry[1])
                options = self.options(observation, info["action_mask"])
                target = reward + max((self.values[option] for option in options), default=0.0)
                self.visits[entry] += 1
                self.values[entry] += (target - self.values[entry]) / self.visits[entry] ** 0.8

    def best(self, state: State) -> int | tuple[int, ...]:
        _, action = max(self.options(*self.env.observe(state)), key=self.values.__getitem__)
        return self.env.actions[action]

    # With these two methods, the learner is a player.
    def choose_dice(self, state: State) -> int:
        dice = self.best(state)
        assert isinstance(dice, int)
        return dice

    def choose_tiles(self, state: State) -> tuple[int, ...]:
        tiles = self.best(state)
        assert isinstance(tiles, tuple)
        return tiles


if __name__ == "__main__":
    learner = QLearner()
    learner.train(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000, seed=1)
    grade = evaluate(learner, RULES)
    print(
        f"Learned: {grade.mean_score:.3f}. Perfect: {solve(RULES).value():.3f}. Regret: {grade.regret:.3f}."
    )
