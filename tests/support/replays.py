"""A tournament's standings, worked out again from its games."""

from collections import Counter
from fractions import Fraction


def games_of(result):
    return [game for deal in range(1, result.deals + 1) for game in result.replay(deal)]


def assert_replays_give_the_standings(result):
    won, rounds, scores = Counter(), Counter(), {one.name: [] for one in result.standings}
    for game in games_of(result):
        assert game.is_over
        rounds.update(game.names)
        for seat in game.winners:
            won[game.names[seat]] += Fraction(1, len(game.winners))
        for seat, score in enumerate(game.scores):
            full = game.rules.score(game.rules.all_tiles)
            scores[game.names[seat]].append(full if seat in game.forfeits else score)
    for one in result.standings:
        assert one.share == float(won[one.name] / rounds[one.name])
        assert one.mean_score == sum(scores[one.name]) / len(scores[one.name])
