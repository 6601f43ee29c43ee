"""The PettingZoo environment."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from support.env_boxes import BOXES
from support.rule_sets import act

from shutbox import Game, IllegalMoveError, Rules, get_player
from shutbox.envs import ShutTheBoxEnv, round_env

both_orders = pytest.mark.parametrize("order", ["turns", "rolls"])
every_box = pytest.mark.parametrize("rules", BOXES, ids=repr)


@both_orders
@every_box
@pytest.mark.parametrize("players", [2, 8])
def test_pettingzoos_own_tests_have_no_complaint(rules, players, order):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Its own environments with action masks are excused these two by name.
        warnings.filterwarnings("ignore", "Observation (is not a NumPy array|space for each agent probably)")
        api_test(round_env(rules, players, order=order), num_cycles=100)
        seed_test(lambda: round_env(rules, players, order=order), num_cycles=100)


def test_every_way_of_rendering(capsys):
    render_test(lambda render_mode: round_env(render_mode=render_mode))
    assert "[1] [2] [3] [4] [5] [6] [7] [8] [9]  player_1" in capsys.readouterr().out


@both_orders
@every_box
def test_a_round_is_the_game_of_its_seed_and_pays_the_share_won(rules, order):
    env, alone, player = round_env(rules, 3, order=order), ShutTheBoxEnv(rules), get_player("simple")
    tiles, width = rules.all_tiles, len(rules.all_tiles) + rules.dice
    for seed in range(8):
        game, paid = Game(rules, players=3, seed=seed, order=order), {}
        env.reset(seed=seed)
        for agent in env.agent_iter():
            seen, paid[agent], terminated, _, _ = env.last()
            assert terminated == game.is_over
            if terminated:
                env.step(None)
                continue
            state, (own, mask) = game.state, alone.observe(game.state)
            assert (agent, env.unwrapped.game_state) == (f"player_{state.seat}", state)
            others = [state.boxes[(state.seat + away) % 3] for away in (1, 2)]
            assert seen["observation"][:width].tolist() == own.tolist()
            assert seen["observation"][width:-4].tolist() == [t in box for box in others for t in tiles]
            assert seen["observation"][[-4, -1]].tolist() == [0, state.seat]
            assert np.array_equal(seen["action_mask"], mask)
            assert not env.observe(f"player_{(state.seat + 1) % 3}")["action_mask"].any()
            choice = player.choose_tiles(state) if state.roll else player.choose_dice(state)
            env.step(env.unwrapped.actions.index(choice))
            act(game, player)
        assert paid == {f"player_{seat}": (seat in game.winners) / len(game.winners) for seat in range(3)}


def test_an_agent_sees_whose_turns_are_over():
    env = round_env(Rules([24]), 3)
    env.reset(seed=1)
    env.step(0)
    assert env.observe("player_1")["observation"][-4:].tolist() == [0, 0, 1, 1]


def test_rounds_after_a_seeded_one_are_new_but_repeatable():
    def rolls():
        env = round_env()
        env.reset(seed=1)
        return [env.reset() or env.step(1) or env.unwrapped.game_state.roll for _ in range(10)]

    assert rolls() == rolls()
    assert len(set(rolls())) > 3


def test_an_illegal_action_gives_the_round_away_or_raises():
    env, strict = round_env(players=3), round_env(on_illegal="raise")
    env.reset(seed=1)
    env.step(0)
    assert list(env.rewards.values()) == [0, 0.5, 0.5]
    assert (all(env.terminations.values()), env.infos["player_0"]) == (True, {"illegal_action": True})
    strict.reset(seed=1)
    with pytest.raises(IllegalMoveError, match=r"legal actions are \[1\]"):
        strict.step(0)
    assert strict.unwrapped.game_state == Game(players=2).state


def test_pettingzoo_is_needed_only_for_this():
    code = "import sys; sys.modules['pettingzoo'] = None; import shutbox.envs; shutbox.envs.round_env()"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert 'round_env needs PettingZoo: pip install "shutbox[pettingzoo]"' in said


@both_orders
@pytest.mark.parametrize("auto_roll", [False, True])
def test_a_policy_sees_in_any_game_what_it_saw_in_training(order, auto_roll):
    env, other = (round_env(Rules(6), 3, order=order, auto_roll=auto_roll) for _ in range(2))
    real_choices = []
    for seed in range(20):
        env.reset(seed=seed)
        while not (last := env.last())[2]:
            observation, mask = other.unwrapped.observe(env.unwrapped.game_state)
            assert observation.tolist() == last[0]["observation"].tolist()
            assert mask.tolist() == last[0]["action_mask"].tolist()
            real_choices.append(mask.sum() > 1)
            env.step(mask.argmax())
    assert all(real_choices) == auto_roll


def test_auto_roll_changes_no_result():
    for seed in range(20):
        rewards = []
        for auto_roll in (False, True):
            env = round_env(Rules(3), auto_roll=auto_roll)
            env.reset(seed=seed)
            while not env.last()[2]:
                env.step(env.last()[0]["action_mask"].argmax())
            rewards.append((env.rewards, env.unwrapped.game_state.scores))
        assert rewards[0] == rewards[1]


def test_a_state_of_another_kind_of_round_is_refused():
    with pytest.raises(ValueError, match=r"is for 2 seats .* not 1 seat"):
        round_env().unwrapped.observe(Game().state)
