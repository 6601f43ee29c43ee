"""The rolls that a player has to tell apart, with their chances as floats."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from shutbox._rules.rules import Roll, Rules

__all__ = ["Roll", "by_total", "numbers_of", "possible_rolls", "roll_chances"]


def by_total(rules: Rules) -> bool:
    """Whether the total of every roll decides its moves."""
    return rules._engine.goes_by_total()


@lru_cache(maxsize=128)
def roll_chances(rules: Rules, dice: int) -> Mapping[Roll, float]:
    """Each roll of that many dice, rising, with its chance."""
    return {roll: float(chance) for roll, chance in rules.rolls(dice).items()}


def possible_rolls(rules: Rules, dice_options: Iterable[int]) -> list[Roll]:
    """Each roll that any of those numbers of dice can give, once."""
    return list(dict.fromkeys(roll for dice in sorted(dice_options) for roll in roll_chances(rules, dice)))


def numbers_of(roll: Roll) -> tuple[int, ...]:
    return (roll,) if isinstance(roll, int) else roll
