"""The terms of a match: all that is agreed before it starts, but for who plays."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from shutbox._base.errors import shown
from shutbox._base.words import listed
from shutbox._games.match import Contestant, Match
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import check_rules, offers_to_win
from shutbox._rules.boxes import box_named
from shutbox._rules.fields import FIELDS, changed
from shutbox._rules.rules import DEFAULT_RULES, Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict

LONGEST_NAME = 40
ORDERS = {"turns": "A whole turn each", "rolls": "One roll each"}
_HIGHEST = {"rounds": 999, "points_limit": 10**15}


@dataclass(frozen=True)
class Terms:
    """What comes through `changed` or `from_dict` is also held to the sizes of box that a server solves."""

    rules: Rules = DEFAULT_RULES
    order: str = "turns"
    rounds: int | None = None
    points_limit: int | None = None
    lowest_total: bool = False
    rotate: bool = False

    def __post_init__(self) -> None:
        check_choice("order", self.order, ORDERS)
        for name, highest in _HIGHEST.items():
            value = getattr(self, name)
            if value is not None and not (type(value) is int and 1 <= value <= highest):
                raise wrong(name, value, f"empty or a whole number from 1 to {highest:,}")
        if self.rounds and self.points_limit and not self.lowest_total:
            raise RefusedError("a match ends after a number of rounds or at a points limit, not both")
        check_switch("lowest_total", self.lowest_total)
        check_switch("rotate", self.rotate)

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**{name: getattr(match, name) for name in _NAMES})

    def start(self, contestants: Iterable[Contestant | str], seed: int | None = None) -> Match:
        return Match(contestants, seed=seed, **vars(self))

    def changed(self, name: str, value: object) -> Self:
        """These terms with one control of the form changed."""
        if name == "box":
            return replace(
                self, rules=rules_changed(self.rules, name, value), order=box_named(str(value)).order
            )
        if name in FIELDS:
            return replace(self, rules=rules_changed(self.rules, name, value))
        if name not in _NAMES or name == "rules":
            raise RefusedError(f"there is no setting called {shown(name)}")
        # Unless the lowest total wins, one way to end a match replaces the other.
        change: dict[str, Any] = {}
        if name in _HIGHEST and value is not None and not self.lowest_total:
            change = dict.fromkeys(_HIGHEST)
        elif name == "lowest_total" and not value and self.rounds:
            change = {"points_limit": None}
        return replace(self, **{**change, name: value})

    def why_not_to_win(self, players: int) -> str:
        """Why the lowest score is played for in place of the round; nothing if it is not."""
        if players < 2:
            return "needs an opponent"
        if self.points_limit or self.lowest_total:
            return "the round is no help in a match decided on points"
        if self.order == "rolls":
            return "is not worked out for one roll each"
        return "" if offers_to_win(self.rules, players) else "is too costly to work out for these rules"

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "rules": rules_to_dict(self.rules)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Reads its own fields, and passes over any others."""
        if missing := [name for name in _NAMES if name not in data]:
            raise RefusedError(f"there is no {listed(missing, 'or')}")
        check_rules(rules := rules_from_dict(data["rules"]))
        return cls(rules, **{name: data[name] for name in _NAMES if name != "rules"})


_NAMES = tuple(field.name for field in fields(Terms))


def rules_changed(rules: Rules, name: str, value: object) -> Rules:
    """The rules with a field set as a form sends it or, if `name` is "box", those of a named box."""
    if name != "box" and name not in FIELDS:
        raise RefusedError(f"there is no rule called {shown(name)}")
    if not isinstance(value, str | int):
        raise wrong(name, value, "text, a whole number or a switch")
    if name == "box":
        return box_named(str(value)).rules
    rules = changed(rules, name, FIELDS[name].read(str(value)))
    check_rules(rules)
    return rules


def check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        raise RefusedError(f"a name must have 1 to {LONGEST_NAME} characters, not {shown(name)}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise RefusedError(f"the name {name!r} has a character that cannot be shown")


def check_choice(name: str, value: object, choices: Iterable[object]) -> None:
    if type(value) not in (str, int) or value not in choices:
        raise wrong(name, value, listed(map(repr, choices), "or"))


def check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise wrong(name, value, "true or false")


def wrong(name: str, value: object, accepted: str) -> RefusedError:
    return RefusedError(f"{name.replace('_', ' ')} must be {accepted}, not {shown(value)}")
