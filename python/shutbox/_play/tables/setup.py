"""What a host chooses. Each kind of table shows the controls that apply to it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from shutbox._base.language import N_, _
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, rules_controls
from shutbox._play.tables import limits
from shutbox._play.tables.names import is_blank, tidied
from shutbox._play.terms import EditableTerms
from shutbox._rules.boxes import box_of
from shutbox._rules.fields import summary
from shutbox._rules.rules import Rules

_SWITCHES = {
    "hints": N_("Hints"),
    "locked": N_("Closed to newcomers"),
    "same_dice": N_("The same dice for all"),
    "hide_names": N_("Hide names in the results"),
}
_AT_ANY_TIME = ("hints", "locked", "hide_names", "title")


@dataclass(frozen=True)
class Setup:
    terms: EditableTerms = field(default_factory=lambda: EditableTerms(rounds=3, rotate=True))
    hints: bool = True
    locked: bool = False
    turns: int = 5
    """This and the fields below are for a class."""
    same_dice: bool = False
    hide_names: bool = False
    title: str = ""

    def changed(self, name: str, value: object, *, started: bool) -> Self:
        """With the control of that name set to a value."""
        if started and name not in _AT_ANY_TIME:
            raise RefusedError(_("That can be changed only before the game starts."))
        if name in _SWITCHES:
            if not isinstance(value, bool):
                raise RefusedError(_("That can only be on or off."))
            return replace(self, **{name: value})  # type: ignore[arg-type]
        if name == "turns":
            if type(value) is not int or not 1 <= value <= limits.MOST_TURNS:
                raise RefusedError(_("A class plays 1 to {most} turns.", most=limits.MOST_TURNS))
            return replace(self, turns=value)
        if name == "title":
            if not isinstance(value, str) or len(value) > limits.LONGEST_TITLE:
                raise RefusedError(_("A title may have up to {most} characters.", most=limits.LONGEST_TITLE))
            return replace(self, title="" if is_blank(value) else tidied(value))
        return replace(self, terms=self.terms.changed(name, value))

    def switches(self, *names: str) -> tuple[Control, ...]:
        return tuple(Control(name, _(_SWITCHES[name]), "switch", getattr(self, name)) for name in names)

    def rules_fold(self, order: str | None = None) -> Control:
        controls = tuple(rules_controls(self.terms.rules, order))
        return Control("choose_rules", _("Choose the box and rules"), "fold", controls=controls)

    def about(self, length: list[str], order: str | None = None) -> tuple[str, ...]:
        """What will be played, in a few sentences. `length` says for how long."""
        box = _("The box: {box}.", box=rules_in_brief(self.terms.rules, order))
        return box, *length, _("Hints are on.") if self.hints else _("Hints are off.")

    @cached_property
    def saved(self) -> dict[str, Any]:
        return {"terms": self.terms.to_dict()} | {name: getattr(self, name) for name in _OWN}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        return cls(EditableTerms.from_dict(saved["terms"]), **{name: saved[name] for name in _OWN})


_OWN = (*_SWITCHES, "turns", "title")


def rules_in_brief(rules: Rules, order: str | None = None) -> str:
    box = box_of(rules, order)
    return box.label if box else summary(rules)
