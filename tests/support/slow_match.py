"""Matches of two again, slowly, over both players' whole totals. It shares no code with the package."""

from collections import Counter
from functools import cache

from support import slow

SETTLED = 1e-13


class Match:
    """Its values are the first contestant's share. `terms` are the keyword arguments of a real match.

    A standing is the rounds played, each contestant's wins, and each contestant's points.
    """

    def __init__(self, rules, **terms):
        self.rules, self.terms = rules, terms.get
        self.on_points = terms.get("lowest_total") or terms.get("points_limit")
        self.throws, self._solved = cache(self.throws), {}

    def throws(self, tiles):
        """For each number of dice, the chance of each set of positions that a roll offers."""
        throws = []
        for dice in slow.dice_options(self.rules, tiles):
            throws.append(chances := Counter())
            for roll, ways in slow.unordered_rolls(self.rules, dice).items():
                afters = tuple(slow.without(tiles, move) for move in slow.moves(self.rules, tiles, roll))
                chances[afters] += ways / self.rules.sides**dice
        return throws

    def in_round(self, standing, first, scores=(), tiles=None, roll=None):
        """The contestant `first` began the round. The seat after `scores` has `tiles` open."""
        if len(scores) == 2 or (self.rules.shut_wins and 0 in scores):
            return self.after_round(standing, first, dict(zip((first, 1 - first), scores, strict=False)))
        best = max if (first + len(scores)) % 2 == 0 else min
        ending = cache(lambda score: self.in_round(standing, first, (*scores, score)))

        def rolled(tiles, afters):
            return best(map(value, afters)) if afters else ending(slow.score(self.rules, tiles))

        @cache
        def value(tiles):
            throws = self.throws(tiles)
            means = [sum(chance * rolled(tiles, afters) for afters, chance in one.items()) for one in throws]
            return best(means) if tiles else ending(0)

        tiles = slow.full(self.rules) if tiles is None else tiles
        if roll is None:
            return value(tiles)
        return rolled(tiles, [slow.without(tiles, move) for move in slow.moves(self.rules, tiles, roll)])

    def after_round(self, standing, first, scores):
        played, wins, points = standing[0] + 1, list(standing[1]), list(standing[2])
        for who, score in scores.items():
            wins[who] += score == min(scores.values())
            points[who] += score
            points[1 - who] += self.terms("shut_penalty", 0) * (score == 0)
        shut = [who for who, score in scores.items() if score == 0]
        if shut and self.terms("shut_wins_match"):
            return (0 in shut) / len(shut)
        limit = self.terms("points_limit")
        if played == self.terms("rounds") or (limit and max(points) >= limit):
            ahead = points[1] - points[0] if self.on_points else wins[0] - wins[1]
            return 0.5 if ahead == 0 else float(ahead > 0)
        counts_wins = self.terms("rounds") and not self.on_points
        counts_points = limit or (self.terms("rounds") and self.on_points)
        standing = (
            played if self.terms("rounds") else 0,
            tuple(wins) if counts_wins else (0, 0),
            tuple(points) if counts_points else (0, 0),
        )
        return self.before_round(standing)[1 - first if self.terms("rotate") else first]

    def before_round(self, standing):
        """By who begins. Where a round can lead back here, a guess is improved until it stays as it is."""
        if standing not in self._solved:
            firsts, change = (0, 1) if self.terms("rotate") else (0,), 1
            shares = self._solved[standing] = [0.5, 0.5]
            while change > SETTLED:
                before = list(shares)
                for first in firsts:
                    shares[first] = self.in_round(standing, first)
                change = 0 if self.terms("rounds") else max(abs(shares[one] - before[one]) for one in firsts)
        return self._solved[standing]
