"""The query of the Odds page, divided as `board/study/address.js` divides it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from shutbox import Rules, ShutboxError
from shutbox._play.study.link import read_link

_OF_THE_QUESTION = ("tab", "my_score", "my_games", "match", "match_rounds", "match_limit")
_OF_THE_FRAME = ("lang", "embed")
_OTHER = "vs_"


class Address(NamedTuple):
    link: str
    other_link: str
    """The rules to compare with."""
    choices: Mapping[str, str]
    """The question, as "tab", and what its own form holds."""


def read_address(query: str) -> Address:
    parts = [part for part in parse_qsl(query, keep_blank_values=True) if part[0] not in _OF_THE_FRAME]
    rules = [part for part in parts if part[0] not in _OF_THE_QUESTION]
    return Address(
        urlencode([(name, value) for name, value in rules if not name.startswith(_OTHER)]),
        urlencode([(name.removeprefix(_OTHER), value) for name, value in rules if name.startswith(_OTHER)]),
        {name: value for name, value in parts if name in _OF_THE_QUESTION},
    )


def rules_in(link: str) -> Rules | None:
    """`None` for a link that cannot be opened. The rules form says why."""
    try:
        return read_link(link).rules
    except ShutboxError:
        return None
