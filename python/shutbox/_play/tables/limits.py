"""What a server allows. Sixty pupils behind one address stay well inside all of it."""

import ipaddress
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

MESSAGE_BYTES = 2048
PUPILS = 60
MOST_TURNS = 20
PEOPLE = 100
"""At one table, with those who watch."""


class Rate(NamedTuple):
    """So many at once, and then one more each time that `seconds` have passed."""

    burst: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    tables: int = 20_000
    connections: int = 10_000
    connections_for_an_address: int = 400
    new_tables: Rate = Rate(240, 300)  # noqa: RUF009
    wrong_codes: Rate = Rate(240, 10)  # noqa: RUF009
    wrong_code_pause: float = 0.5
    messages: Rate = Rate(60, 0.1)  # noqa: RUF009
    """For each connection; the two rates above are for each address."""
    host_away_seconds: float = 60
    idle_days: int = 30


class Allowance:
    """Keeps each of many to a rate."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._clock = clock
        self._rested_at: dict[Hashable, float] = {}

    def take(self, who: Hashable) -> bool:
        """Use one up, if one is left."""
        now = self._clock()
        rested_at = max(now, self._rested_at.get(who, now))
        if rested_at - now > (self._rate.burst - 0.5) * self._rate.seconds:
            return False
        self._rested_at[who] = rested_at + self._rate.seconds
        return True

    def give_back(self, who: Hashable) -> None:
        """Undo a `take`."""
        if who in self._rested_at:
            self._rested_at[who] -= self._rate.seconds

    def tidy(self) -> None:
        """Forget all whose allowance is whole again."""
        now = self._clock()
        self._rested_at = {who: time for who, time in self._rested_at.items() if time > now}


def household(address: str) -> str:
    """Whom an address counts as. With IPv6, one subscriber has a whole /64 to choose from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
