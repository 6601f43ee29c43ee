"""What a server allows. Sixty pupils behind one address stay well inside all of it."""

import ipaddress
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

MESSAGE_BYTES = 8192
"""Enough for a request with all the secrets that a browser may send."""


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


class RateLimiter:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}

    def take(self, key: Hashable) -> bool:
        """Take a token, if one is left."""
        now = self._clock()
        full_at = max(now, self._full_at.get(key, now))
        if full_at - now > (self._rate.burst - 0.5) * self._rate.seconds:
            return False
        self._full_at[key] = full_at + self._rate.seconds
        return True

    def give_back(self, key: Hashable) -> None:
        """Undo a `take`."""
        if key in self._full_at:
            self._full_at[key] -= self._rate.seconds

    def prune(self) -> None:
        """Forget the buckets that are full."""
        now = self._clock()
        self._full_at = {key: time for key, time in self._full_at.items() if time > now}


def rate_limit_key(address: str) -> str:
    """What the limits count an address as. With IPv6, one subscriber has a whole /64 to choose from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
