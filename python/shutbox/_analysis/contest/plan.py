"""Who sits where, on which dice. It all follows from the seed, so any deal can be worked out by itself.

The entrants stand in a circle. A deal has a pattern, the distances round the circle from the first seat to
each other seat, and one round for each place at which the pattern can start. So in every deal each entrant
has each seat, and that seat's dice, exactly once, and nobody has a bye.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from shutbox import _core
from shutbox._rules.rules import Rules

MAX_ENTRANTS = 64
_SWEEPS = 6

Seating: TypeAlias = tuple[int, ...]
"""The entrant in each seat."""


@dataclass(frozen=True)
class Plan:
    """Deals and entrants are numbered from 0 here."""

    names: tuple[str, ...]
    rules: Rules
    order: str
    seats: int
    deals: int
    seed: int

    def dice_seed(self, deal: int) -> int:
        return _core.random_word(self.seed, deal)

    def luck(self, deal: int, entrant: int) -> int:
        """The seed of an entrant's own random numbers, apart from those of the seats' dice."""
        return _core.random_word(self.dice_seed(deal), _core.MAX_PLAYERS + entrant)

    def seatings(self, deal: int) -> list[Seating]:
        size = len(self.names)
        circle, pattern = list(range(size)), tuple(range(size))
        if self.seats < size:
            # A new circle for each cycle of patterns, so that nobody's place in the list matters.
            step = deal % (size - 1)
            circle.sort(key=lambda entrant: self.luck(deal - step, MAX_ENTRANTS + entrant))
            pattern = _patterns(size, self.seats)[step]
        return [tuple(circle[(first + away) % size] for away in pattern) for first in range(size)]


@lru_cache(maxsize=8)
def _patterns(size: int, seats: int) -> list[tuple[int, ...]]:
    """A cycle of `size - 1` patterns in which every distance, and so every pair, comes up about equally.

    The second seat goes through every distance, which is exact for two seats. Each later seat goes where it
    makes the distances that have come up least, and is then moved again in the light of all the others.
    """
    met = [0] * size
    patterns = [[0] for _ in range(1, size)]

    def count(pattern: list[int], place: int, change: int) -> None:
        for other in pattern:
            met[place - other] += change
            met[other - place] += change

    def add(pattern: list[int], place: int) -> None:
        count(pattern, place, 1)
        pattern.append(place)

    def crowding(pattern: list[int], place: int) -> int:
        count(pattern, place, 1)
        total = sum(met[place - other] for other in pattern)
        count(pattern, place, -1)
        return total + sum(met[place - other] for other in pattern)

    for distance, pattern in enumerate(patterns, 1):
        add(pattern, distance)
    for _ in range(_SWEEPS * (seats - 2)):
        for pattern in patterns:
            if len(pattern) == seats:
                count(pattern, pattern.pop(2), -1)
            free = [place for place in range(size) if place not in pattern]
            add(pattern, min(free, key=lambda place: crowding(pattern, place)))
    return [tuple(pattern) for pattern in patterns]
