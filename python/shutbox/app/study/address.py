"""The query of the Odds page, divided as `board/study/address.js` divides it."""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from shutbox import Rules, ShutboxError
from shutbox._play.study.link import read_link

_TAB = "tab"
_OTHER = "vs_"
_FOR_THE_FRAME = ("lang", "embed")


class Address(NamedTuple):
    link: str
    other_link: str
    """The rules to compare with."""
    tab: str


def read_address(query: str) -> Address:
    parts = [part for part in parse_qsl(query, keep_blank_values=True) if part[0] not in _FOR_THE_FRAME]
    return Address(
        urlencode([(name, value) for name, value in parts if name != _TAB and not name.startswith(_OTHER)]),
        urlencode([(name.removeprefix(_OTHER), value) for name, value in parts if name.startswith(_OTHER)]),
        dict(parts).get(_TAB, "").lower(),
    )


def rules_in(link: str) -> Rules | None:
    """`None` for a link that cannot be opened. The rules form says why."""
    try:
        return read_link(link).rules
    except ShutboxError:
        return None
