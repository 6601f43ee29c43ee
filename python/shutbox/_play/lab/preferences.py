"""The preferences in words, and the edits that put them in order."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from shutbox._base.language import N_, _
from shutbox._games.prefer import PREFERENCES, Prefer
from shutbox._rules.rules import Rules

_WORDS = {
    "fewest-tiles": (N_("Fewest tiles"), N_("Shut as few tiles as you can.")),
    "most-tiles": (N_("Most tiles"), N_("Shut as many tiles as you can.")),
    "highest-tile": (N_("Highest tile"), N_("Shut the highest tile that you can.")),
    "spare-low": (N_("Spare low tiles"), N_("Make the lowest tile that you shut as high as you can.")),
    # Translators: the move that is safest.
    "safest": (N_("Safest"), N_("Give the next roll the least chance to end your turn.")),
}
_KEEP = "keep-"


class Edit(Struct, tag="edit"):
    how: Literal["add", "remove", "raise"]
    preference: Annotated[str, Meta(max_length=40)]


class Preference(Struct):
    name: str
    label: str
    about: str


class Builder(Struct):
    chosen: list[Preference]
    """In order."""
    plain: list[Preference]
    keeps: list[Preference]
    """Those for the box's numbers that are not chosen yet."""


def edited(strategy: Prefer, edit: Edit) -> Prefer:
    """An edit that no longer applies, as after a double tap, changes nothing."""
    names, name = list(strategy.preferences), edit.preference
    if edit.how == "add" and name not in names:
        names.append(name)
    elif edit.how == "remove" and name in names:
        names.remove(name)
    elif edit.how == "raise" and name in names[1:]:
        place = names.index(name)
        names.insert(place - 1, names.pop(place))
    return Prefer(*names)


def builder(rules: Rules, strategy: Prefer) -> Builder:
    keeps = [f"{_KEEP}{number}" for number in rules.tiles]
    return Builder(
        chosen=[worded(name) for name in strategy.preferences],
        plain=[worded(name) for name in PREFERENCES],
        keeps=[worded(name) for name in keeps if name not in strategy.preferences],
    )


def in_sentences(strategy: Prefer) -> list[str]:
    """Its preferences in order or, if it has none, those of the simple rule."""
    return [worded(name).about for name in strategy.preferences or ("fewest-tiles", "highest-tile")]


def worded(name: str) -> Preference:
    if name in _WORDS:
        return Preference(name, *map(_, _WORDS[name]))
    tile = int(name.removeprefix(_KEEP))
    return Preference(
        name,
        # Translators: {tile} is a tile's number.
        _("Keep the {tile}", tile=tile),
        _("Leave the {tile} open if you can.", tile=tile),
    )
