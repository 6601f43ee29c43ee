"""Steps a second of the Gymnasium environments, unwrapped, beside FrozenLake.

Random legal actions are recorded first and then replayed on the same seed, so that only the environment is
timed. Resets are in the time, but do not count as steps.
"""

import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

NAME = "shutbox.envs:ShutTheBox-v0"
STEPS, GAMES, VECTOR_STEPS, REPEATS = 50_000, 4096, 200, 5


def best_rate(steps: int, replay: Callable[[], None]) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        replay()
        return time.perf_counter() - start

    return steps / min(seconds() for _ in range(REPEATS))


def single(name: str) -> float:
    env = gymnasium.make(name).unwrapped
    actions: list[int] = []
    info = env.reset(seed=1)[1]
    for _ in range(STEPS):
        actions.append(int(env.action_space.sample(info.get("action_mask"))))
        _, _, over, _, info = env.step(actions[-1])
        info = env.reset()[1] if over else info

    def replay() -> None:
        env.reset(seed=1)
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return best_rate(STEPS, replay)


def vector() -> float:
    envs, chance = gymnasium.make_vec(NAME, num_envs=GAMES), np.random.default_rng(1)
    actions: list[Any] = []
    info, steps = envs.reset(seed=1)[1], 0
    for _ in range(VECTOR_STEPS):
        mask = info["action_mask"]
        steps += int(mask.any(axis=1).sum())
        actions.append((chance.random(mask.shape) * mask).argmax(axis=1))
        info = envs.step(actions[-1])[4]

    def replay() -> None:
        envs.reset(seed=1)
        for action in actions:
            envs.step(action)

    return best_rate(steps, replay)


def main() -> None:
    lake, one, many = single("FrozenLake-v1"), single(NAME), vector()
    print(f"FrozenLake-v1        {lake:12,.0f} steps/s")
    print(f"ShutTheBox-v0        {one:12,.0f} steps/s, {one / lake:.1f}x FrozenLake")
    print(f"{GAMES} games at once   {many:12,.0f} steps/s, {many / one:.1f}x the single one")


if __name__ == "__main__":
    main()
