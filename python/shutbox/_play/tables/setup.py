"""What a host chooses, and the form for choosing it."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from shutbox._base.words import counted
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, match_controls, options, rules_controls
from shutbox._play.results import how_it_is_won
from shutbox._play.tables import limits
from shutbox._play.tables.messages import Kind
from shutbox._play.terms import Terms
from shutbox._rules.boxes import box_of
from shutbox._rules.fields import summary

_AT_ANY_TIME = ("hints", "locked")
_OWN = (*_AT_ANY_TIME, "turns", "same_dice")


@dataclass(frozen=True)
class Setup:
    terms: Terms = field(default_factory=lambda: Terms(rounds=3, rotate=True))
    hints: bool = True
    locked: bool = False
    turns: int = 5
    """With `same_dice`, for a class."""
    same_dice: bool = False

    def changed(self, name: str, value: object, *, started: bool) -> Self:
        """With the control of that name set to a value."""
        if started and name not in _AT_ANY_TIME:
            raise RefusedError("That can be changed only before the game starts.")
        if name in (*_AT_ANY_TIME, "same_dice"):
            if not isinstance(value, bool):
                raise RefusedError("That can only be on or off.")
            return replace(self, **{name: value})  # type: ignore[arg-type]
        if name == "turns":
            if type(value) is not int or not 1 <= value <= limits.MOST_TURNS:
                raise RefusedError(f"A class plays 1 to {limits.MOST_TURNS} turns.")
            return replace(self, turns=value)
        return replace(self, terms=self.terms.changed(name, value))

    def about(self, kind: Kind) -> tuple[str, ...]:
        """What will be played, in a few lines."""
        return _about(self, kind)

    def controls(self, kind: Kind, *, started: bool) -> tuple[Control, ...]:
        return _controls(self, kind, started)

    @cached_property
    def saved(self) -> dict[str, Any]:
        return {"terms": self.terms.to_dict(), **{name: getattr(self, name) for name in _OWN}}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        return cls(Terms.from_dict(saved["terms"]), **{name: saved[name] for name in _OWN})


# Both go out with every move, so they are worked out once.
@lru_cache(maxsize=512)
def _about(setup: Setup, kind: Kind) -> tuple[str, ...]:
    terms = setup.terms
    if kind == "class":
        dice = "all on the same dice" if setup.same_dice else "on their own dice"
        length = [f"Each pupil plays {counted(setup.turns, 'turn')}, {dice}."]
    else:
        length = how_it_is_won(terms.start(["One", "Other"], seed=0))
    box = box_of(terms.rules, terms.box_order if kind == "match" else None)
    rules = box.label if box else summary(terms.rules)
    return f"The box: {rules}.", *length, f"Hints are {'on' if setup.hints else 'off'}."


@lru_cache(maxsize=512)
def _controls(setup: Setup, kind: Kind, started: bool) -> tuple[Control, ...]:
    switches = (
        Control("hints", "Hints", "switch", setup.hints),
        Control("locked", "Closed to newcomers", "switch", setup.locked),
    )
    if started:
        return switches
    terms = setup.terms
    rules = tuple(rules_controls(terms.rules, terms.box_order if kind == "match" else None))
    box = Control("choose_rules", "Choose the box and rules", "fold", controls=rules)
    if kind == "match":
        match = Control("choose_match", "Choose the match", "fold", controls=tuple(match_controls(terms)))
        return *switches, box, match
    turns = options({number: str(number) for number in range(1, limits.MOST_TURNS + 1)})
    return (
        Control("turns", "Turns", "menu", setup.turns, turns),
        Control("same_dice", "The same dice for all", "switch", setup.same_dice),
        *switches,
        box,
    )
