"""The native vector environment, against Gymnasium's own."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from support.env_boxes import BOXES

from shutbox import IllegalMoveError, Rules

NAME = "shutbox.envs:ShutTheBox-v0"


def pair(mode=AutoresetMode.NEXT_STEP, **settings):
    native = gymnasium.make_vec(NAME, 7, autoreset_mode=mode, **settings)
    sync = gymnasium.make_vec(NAME, 7, "sync", {"autoreset_mode": mode}, **settings)
    assert type(native).__name__ == "ShutTheBoxVectorEnv"
    assert (native.action_space, native.observation_space) == (sync.action_space, sync.observation_space)
    assert native.metadata["autoreset_mode"] is mode
    return native, sync


def both(envs, call):
    ours, theirs = map(call, envs)
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)
    return ours


def assert_alike(envs, seeds=(3, None, [9, 8, 7, 6, 5, 4, None])):
    native, chance = envs[0], np.random.default_rng(0)
    for seed in seeds:
        info = both(envs, lambda env, seed=seed: env.reset(seed=seed))[1]
        assert np.array_equal(native.action_masks(), info["action_mask"])
        for _ in range(40):
            mask, careful = native.action_masks(), chance.random((7, 1)) < 0.95
            actions = (chance.random(mask.shape) + mask * careful).argmax(axis=1)
            _, _, terminated, truncated, _ = both(envs, lambda env, actions=actions: env.step(actions))
            if native.render_mode:
                both(envs, lambda env: env.render())
            if (ended := terminated | truncated).any() and native.autoreset_mode is AutoresetMode.DISABLED:
                both(envs, lambda env, ended=ended: env.reset(options={"reset_mask": ended}))


@pytest.mark.slow
@pytest.mark.parametrize("rules", BOXES, ids=repr)
@pytest.mark.parametrize(("goal", "auto_roll"), [("score", False), ("shut", True)])
def test_it_steps_like_the_synchronous_one(rules, goal, auto_roll):
    assert_alike(pair(rules=rules, goal=goal, auto_roll=auto_roll, render_mode="ansi"))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [None, 1, 6])
@pytest.mark.parametrize("auto_roll", [False, True])
def test_time_limits_and_every_way_of_restarting(mode, limit, auto_roll):
    assert_alike(
        pair(mode, max_episode_steps=limit, auto_roll=auto_roll, rules=Rules(6, unlucky=7)), [3, None]
    )


def test_a_partial_reset_from_a_position_and_its_pixels():
    envs, some = pair(render_mode="rgb_array"), np.arange(7) % 2 == 0
    both(envs, lambda env: env.reset(seed=1))
    both(envs, lambda env: env.step(np.ones(7, int)))
    seen, info = both(envs, lambda env: env.reset(options={"reset_mask": some, "open_tiles": [1, 9]}))
    assert np.array_equal(info["_action_mask"], some)
    assert seen[:, :9].sum(axis=1).tolist() == [2, 9, 2, 9, 2, 9, 2]
    both(envs, lambda env: env.render())


def test_without_autoreset_a_finished_game_must_be_reset():
    envs = gymnasium.make_vec(NAME, 2, autoreset_mode="Disabled")
    envs.reset(seed=1)
    envs.step([1, 0])
    with pytest.raises(IllegalMoveError, match="game 1 is over"):
        envs.step([1, 1])


def test_a_strict_vector_refuses_the_whole_step():
    envs = gymnasium.make_vec(NAME, num_envs=2, on_illegal="raise", render_mode="ansi")
    envs.reset(seed=1)
    before = envs.render()
    for actions in ([1, 0], [1], [1.0, 1.0]):
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    assert envs.render() == before
