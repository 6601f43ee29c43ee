import copy
import warnings

import gymnasium
import numpy as np
import pytest
from core import slow
from core.samples import UNUSUAL
from gymnasium.utils.env_checker import check_env

from shutbox import Game, IllegalMoveError, Rules, solve

NAME = "shutbox.envs:ShutTheBox-v0"
every_box = pytest.mark.parametrize("rules", UNUSUAL, ids=repr)
both_goals = pytest.mark.parametrize("goal", ["score", "shut"])


@every_box
@both_goals
def test_gymnasiums_checker_has_no_complaint(rules, goal):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, rules=rules, goal=goal).unwrapped)


@every_box
def test_the_actions_are_the_dice_and_then_every_move(rules):
    dice = sorted({count for tiles in slow.subsets(rules.tiles) for count in rules.dice_options(tiles)})
    moves = {move for n in dice for roll in slow.rolls(rules, n) for move in rules.moves(rules.tiles, roll)}
    actions = gymnasium.make(NAME, rules=rules).unwrapped.actions
    assert list(actions[: len(dice)]) == dice
    assert sorted(actions[len(dice) :]) == sorted(moves)


@every_box
@both_goals
def test_episodes_follow_the_game(rules, goal):
    env = gymnasium.make(NAME, rules=rules, goal=goal)
    env.action_space.seed(0)
    actions = env.unwrapped.actions
    for seed in range(40):
        (observation, info), game, over = env.reset(seed=seed), Game(rules), False
        while not over:
            state, mask = game.state, info["action_mask"]
            assert {actions[n] for n in np.flatnonzero(mask)} == {*state.moves, *state.dice_options}
            assert np.array_equal(env.unwrapped.action_masks(), mask)
            assert [a.tolist() for a in env.unwrapped.observe(state)] == [observation.tolist(), mask.tolist()]
            action = env.action_space.sample(mask)
            observation, reward, over, truncated, info = env.step(action)
            if state.roll is None:
                game.enter_roll(observation[len(rules.tiles) :][: actions[action]])
            else:
                game.shut(actions[action])
            assert observation[: len(rules.tiles)].tolist() == [
                t in game.state.open_tiles for t in rules.tiles
            ]
            assert (over, truncated, info["illegal_action"]) == (game.is_over, False, False)
            assert reward == (0 if not over else -game.scores[0] if goal == "score" else game.scores[0] == 0)


def test_perfect_play_earns_the_solved_value():
    env, solution, rewards = gymnasium.make(NAME).unwrapped, solve(), []
    env.reset(seed=0)
    for _ in range(5000):
        observation, over = env.reset()[0], False
        while not over:
            tiles, roll = np.flatnonzero(observation[:9]) + 1, observation[9:][observation[9:] > 0]
            choice = solution.best_move(tiles, roll) if roll.size else solution.best_dice(tiles)
            observation, reward, over, _, _ = env.step(env.actions.index(choice))
        rewards.append(reward)
    assert -np.mean(rewards) == pytest.approx(solution.value(), abs=4 * np.std(rewards) / 5000**0.5)


@pytest.mark.parametrize("action", [0, 5, -1, 10**6])
@pytest.mark.parametrize(("goal", "worst"), [("score", -45), ("shut", 0)])
def test_an_illegal_action_ends_the_episode_or_raises(action, goal, worst):
    env, strict = gymnasium.make(NAME, goal=goal), gymnasium.make(NAME, goal=goal, on_illegal="raise")
    env.reset(seed=1)
    _, reward, over, _, info = env.step(action)
    assert (reward, over, info["illegal_action"]) == (worst, True, True)
    with pytest.raises(IllegalMoveError, match="call reset"):
        env.step(1)
    env.reset(seed=1)
    strict.reset(seed=1)
    with pytest.raises(IllegalMoveError, match=r"legal actions are \[1\]"):
        strict.unwrapped.step(action)
    assert strict.step(1)[0].tolist() == env.step(1)[0].tolist()


def test_rendering_and_copying():
    env = gymnasium.make(NAME, rules=Rules(3, dice=1, sides=2), render_mode="ansi")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    face = env.step(0)[0][-1]
    assert env.render() == f"[1] [2] [3]  roll {face}"
    assert twin.render() == "[1] [2] [3]"
    assert twin.step(0)[0][-1] == face
    env.step(env.unwrapped.actions.index((face,)))
    assert env.render() == "[1] [2] [3]".replace(str(face), " ")


def assert_same(ours, theirs):
    *arrays, info = ours
    *other_arrays, other_info = theirs
    assert info.keys() == other_info.keys()
    for a, b in zip([*arrays, *info.values()], [*other_arrays, *map(other_info.get, info)], strict=True):
        np.testing.assert_array_equal(a, b, strict=True)


@every_box
@both_goals
def test_the_native_vector_steps_like_the_synchronous_one(rules, goal):
    settings = {"num_envs": 7, "rules": rules, "goal": goal, "render_mode": "ansi"}
    native, sync = (
        gymnasium.make_vec(NAME, **settings),
        gymnasium.make_vec(NAME, vectorization_mode="sync", **settings),
    )
    assert type(native).__name__ == "ShutTheBoxVectorEnv"
    assert (native.action_space, native.observation_space) == (sync.action_space, sync.observation_space)
    chance = np.random.default_rng(0)
    for seed in (3, None, [9, 8, 7, 6, 5, 4, None]):
        assert_same(result := native.reset(seed=seed), sync.reset(seed=seed))
        for _ in range(60):
            mask = result[-1]["action_mask"]
            assert np.array_equal(native.action_masks(), mask)
            careful = chance.random((7, 1)) < 0.95
            actions = (chance.random(mask.shape) + mask * careful).argmax(axis=1)
            assert_same(result := native.step(actions), sync.step(actions))
            assert native.render() == sync.render()
    some = np.arange(7) % 2 == 0
    assert np.array_equal(*(env.reset(options={"reset_mask": some})[0] for env in (native, sync)))


def test_a_strict_vector_refuses_the_whole_step():
    envs = gymnasium.make_vec(NAME, num_envs=2, on_illegal="raise", render_mode="ansi")
    envs.reset(seed=1)
    before = envs.render()
    for actions in ([1, 0], [1], [1.0, 1.0]):
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    assert envs.render() == before
