"""A program written against 1.0.0, which `installs.py` runs under that release and the present one.

`save` plays and writes what it has to the current folder. `open` reads that, plays on, and reports in JSON.
"""

import json
import pickle
import sys
from pathlib import Path

from shutbox import Contestant, Game, Match, Rules, Statistics, WinRound, review, solve

RULES = [Rules(), Rules(12, one_die="forced", scoring="digits"), Rules([2, 3, 5], matching="each-die")]


def act(game):
    game.shut(game.state.moves[-1]) if game.state.roll else game.roll()


def finish(game):
    while not game.is_over:
        act(game)
    return game


def play_round(match):
    while not match.game.is_over:
        act(match.game)
        match.play_computers()


def save():
    statistics = Statistics()
    for number, rules in enumerate(RULES):
        game = Game(rules, players=2, seed=number)
        game.enter_roll([2, 3])
        act(game)
        Path(f"game{number}.json").write_text(game.to_json())
        match = Match(["Ann", Contestant("Computer", "random")], rules, rounds=3, seed=number)
        play_round(match)
        statistics.record_turn(rules, match.game.scores[0], review(match.game).decisions)
        match.next_round()
        act(match.game)
        Path(f"match{number}.json").write_text(match.to_json())
    Path("statistics.json").write_text(statistics.to_json())
    Path("solutions.pickle").write_bytes(pickle.dumps([*map(solve, RULES), solve(goal=WinRound(2))]))


def open_and_play_on():
    report = []
    for number in range(len(RULES)):
        game = finish(Game.from_json(Path(f"game{number}.json").read_text()))
        report += [json.loads(game.to_json()), game.scores, game.winners, f"{review(game).cost:.9f}"]
        match = Match.from_json(Path(f"match{number}.json").read_text())
        match.play_computers()
        play_round(match)
        report += [json.loads(match.to_json()), match.wins, match.points]
    report += [json.loads(Statistics.from_json(Path("statistics.json").read_text()).to_json())]
    for solution in pickle.loads(Path("solutions.pickle").read_bytes()):
        report += [repr(solution.rules), f"{solution.value():.9f}"]
    print(json.dumps(report))


if __name__ == "__main__":
    {"save": save, "open": open_and_play_on}[sys.argv[1]]()
