"""Shut the Box again, slowly and in exact fractions, sharing no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product


def subsets(tiles):
    return [some for size in range(len(tiles) + 1) for some in combinations(tiles, size)]


def without(tiles, shut):
    return tuple(tile for tile in tiles if tile not in shut)


def rolls(rules, dice):
    return list(product(range(1, rules.sides + 1), repeat=dice))


def unordered_rolls(rules, dice):
    return Counter(tuple(sorted(roll)) for roll in rolls(rules, dice))


def score(rules, tiles):
    if rules.scoring == "digits":
        return int("".join(map(str, tiles)) or 0)
    return sum(tiles) if rules.scoring == "sum" else len(tiles)


def dice_options(rules, tiles):
    if not tiles:
        return ()
    low = (max(tiles) if rules.one_die_when == "high-shut" else sum(tiles)) <= rules.sides
    if not low or rules.one_die == "never":
        return (rules.dice,)
    return (1,) if rules.one_die == "forced" else tuple(sorted({1, rules.dice}))


def is_legal(rules, move, roll):
    if not move or len(move) > (rules.max_tiles or len(move)):
        return False
    if rules.matching == "total":
        return sum(move) == sum(roll)
    if rules.matching == "one-tile":
        return len(move) == 1 and move[0] in (*roll, sum(roll))
    return move in ((sum(roll),), tuple(sorted(roll)))


def moves(rules, tiles, roll):
    legal = [move for move in subsets(tiles) if is_legal(rules, move, roll)]
    return tuple(sorted(legal, key=lambda move: (len(move), [-tile for tile in reversed(move)])))


class Solver:
    """Plays for the highest mean `payoff`, or for the lowest mean score, whose values are then negated."""

    def __init__(self, rules, payoff=None):
        self.rules = rules
        self.payoff = payoff or (lambda score: -score)
        self.lowest = Solver(rules) if payoff else self
        self.value, self.dice_value = cache(self.value), cache(self.dice_value)
        self.moves = cache(lambda tiles, roll: moves(rules, tiles, roll))

    def ending(self, tiles):
        return Fraction(self.payoff(score(self.rules, tiles)))

    def value(self, tiles):
        values = [self.dice_value(tiles, dice) for dice in dice_options(self.rules, tiles)]
        return max(values, default=self.ending(tiles))

    def dice_value(self, tiles, dice):
        total = 0
        for roll, ways in unordered_rolls(self.rules, dice).items():
            after = [self.value(without(tiles, move)) for move in self.moves(tiles, roll)]
            total += ways * max(after, default=self.ending(tiles))
        return total / self.rules.sides**dice

    def ranked_moves(self, tiles, roll):
        def merit(move):
            return -self.value(without(tiles, move)), -self.lowest.value(without(tiles, move))

        return sorted(self.moves(tiles, tuple(sorted(roll))), key=merit)

    def ranked_dice(self, tiles):
        def merit(dice):
            return -self.dice_value(tiles, dice), -self.lowest.dice_value(tiles, dice), -dice

        return sorted(dice_options(self.rules, tiles), key=merit)

    def distribution(self, tiles):
        return distribution(
            self.rules, tiles, lambda t: self.ranked_dice(t)[0], lambda t, r: self.ranked_moves(t, r)[:1]
        )


def distribution(rules, start, choose_dice, choose_moves):
    """The chance of each score, for a player who picks evenly among `choose_moves(tiles, roll)`."""
    reached, ended = Counter({start: Fraction(1)}), Counter()
    for tiles in reversed(subsets(start)):
        if not tiles:
            ended[0] += reached[tiles]
        elif reached[tiles]:
            all_rolls = rolls(rules, choose_dice(tiles))
            for roll in all_rolls:
                chosen, chance = choose_moves(tiles, roll), reached[tiles] / len(all_rolls)
                for move in chosen:
                    reached[without(tiles, move)] += chance / len(chosen)
                if not chosen:
                    ended[score(rules, tiles)] += chance
    return {score: chance for score, chance in sorted(ended.items()) if chance}


class Round:
    """A round in which all play to win, worked out over whole lists of scores, with no short cuts."""

    def __init__(self, rules, players):
        self.rules, self.players = rules, players
        self.shares, self.solver = cache(self.shares), cache(self.solver)

    def solver(self, scores):
        return Solver(self.rules, lambda score: self.shares((*scores, score))[len(scores)])

    def shares(self, scores):
        if len(scores) == self.players or (self.rules.shut_wins and 0 in scores):
            won = [Fraction(score == min(scores), scores.count(min(scores))) for score in scores]
            return won + [0] * (self.players - len(scores))
        chances = self.solver(scores).distribution(self.rules.tiles)
        return [
            sum(chance * self.shares((*scores, score))[seat] for score, chance in chances.items())
            for seat in range(self.players)
        ]
