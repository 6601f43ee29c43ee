"""One number over what the engine computes. A change made for speed must leave it alone."""

import hashlib

from support import slow
from support.rule_sets import BUILT_INS, UNUSUAL, played

from shutbox import Rules, WinRound, seat_odds, solve

SIGNATURE = "9ca7a2586680624d"


def behaviour():
    for rules in [*UNUSUAL, Rules(12), Rules(15, dice=3)]:
        positions = slow.subsets(rules.tiles)
        positions = positions[:: len(positions) // 1000 + 1]
        rolls = [roll for dice in sorted({1, rules.dice}) for roll in slow.unordered_rolls(rules, dice)]
        goals = ["score", "shut", lambda score: score % 7 - 3]
        for goal in goals + [WinRound(3, [rules.score(rules.tiles[:2])])] * (len(rules.tiles) <= 9):
            solution = solve(rules, goal)
            for tiles in positions:
                yield solution.value(tiles).hex(), solution.best_dice(tiles)
                yield [solution.best_move(tiles, roll) for roll in rolls]
            yield [(score, chance.hex()) for score, chance in solution.distribution().items()]
        for player in BUILT_INS:
            yield [
                (step.roll, step.shut) for seed in range(20) for step in played(rules, seed, player).history
            ]
    yield [share.hex() for share in seat_odds(Rules(12), 3)]


def test_the_signature():
    digest = hashlib.sha256()
    for fact in behaviour():
        digest.update(repr(fact).encode())
    assert digest.hexdigest()[:16] == SIGNATURE
