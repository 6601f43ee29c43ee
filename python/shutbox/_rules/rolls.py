"""The rolls that a player has to tell apart, with their chances."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from shutbox._rules.rules import Faces, Rules

#: The total where nothing else matters; otherwise the faces.
Roll: TypeAlias = int | Faces


def by_total(rules: Rules) -> bool:
    return rules.matching == "total"


def roll_chances(rules: Rules, dice: int) -> Mapping[Roll, float]:
    """Each roll of that many dice, rising, with its chance."""
    return _chances(dice, rules.sides, by_total(rules))


def possible_rolls(rules: Rules, dice_options: Iterable[int]) -> list[Roll]:
    """Each roll that any of those numbers of dice can give, once."""
    return list(dict.fromkeys(roll for dice in sorted(dice_options) for roll in roll_chances(rules, dice)))


def numbers_of(roll: Roll) -> tuple[int, ...]:
    return (roll,) if isinstance(roll, int) else roll


@lru_cache(maxsize=128)
def _chances(dice: int, sides: int, as_totals: bool) -> Mapping[Roll, float]:
    throws = product(range(1, sides + 1), repeat=dice)
    ways: Counter[Roll] = Counter(sum(faces) if as_totals else tuple(sorted(faces)) for faces in throws)
    return {roll: ways[roll] / sides**dice for roll in sorted(ways, key=numbers_of)}
