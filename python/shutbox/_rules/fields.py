"""The engine's declaration of each field of the rules. Flags, forms, links and labels are made from it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from shutbox import _core
from shutbox._base.errors import ArgumentError, InvalidRulesError, short_repr
from shutbox._base.language import _
from shutbox._rules.boxes import box_of
from shutbox._rules.parse import parse_box, tiles_text
from shutbox._rules.rules import DEFAULT_RULES, Rules, unusual
from shutbox._rules.wording import FIELD_WORDS, row_label

_SWITCHES = dict.fromkeys(("yes", "true", "on", "y", "1"), True) | dict.fromkeys(
    ("no", "false", "off", "n", "0"), False
)
_NOTHING = ("none", "no", "off", "any")
_METAVARS = {"number": "N", "word": "WORD", "numbers": "LIST", "words": "LIST"}


class Choice(NamedTuple):
    value: Any
    label: str


@dataclass(frozen=True)
class Field:
    name: str
    kinds: tuple[str, ...]
    """What it takes, of "nothing", "switch", "number", "word", "numbers" and "words"."""
    default: Any
    offered: tuple[Any, ...]
    """The values that a form offers. Others may be valid too."""

    @property
    def label(self) -> str:
        return _(FIELD_WORDS[self.name].label)

    @property
    def help(self) -> str:
        return FIELD_WORDS[self.name].help

    @property
    def is_switch(self) -> bool:
        return self.kinds == ("switch",)

    @property
    def metavar(self) -> str:
        return "|".join(_METAVARS[kind] for kind in self.kinds if kind in _METAVARS) or "yes|no"

    def read(self, text: str) -> Any:
        """The value in a flag or a link. `Rules` judges whether a number or a word is one that it takes."""
        if "numbers" in self.kinds:
            return parse_box(text)
        tidy = unicodedata.normalize("NFKC", text).strip().lower()
        if "number" in self.kinds and re.fullmatch(r"[-+]?[0-9]{1,18}", tidy):
            return int(tidy)
        if "nothing" in self.kinds and tidy in _NOTHING:
            return None
        if "switch" in self.kinds and tidy in _SWITCHES:
            return _SWITCHES[tidy]
        if "words" in self.kinds:
            return tuple(word for word in re.split(r"[\s,;+&/|]+", tidy) if word not in ("", "and", "or"))
        if "word" in self.kinds:
            return re.sub(r"[\s_]+", "-", tidy)
        wanted = "yes or no" if self.is_switch else "a small whole number"
        raise ArgumentError(f"{self.name} must be {wanted}, not {short_repr(text)}")

    def write(self, value: Any) -> str:
        """The value as `read` reads it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple) and "numbers" in self.kinds:
            # A lone number would be read as the tiles from 1 up to it.
            return tiles_text(value) if len(value) > 1 else f"{value[0]}-{value[0]}"
        return " ".join(value) if isinstance(value, tuple) else str(value).lower()

    def label_of(self, value: Any) -> str:
        """A value as a menu has it, such as "At most 2"."""
        words = self._worded(value)
        return words[:1].upper() + words[1:]

    def set_to(self, value: Any) -> str:
        """Such as "Tiles in one move: at most 2"."""
        return _("{rule}: {value}", rule=self.label, value=self._worded(value))

    def _worded(self, value: Any) -> str:
        return (FIELD_WORDS[self.name].value or self.write)(value)


FIELDS: Mapping[str, Field] = {
    name: Field(name, tuple(kinds), default, tuple(offered))
    for name, kinds, default, offered in _core.fields()
}


def value_of(rules: Rules, name: str) -> Any:
    """A field's value as its choices have it: tiles from 1 to n are just n."""
    value = getattr(rules, name)
    return len(value) if "numbers" in FIELDS[name].kinds and value[-1] == len(value) else value


def read_rules(texts: Mapping[str, str], base: Rules = DEFAULT_RULES) -> Rules:
    """`base`, but for the fields that are given as text."""
    return replace(base, **{name: _field(name).read(text) for name, text in texts.items()})


def write_rules(rules: Rules) -> dict[str, str]:
    """The tiles, and each other field that is not at its default."""
    values = {"tiles": rules.tiles, **unusual(rules)}
    return {name: FIELDS[name].write(value) for name, value in values.items()}


def changed(rules: Rules, name: str, value: Any) -> Rules:
    """The rules with one field set from a form, by a value or by text. Raises only `InvalidRulesError`."""
    field = _field(name)
    try:
        return replace(rules, **{name: field.read(value) if isinstance(value, str) else value})
    except (TypeError, ArgumentError) as error:
        raise InvalidRulesError(str(error)) from None


def offers(rules: Rules, name: str) -> list[Choice]:
    """The field's choices, and its present value if that is not among them."""
    field, present = FIELDS[name], value_of(rules, name)
    values = dict.fromkeys([*field.offered, present])
    return [Choice(value, field.label_of(value)) for value in values]


def matters(rules: Rules, name: str) -> bool:
    """Whether a form should show the field: it can make a difference, or it has been changed."""
    return rules._engine.matters(name) or name in unusual(rules)


def summary(rules: Rules) -> str:
    """A short label, which no other rules have."""
    if box := box_of(rules):
        return box.label
    changes = (FIELDS[name].set_to(value) for name, value in unusual(rules).items())
    return " · ".join([row_label(rules), *changes])


def single_die(rules: Rules, allowed: bool) -> Rules:
    """The rules without the one-die rule, or with it: as it is, or as a choice if it was off."""
    return rules if allowed and rules.one_die != "never" else changed(rules, "one_die", allowed)


def _field(name: str) -> Field:
    if name not in FIELDS:
        raise InvalidRulesError(f"there is no rule called {short_repr(name)}")
    return FIELDS[name]
