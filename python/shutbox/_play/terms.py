"""A match's terms as players choose them in a form: in Settings, at a table, or by the terminal's flags."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from shutbox._base.errors import ArgumentError, shown
from shutbox._base.words import listed
from shutbox._games.match import Contestant, Match, terms_of
from shutbox._games.terms import TERMS, MatchTerms
from shutbox._play.checks import check_choice, check_switch, wrong
from shutbox._play.errors import RefusedError
from shutbox._play.rule_edits import rules_changed
from shutbox._play.solutions import check_rules
from shutbox._rules.boxes import box_named, box_of
from shutbox._rules.fields import FIELDS
from shutbox._rules.rules import Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict

_OTHER_END = {"rounds": "points_limit", "points_limit": "rounds"}


@dataclass(frozen=True)
class Terms(MatchTerms):
    """`MatchTerms` that a form can edit, and whose errors are worded for players.

    `changed` and `from_dict` also refuse a box that is too costly for a server to solve.
    """

    replaced: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Values that another edit displaced, as rounds do a points limit. Undoing that edit restores them."""

    def __post_init__(self) -> None:
        for name in TERMS:
            _check_term(name, getattr(self, name))
        if not isinstance(self.replaced, dict) or not self.replaced.keys() <= {"order", *_OTHER_END}:
            raise wrong("replaced", self.replaced, "the order, the rounds or the points limit")
        for name, value in self.replaced.items():
            _check_term(name, value)
        super().__post_init__()

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**vars(terms_of(match)))

    @property
    def box_order(self) -> str:
        """The turn order that the chosen box set. It tells apart two named boxes with the same rules."""
        return self.order if "order" in self.replaced else "turns"

    def start(self, contestants: Iterable[Contestant | str], seed: int | None = None) -> Match:
        return Match(contestants, self.rules, seed=seed, **self.saved())

    def changed(self, name: str, value: Any) -> Self:
        """These terms with one control of the form changed."""
        if name == "box":
            return self._with_box(rules_changed(self.rules, name, value), box_named(str(value)).order)
        if name in FIELDS:
            return replace(self, rules=rules_changed(self.rules, name, value))
        if name in _OTHER_END:
            return self._with_end(name, value)
        if name == "lowest_total":
            return self._with_lowest_total(value)
        if name not in TERMS:
            raise RefusedError(f"there is no setting called {shown(name)}")
        return replace(self, **{name: TERMS[name].default if value is None else value})

    def to_dict(self) -> dict[str, Any]:
        return {"rules": rules_to_dict(self.rules), **self.saved(), "replaced": self.replaced}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Read the terms from a saved dictionary, and ignore its other keys."""
        if missing := [name for name in ("rules", "rounds", "points_limit", "rotate") if name not in data]:
            raise RefusedError(f"there is no {listed(missing, 'or')}")
        check_rules(rules := rules_from_dict(data["rules"]))
        terms = cls(rules, **{name: data[name] for name in (*TERMS, "replaced") if name in data})
        if (
            "replaced" not in data
            and (box := box_of(rules, terms.order))
            and box.order == terms.order == "rolls"
        ):
            return replace(terms, replaced={"order": "turns"})  # Older saves do not say that the box set it.
        return terms

    def _with_box(self, rules: Rules, usual_order: str) -> Self:
        """Choose a named box. One that is played "one roll each" sets that order until another is chosen."""
        replaced = dict(self.replaced)
        before = replaced.pop("order", self.order)
        order = before if self.order == "rolls" else self.order
        if usual_order == "rolls":
            replaced["order"], order = order, usual_order
        return replace(self, rules=rules, order=order, replaced=replaced)

    def _with_end(self, name: str, value: Any) -> Self:
        """Set the rounds or the points limit. Each displaces the other, unless the lowest total wins."""
        other, replaced, change = _OTHER_END[name], dict(self.replaced), {name: value}
        if self.lowest_total:
            replaced = {name: was for name, was in replaced.items() if name not in _OTHER_END}
        elif value is not None and getattr(self, other):
            replaced[other], change[other] = getattr(self, other), None
        elif value is None and getattr(self, name):
            change[other] = replaced.pop(other, None)
        return replace(self, replaced=replaced, **change)

    def _with_lowest_total(self, on: Any) -> Self:
        """Only this term allows both rounds and a points limit, so switching it off displaces the limit."""
        replaced, limit = dict(self.replaced), self.points_limit
        if self.rounds and limit and not on:
            replaced["points_limit"], limit = limit, None
        elif self.rounds and not limit and on:
            limit = replaced.pop("points_limit", None)
        return replace(self, lowest_total=on, points_limit=limit, replaced=replaced)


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
            raise RefusedError(f"{term.label.lower()} must be a whole number above 0, or left out") from None
