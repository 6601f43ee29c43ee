"""Shut the Box again, slowly and in exact fractions, sharing no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product
from math import prod


def subsets(tiles):
    return [some for size in range(len(tiles) + 1) for some in combinations(tiles, size)]


def without(tiles, shut):
    return tuple(tile for tile in tiles if tile not in shut)


def rolls(rules, dice):
    return list(product(range(1, rules.sides + 1), repeat=dice))


@lru_cache(maxsize=64)
def unordered_rolls(rules, dice):
    return Counter(tuple(sorted(roll)) for roll in rolls(rules, dice))


def number(tile):
    return tile % 100


def behind(rules):
    """The back tile behind each front tile."""
    return {
        front: 100 + back
        for front, back in zip(rules.tiles, reversed(rules.tiles), strict=True)
        if rules.rows == 2
    }


def full(rules):
    return (*rules.tiles, *sorted(behind(rules).values()))


def covered(rules, tiles):
    return {back for front, back in behind(rules).items() if front in tiles}


def positions(rules, within=None):
    """Those that can arise, the fewest tiles first."""
    return [
        tiles
        for tiles in subsets(full(rules) if within is None else within)
        if covered(rules, tiles) <= set(tiles)
    ]


def score(rules, tiles):
    if rules.scoring == "digits":
        return int("".join(map(str, tiles)) or 0)
    if rules.scoring == "count":
        return len(tiles)
    return sum(number(tile) * (2 if rules.scoring == "front-double" and tile < 100 else 1) for tile in tiles)


def dice_options(rules, tiles):
    if not tiles:
        return ()
    if rules.one_die_when == "high-shut":
        low = max(map(number, tiles)) <= rules.sides
    else:
        limit = rules.sides if rules.one_die_when == "low-total" else rules.one_die_when
        low = sum(map(number, without(tiles, covered(rules, tiles)))) <= limit
    if not low or rules.one_die == "never":
        return (rules.dice,)
    return (1,) if rules.one_die == "forced" else tuple(sorted({1, rules.dice}))


def suits(rules, numbers, roll):
    if rules.unlucky == sum(roll) or (rules.unlucky == "doubles" and len(roll) > 1 and len(set(roll)) == 1):
        return False
    if rules.matching == "total":
        made = {"sum": sum(roll), "difference": max(roll) - min(roll), "product": prod(roll)}
        return sum(numbers) in ([made[target] for target in rules.targets] if len(roll) > 1 else roll)
    one_tile = len(numbers) == 1 and numbers[0] in (*roll, sum(roll))
    each_die = numbers == [sum(roll)] or (numbers == sorted(roll) and len(set(roll)) == len(roll))
    return {"one-tile": one_tile, "each-die": each_die, "either": one_tile or each_die}[rules.matching]


@lru_cache(maxsize=4096)
def within_reach(rules, tiles):
    """The tiles that one move could shut, given the right roll, in move order, each with its numbers."""

    def allowed(move):
        blocked = covered(rules, without(tiles, move) if rules.reach_behind else tiles)
        opens_wrongly = tiles == full(rules) and rules.first_tile not in (None, *move)
        return (
            0 < len(move) <= (rules.max_tiles or len(move)) and not blocked & set(move) and not opens_wrongly
        )

    def order(move):
        shown = Counter(map(number, move))
        twice = [n for n in shown if shown[n] == 2]
        return len(move), [-sum(2**n for n in part) for part in (shown, twice, set(move) & set(rules.tiles))]

    return [(move, sorted(map(number, move))) for move in sorted(filter(allowed, subsets(tiles)), key=order)]


@lru_cache(maxsize=1 << 16)
def moves(rules, tiles, roll):
    return tuple(move for move, numbers in within_reach(rules, tiles) if suits(rules, numbers, roll))


class Solver:
    """Plays for the highest mean `payoff`, or for the lowest mean score, whose values are then negated."""

    def __init__(self, rules, payoff=None):
        self.rules = rules
        self.payoff = payoff or (lambda score: -score)
        self.lowest = lowest(rules) if payoff else self
        self.value, self.dice_value, self.ending = (
            cache(self.value),
            cache(self.dice_value),
            cache(self.ending),
        )
        self.ranked = cache(self.ranked)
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
        return self.ranked(tiles, self.moves(tiles, tuple(sorted(roll))))

    def ranked(self, tiles, options):
        def merit(move):
            return -self.value(without(tiles, move)), -self.lowest.value(without(tiles, move))

        return sorted(options, key=merit)

    def ranked_dice(self, tiles):
        def merit(dice):
            return -self.dice_value(tiles, dice), -self.lowest.dice_value(tiles, dice), -dice

        return sorted(dice_options(self.rules, tiles), key=merit)

    def distribution(self, tiles):
        return distribution(
            self.rules, tiles, lambda t: self.ranked_dice(t)[0], lambda t, r: self.ranked_moves(t, r)[:1]
        )


@lru_cache(maxsize=4)
def lowest(rules):
    return Solver(rules)


def distribution(rules, start, choose_dice, choose_moves):
    """The chance of each score, for a player who picks evenly among `choose_moves(tiles, roll)`."""
    scores = Counter()
    for tiles, chance in turns(rules, start, choose_dice, choose_moves)[0].items():
        scores[score(rules, tiles)] += chance
    return dict(sorted(scores.items()))


def turns(rules, start, choose_dice, choose_moves):
    """For the same player, the chance of ending with each set of open tiles, and the mean number of rolls."""
    reached, ended = Counter({start: Fraction(1)}), Counter()
    for tiles in reversed(positions(rules, start)):
        if not tiles:
            ended[tiles] += reached[tiles]
        elif reached[tiles]:
            all_rolls, ways = rolls(rules, choose_dice(tiles)), Counter()
            for roll in all_rolls:
                ways[tuple(choose_moves(tiles, roll))] += 1
            for chosen, count in ways.items():
                chance = reached[tiles] * count / len(all_rolls)
                for move in chosen:
                    reached[without(tiles, move)] += chance / len(chosen)
                if not chosen:
                    ended[tiles] += chance
    return dict(+ended), sum(chance for tiles, chance in reached.items() if tiles)


@lru_cache(maxsize=4096)
def end_chance(rules, tiles):
    """With the most dice allowed."""
    all_rolls = rolls(rules, max(dice_options(rules, tiles)))
    return Fraction(sum(not moves(rules, tiles, tuple(sorted(roll))) for roll in all_rolls), len(all_rolls))


def preferred(rules, preferences, tiles, roll):
    """The moves that are left once each preference has narrowed them."""

    def merit(move, preference):
        numbers, rest = [number(tile) for tile in move], without(tiles, move)
        if preference == "safest":
            return -end_chance(rules, rest) if rest else 0
        if preference.startswith("keep-"):
            return int(preference[5:]) not in numbers
        plain = {"fewest-tiles": -len(move), "most-tiles": len(move)}
        return (plain | {"highest-tile": max(numbers), "spare-low": min(numbers)})[preference]

    left = moves(rules, tiles, tuple(sorted(roll)))
    for preference in preferences:
        merits = {move: merit(move, preference) for move in left}
        left = [move for move in left if merits[move] == max(merits.values())]
    return left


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
        chances = self.solver(scores).distribution(full(self.rules))
        return [
            sum(chance * self.shares((*scores, score))[seat] for score, chance in chances.items())
            for seat in range(self.players)
        ]
