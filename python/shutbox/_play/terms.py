"""A match's terms as players choose them in a form: in New game, at a table, or by the terminal's flags."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.language import _
from shutbox._base.words import listed
from shutbox._games.match import Contestant, Match, terms_of
from shutbox._games.terms import TERM_FIELDS, MatchTerms
from shutbox._play.checks import check_choice, check_switch
from shutbox._play.errors import RefusedError
from shutbox._play.rule_edits import rules_changed
from shutbox._play.solutions import check_rules
from shutbox._rules.boxes import Box, box_named, box_of
from shutbox._rules.fields import FIELDS
from shutbox._rules.rules import Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict


@dataclass(frozen=True)
class EditableTerms(MatchTerms):
    """`MatchTerms` that a form can edit, and whose errors are worded for players.

    `changed` and `from_dict` also refuse a box that is too costly for a server to solve.
    """

    def __post_init__(self) -> None:
        for name in TERM_FIELDS:
            _check_term(name, getattr(self, name))
        super().__post_init__()

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**vars(terms_of(match)))

    def start(self, contestants: Iterable[Contestant | str], seed: int | None = None) -> Match:
        return Match(contestants, self.rules, seed=seed, **self.saved())

    def changed(self, name: str, value: Any) -> Self:
        """These terms with one control of the form changed."""
        if name == "box":
            return self._with_box(rules_changed(self.rules, name, value), box_named(str(value)))
        if name in FIELDS:
            return replace(self, rules=rules_changed(self.rules, name, value))
        if name not in TERM_FIELDS:
            raise RefusedError(f"there is no setting called {short_repr(name)}")
        change = {name: TERM_FIELDS[name].default if value is None else value}
        after = vars(self) | change
        if after["rounds"] and after["points_limit"] and not after["lowest_total"]:
            # Only the lowest total allows both ends.
            change["rounds" if name == "points_limit" else "points_limit"] = None
        return replace(self, **change)

    def to_dict(self) -> dict[str, Any]:
        return {"rules": rules_to_dict(self.rules), **self.saved()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Read the terms from a saved dictionary, and ignore its other keys."""
        if missing := [name for name in ("rules", "rounds", "points_limit", "rotate") if name not in data]:
            raise RefusedError(f"there is no {listed(missing, 'or')}")
        check_rules(rules := rules_from_dict(data["rules"]))
        return cls(rules, **{name: data[name] for name in TERM_FIELDS if name in data})

    def _with_box(self, rules: Rules, box: Box) -> Self:
        """A box that is played one roll each brings that order, and takes it away again."""
        before = box_of(self.rules, self.order)
        order = "turns" if before and before.order == "rolls" else self.order
        return replace(self, rules=rules, order=order if box_of(rules, order) == box else box.order)


def _check_term(name: str, value: object) -> None:
    term = TERM_FIELDS[name]
    if term.is_switch:
        check_switch(name, value)
    elif term.choices:
        check_choice(name, value, term.choices)
    elif isinstance(value, int | float) and value > term.highest_in_app:
        if term.highest_in_app >= 10**6:
            raise RefusedError(_("“{setting}” must be a smaller number.", setting=_(term.label)))
        raise RefusedError(
            _("“{setting}” can be at most {most}.", setting=_(term.label), most=term.highest_in_app)
        )
    else:
        try:
            term.checked(name, value)
        except (TypeError, ArgumentError):
            raise RefusedError(
                _("“{setting}” must be a whole number above 0, or empty.", setting=_(term.label))
            ) from None
