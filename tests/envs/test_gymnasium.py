import copy
import hashlib
import json
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from support import slow
from support.env_boxes import BOXES

from shutbox import Game, IllegalMoveError, Rules, solve
from shutbox._rules.questions import positions

NAME = "shutbox.envs:ShutTheBox-v0"
every_box = pytest.mark.parametrize("rules", BOXES, ids=repr)
both_goals = pytest.mark.parametrize("goal", ["score", "shut"])
RELEASED = json.loads((Path(__file__).parents[1] / "samples" / "episodes-v1.json").read_text())


@every_box
@both_goals
def test_gymnasiums_checker_has_no_complaint(rules, goal):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, rules=rules, goal=goal).unwrapped)


@every_box
def test_the_actions_are_the_dice_and_then_every_move(rules):
    dice = sorted({count for tiles in positions(rules) for count in rules.dice_options(tiles)})
    # Under the released rules the full box has every move.
    places = [rules.all_tiles] if rules.rows == 1 and rules.first_tile is None else positions(rules)
    rolls = {tuple(sorted(roll)) for n in dice for roll in slow.rolls(rules, n)}
    moves = {move for tiles in places for roll in rolls for move in rules.moves(tiles, roll)}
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
            assert env.unwrapped.state == state
            assert [a.tolist() for a in env.unwrapped.observe(state)] == [observation.tolist(), mask.tolist()]
            action = env.action_space.sample(mask)
            observation, reward, over, truncated, info = env.step(action)
            if state.roll is None:
                game.enter_roll(observation[len(rules.all_tiles) :][: actions[action]])
            else:
                game.shut(actions[action])
            assert observation[: len(rules.all_tiles)].tolist() == [
                t in game.state.open_tiles for t in rules.all_tiles
            ]
            assert (over, truncated, info["illegal_action"]) == (game.is_over, False, False)
            assert reward == (0 if not over else -game.scores[0] if goal == "score" else game.scores[0] == 0)
        assert env.unwrapped.state == game.state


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


def test_two_rows_are_drawn_with_the_back_row_behind():
    env = gymnasium.make(NAME, rules=Rules(3, rows=2), render_mode="ansi")
    env.reset(seed=1, options={"open_tiles": [2, 102, 103]})
    assert env.render() == "[b3] [b2] [  ]\n[  ] [ 2] [  ]"


@pytest.mark.parametrize("rules", [Rules(), Rules(24, dice=2, sides=12), Rules(4, rows=2)], ids=repr)
def test_frames_of_pixels_differ_as_the_observations_do(rules):
    env, frames = gymnasium.make(NAME, rules=rules, render_mode="rgb_array"), {}
    env.action_space.seed(0)
    for seed in range(5):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            frames[observation.tobytes(), over] = env.render()
    assert len({frame.tobytes() for frame in frames.values()}) == len(frames)
    ((shape, dtype),) = {(frame.shape, frame.dtype) for frame in frames.values()}
    assert (shape[0] % 16, shape[1] % 16, shape[2], dtype) == (0, 0, 3, np.uint8)


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: json.dumps(case["rules"]))
def test_the_actions_and_episodes_of_the_first_release(case):
    env, seen = gymnasium.make(NAME, rules=Rules(**case["rules"])).unwrapped, []
    info = env.reset(seed=1)[1]
    for step in range(300):
        legal = np.flatnonzero(info["action_mask"]).tolist()
        observation, reward, over, _, info = env.step(legal[step % len(legal)])
        seen.append([legal, observation.tolist(), reward, over])
        info = env.reset()[1] if over else info
    assert hashlib.sha256(json.dumps([env.actions, seen]).encode()).hexdigest() == case["sha256"]


@every_box
def test_rolling_by_itself_leaves_the_same_choices_and_rewards(rules):
    def choices(env):
        found, single = [], 0
        for seed in range(60):
            info, over, steps = env.reset(seed=seed)[1], False, 0
            while not over:
                legal, steps = np.flatnonzero(info["action_mask"]), steps + 1
                found += [env.unwrapped.state] * (len(legal) > 1)
                _, reward, over, _, info = env.step(legal[len(found) % len(legal)])
                single += len(legal) == 1 and not (over and steps == 1)
            found.append(reward)
        return found, single

    by_itself = copy.deepcopy(gymnasium.make(NAME, rules=rules, auto_roll=True))
    assert choices(by_itself) == (choices(gymnasium.make(NAME, rules=rules))[0], 0)


@every_box
def test_a_spec_survives_json(rules):
    env = gymnasium.make(NAME, rules=rules, goal="shut", auto_roll=True)
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    env.reset(seed=1), twin.reset(seed=1)
    assert twin.unwrapped.state == env.unwrapped.state
    assert twin.unwrapped.state.rules == rules
    envs = gymnasium.make_vec(NAME, 3, rules=rules, max_episode_steps=4, autoreset_mode="SameStep")
    twins = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    assert (twins.num_envs, twins.actions, twins.metadata) == (3, envs.actions, envs.metadata)


def test_an_episode_can_start_from_a_position():
    env = gymnasium.make(NAME)
    observation, info = env.reset(seed=1, options={"open_tiles": np.array([4, 1, 2])})
    assert (observation.tolist(), info["action_mask"][:3].tolist()) == ([1, 1, 0, 1, *[0] * 7], [1, 1, 0])
    for tiles, message in [([10], "10"), ([], "shut box"), ([1, 1], "1")]:
        with pytest.raises(ValueError, match=message):
            env.reset(options={"open_tiles": tiles})
    assert env.unwrapped.state.open_tiles == (1, 2, 4)
    with pytest.warns(UserWarning, match="ignores .*'open'"):
        assert env.reset(options={"open": [1]})[0][:9].all()


@pytest.mark.parametrize(
    "make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)], ids=["one", "many"]
)
def test_assigning_a_generator_reseeds(make):
    def rolls(earlier, seed):
        env = make(NAME)
        if earlier is not None:
            env.reset(seed=earlier)
        env.np_random = np.random.default_rng(seed)
        action = np.ones(env.action_space.shape, int)[()]
        return [env.reset() and env.step(action)[0].tolist() for _ in range(10)]

    assert rolls(1, 5) == rolls(2, 5) == rolls(None, 5) != rolls(1, 6)
