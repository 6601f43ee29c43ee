"""The boxes that people own, by name."""

from typing import NamedTuple

from shutbox import _core
from shutbox._base.language import N_, _
from shutbox._rules.rules import Rules, box_name

_WORDS = {
    # Translators: the names of boxes, such as "Ten" for the box with ten tiles.
    "classic": (N_("Classic"), N_("Tiles 1 to 9 and two dice.")),
    "ten": (N_("Ten"), N_("Tiles 1 to 10.")),
    "twelve": (N_("Twelve"), N_("Tiles 1 to 12: a long game, seldom shut.")),
    "two-rows": (N_("Two rows"), N_("9 to 1 behind 1 to 9. Front tiles score double.")),
    "four-sided": (N_("Four-sided"), N_("A row of ten each. Players take one roll each.")),
    "thai": (N_("Thai"), N_("One tile a roll: either die, or their total.")),
    "times-tables": (N_("Times tables"), N_("Tiles 1 to 12. Add the dice or multiply them.")),
    "first-box": (N_("First box"), N_("Six tiles and one die, for small children.")),
}


class Box(NamedTuple):
    name: str
    rules: Rules
    order: str
    """The turn order in which it is usually played."""

    @property
    def label(self) -> str:
        return _(_WORDS[self.name][0])

    @property
    def about(self) -> str:
        """One line that tells it from the others."""
        return _(_WORDS[self.name][1])


BOXES = tuple(
    Box(name, Rules(**values), "rolls" if in_rotation else "turns")
    for name, values, in_rotation in _core.boxes()
)


def box_named(text: str) -> Box:
    name = box_name(text)
    return next(box for box in BOXES if box.name == name)


def box_of(rules: Rules, order: str | None = None) -> Box | None:
    """The named box with these rules. Where two share them, `order` tells them apart."""
    alike = [box for box in BOXES if box.rules == rules]
    return min(alike, key=lambda box: box.order != order, default=None)
