"""A player with arbitrary chances and failures, and its exact endings by the slow solver."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

from support import slow


class Arbitrary:
    """Has its own chances for every question, and fails at some. Without `watches` it ignores the round."""

    def __init__(self, seed, fails=0.0, watches=False):
        self.seed, self.fails, self.watches = seed, fails, watches

    def chances(self, options, *question):
        """`None` for a failure."""
        random = Random(repr((self.seed, question)))
        weights = {option: random.choice([0, 1, 3]) for option in options} | {random.choice(options): 2}
        chances = {option: Fraction(weight, sum(weights.values())) for option, weight in weights.items()}
        return None if random.random() < self.fails else chances

    def choose_dice(self, state):
        return self.chances(state.dice_options, state.open_tiles, None, self.watches and state.scores)

    def choose_tiles(self, state):
        return self.chances(state.moves, state.open_tiles, state.roll, self.watches and state.scores)


def slow_endings(rules, player, scores=()):
    """The exact chance of each score, and of `None` for a forfeit."""

    @cache
    def endings(tiles):
        if not tiles:
            return {0: Fraction(1)}
        found, seen = Counter(), player.watches and scores
        if (dice_chances := player.chances(slow.dice_options(rules, tiles), tiles, None, seen)) is None:
            return {None: Fraction(1)}
        for dice, dice_chance in dice_chances.items():
            for roll in slow.rolls(rules, dice):
                chance = dice_chance / rules.sides**dice
                if not (moves := slow.moves(rules, tiles, roll)):
                    found[slow.score(rules, tiles)] += chance
                elif (move_chances := player.chances(moves, tiles, roll, seen)) is None:
                    found[None] += chance
                else:
                    for move, move_chance in move_chances.items():
                        for score, later in endings(slow.without(tiles, move)).items():
                            found[score] += chance * move_chance * later
        return +found

    return endings(slow.full(rules))
