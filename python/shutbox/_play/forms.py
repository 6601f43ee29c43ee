"""Describes the forms for rules and match terms as data. `app/board/panels/form.js` draws them."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from shutbox._base.errors import InvalidRulesError
from shutbox._base.language import _, cached_by_language, pgettext
from shutbox._games.terms import TERM_FIELDS
from shutbox._play import words
from shutbox._play.rule_edits import rules_changed
from shutbox._play.terms import EditableTerms
from shutbox._rules.boxes import BOXES, box_of
from shutbox._rules.fields import FIELDS, matters, offers
from shutbox._rules.rules import Rules
from shutbox._rules.wording import rule_sentences


class Option(Struct, frozen=True):
    value: Any
    label: str
    about: str = ""
    disabled: bool = False


class Limits(Struct, frozen=True):
    """How many names a "names" control takes, and how long each may be."""

    fewest: int
    most: int
    longest: int


class Control(Struct, frozen=True):
    """One input of a form. The page reports an edit as a `Change` with this `name` and the new value."""

    name: str
    label: str
    kind: Literal["segments", "menu", "switch", "number", "text", "names", "boxes", "fold", "lines"]
    value: Any = None
    options: tuple[Option, ...] = ()
    help: str = ""
    controls: tuple["Control", ...] = ()
    """The controls inside a "fold", which is a section that opens on a tap."""
    limits: Limits | None = None
    placeholder: str = ""
    """What a "number" control shows while it is empty. A "names" control shows its `options`."""
    problem: str = ""
    """Why `value`, which the player entered, is refused."""


def options(labels: Mapping[Any, str], disabled: object = None) -> tuple[Option, ...]:
    return tuple(Option(value, label, disabled=value == disabled) for value, label in labels.items())


def rules_controls(rules: Rules, order: str | None = None) -> list[Control]:
    """The choice of a named box, a fold with every house rule, and the rules in sentences.

    A page about one player's turn gives no `order`. Boxes that differ only in turn order are then left out.
    """
    boxes = [box for box in BOXES if order is not None or box_of(box.rules) == box]
    chosen = box_of(rules, order)
    named = tuple(Option(box.name, box.label, box.about) for box in boxes)
    return [
        Control("box", _("Box"), "boxes", chosen and chosen.name, named),
        Control("house_rules", _("House rules"), "fold", controls=_fields(rules)),
        Control("rules", "", "lines", list(rule_sentences(rules))),
    ]


def match_controls(terms: EditableTerms) -> list[Control]:
    """A control for each term, with the rarer ones in folds. They matter only with several players."""
    by_fold: dict[str, list[Control]] = {}
    for name, term in TERM_FIELDS.items():
        value, label = getattr(terms, name), _(term.label)
        if term.choices:
            labels = {choice: _(text) for choice, text in term.choices.items()}
            control = Control(name, label, "segments", value, options(labels))
        elif term.is_switch:
            control = Control(name, label, "switch", value, help=_(term.help))
        else:
            empty = _("No limit") if term.default is None else pgettext("no penalty", "None")
            control = Control(name, label, "number", value or None, help=_(term.help), placeholder=empty)
        by_fold.setdefault(term.fold, []).append(control)
    in_view = by_fold.pop("")
    return in_view + [Control(fold, _(fold), "fold", controls=tuple(held)) for fold, held in by_fold.items()]


@cached_by_language(64)
def _fields(rules: Rules) -> tuple[Control, ...]:
    return tuple(_field(rules, name) for name in FIELDS if matters(rules, name))


def _field(rules: Rules, name: str) -> Control:
    field, value = FIELDS[name], getattr(rules, name)
    if name == "tiles":
        return Control(
            name, field.label, "text", field.write(value), help=_("Such as 12, or 4-9, or 1 3 5 7 9.")
        )
    offered = []
    for offer in offers(rules, name):
        sent = offer.value if field.is_switch else field.write(offer.value)
        refusal = _refusal(rules, name, sent)
        offered.append(Option(sent, offer.label, refusal, disabled=bool(refusal)))
    if field.is_switch:
        return Control(name, field.label, "switch", value, tuple(offered))
    return Control(name, field.label, "menu", field.write(value), tuple(offered))


def _refusal(rules: Rules, name: str, value: object) -> str:
    try:
        rules_changed(rules, name, value)
    except InvalidRulesError as error:
        return words.reason(error)
    return ""
