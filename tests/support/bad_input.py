"""Gives every public parameter every bad value in turn, and prints each call that ends badly.

A script, so that the test can run it under a cap on memory and time.
"""

import inspect
import itertools
import resource
import sys
import warnings

import numpy as np

import shutbox
from shutbox import Contestant, Game, Match, Rules, ShutboxError, Statistics, WinRound, solve
from shutbox.envs import ShutTheBoxEnv, ShutTheBoxVectorEnv

MEMORY_CAP = 3 << 30
SMALL = Rules(4)


def bad_values():
    endless = [itertools.count(1), itertools.repeat(1), itertools.repeat("best"), range(10**30)]
    numbers = [-1, 0, 2**63, 2**64, -(10**5000), 1.5, float("nan"), float("inf"), 1j, True, np.float64(2)]
    lists = [[], [1, 1], [0], [2**70], [1.0], [None], [[1]], {1: 2}, np.zeros((2, 2), int), np.array(3)]
    others = [
        None,
        "",
        "x" * 10**6,
        "\ud800\x00",
        b"\x01",
        object(),
        int,
        lambda *_: None,
        lambda *_: float("nan"),
    ]
    return endless + numbers + lists + others


def game_after(*rolls):
    game = Game(SMALL, seed=1)
    for roll in rolls:
        game.enter_roll(roll)
    return game


def reset(env):
    env.reset(seed=1)
    return env


GOOD = {
    "open_tiles": (1, 2, 3),
    "roll": (1, 2),
    "faces": (1, 2),
    "tiles": (3,),
    "tile": 3,
    "rules": SMALL,
    "player": "simple",
    "games": 5,
    "deals": 2,
    "name": "north",
    "contestants": ["north"],
    "score": 3,
    "result": "win",
    "text": "{}",
    "action": 1,
    "actions": [1],
    "state": game_after((1, 2)).state,
    "game": game_after((6, 6)),
    "match": Match(["north", "south"], SMALL, rounds=1),
}
PLAYERS = {"seat_odds": 2, "WinRound": 2, "tournament": ["best", "simple"]}
OBJECTS = [
    lambda: SMALL,
    lambda: Rules(3, rows=2),
    lambda: solve(SMALL),
    game_after,
    lambda: game_after((1, 2)),
    lambda: game_after((6, 6)),
    lambda: Match(["north"], SMALL),
    Statistics,
    lambda: shutbox.get_player("best"),
    lambda: shutbox.get_player("random"),
    lambda: shutbox.Prefer("safest"),
    lambda: reset(ShutTheBoxEnv(SMALL)),
    lambda: reset(ShutTheBoxVectorEnv(1, SMALL)),
]


def targets():
    """Makers of a fresh callable, for every function, checked constructor and method."""
    functions = [value for value in vars(shutbox).values() if inspect.isfunction(value)]
    for function in [
        *functions,
        Rules,
        WinRound,
        Game,
        Contestant,
        Match,
        ShutTheBoxEnv,
        ShutTheBoxVectorEnv,
    ]:
        yield lambda function=function: function
    for make in OBJECTS:
        for name, method in inspect.getmembers(make(), inspect.ismethod):
            if not name.startswith("_") and method.__module__.startswith("shutbox"):
                yield lambda make=make, name=name: getattr(make(), name)


def main():
    calls = 0
    for target in targets():
        label, parameters = target().__qualname__, inspect.signature(target()).parameters
        good = GOOD | ({"players": PLAYERS[label]} if label in PLAYERS else {})
        for name, index in itertools.product(parameters, range(len(bad_values()))):
            arguments = {key: good[key] for key in parameters if key in good} | {name: bad_values()[index]}
            calls += 1
            try:
                target()(**arguments)
            except (ShutboxError, TypeError) as error:
                if not 10 < len(str(error)) < 400:
                    print(f"{label}({name}=value {index}): a message of {len(str(error))} characters")
            except BaseException as error:
                print(f"{label}({name}=value {index}): {type(error).__name__}: {str(error)[:200]!a}")
    print(calls, "calls")


if __name__ == "__main__":
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    warnings.filterwarnings("ignore", r"reset\(\) ignores")
    main()
