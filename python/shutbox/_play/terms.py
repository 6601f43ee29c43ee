"""A match's terms as players choose them in a form: in Settings, at a table, or by the terminal's flags."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from shutbox._base.errors import ArgumentError, shown
from shutbox._base.words import listed
from shutbox._games.match import Contestant, Match, terms_of
from shutbox._games.terms import TERMS, MatchTerms
from shutbox._play.checks import check_choice, check_switch, wrong
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import check_rules
from shutbox._rules.boxes import box_named
from shutbox._rules.fields import FIELDS, changed
from shutbox._rules.rules import Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict


@dataclass(frozen=True)
class Terms(MatchTerms):
    """Refuses in a player's words. `changed` and `from_dict` also refuse a box too costly for a server."""

    def __post_init__(self) -> None:
        for name in TERMS:
            _check_term(name, getattr(self, name))
        super().__post_init__()

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**vars(terms_of(match)))

    def start(self, contestants: Iterable[Contestant | str], seed: int | None = None) -> Match:
        return Match(contestants, self.rules, seed=seed, **self.saved())

    def changed(self, name: str, value: object) -> Self:
        """These terms with one control of the form changed."""
        if name == "box":
            return replace(
                self, rules=rules_changed(self.rules, name, value), order=box_named(str(value)).order
            )
        if name in FIELDS:
            return replace(self, rules=rules_changed(self.rules, name, value))
        if name not in TERMS:
            raise RefusedError(f"there is no setting called {shown(name)}")
        # Unless the lowest total wins, one way to end a match replaces the other.
        change: dict[str, Any] = {}
        if name in ("rounds", "points_limit") and value is not None and not self.lowest_total:
            change = {"rounds": None, "points_limit": None}
        elif name == "lowest_total" and not value and self.rounds:
            change = {"points_limit": None}
        return replace(self, **{**change, name: value})

    def to_dict(self) -> dict[str, Any]:
        return {"rules": rules_to_dict(self.rules), **self.saved()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Reads its own fields, and passes over any others."""
        if missing := [name for name in ("rules", *cls().saved()) if name not in data]:
            raise RefusedError(f"there is no {listed(missing, 'or')}")
        check_rules(rules := rules_from_dict(data["rules"]))
        return cls(rules, **{name: data[name] for name in TERMS if name in data})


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


def _check_term(name: str, value: object) -> None:
    term = TERMS[name]
    if term.is_switch:
        check_switch(name, value)
    elif term.choices:
        check_choice(name, value, term.choices)
    elif isinstance(value, int | float) and value > term.highest_in_app:
        most = f"at most {term.highest_in_app:,}" if term.highest_in_app < 10**6 else "a smaller number"
        raise RefusedError(f"{term.label.lower()} must be {most}")
    else:
        try:
            term.checked(name, value)
        except (TypeError, ArgumentError):
            raise wrong(term.label.lower(), value, "a whole number above 0, or left out") from None
