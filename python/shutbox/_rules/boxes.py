"""The boxes that people own, by name."""

from typing import NamedTuple

from shutbox import _core
from shutbox._rules.rules import Rules, box_name


class Box(NamedTuple):
    name: str
    label: str
    about: str
    rules: Rules
    order: str
    """The turn order in which it is usually played."""


BOXES = tuple(
    Box(name, label, about, Rules(**values), "rolls" if in_rotation else "turns")
    for name, label, about, values, in_rotation in _core.boxes()
)


def box_named(text: str) -> Box:
    name = box_name(text)
    return next(box for box in BOXES if box.name == name)


def box_of(rules: Rules, order: str | None = None) -> Box | None:
    """The named box with these rules. Where two share them, `order` tells them apart."""
    alike = [box for box in BOXES if box.rules == rules]
    return min(alike, key=lambda box: box.order != order, default=None)
