"""What a teacher has removed from a class, and can bring back until it is erased."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from shutbox._base.language import _
from shutbox._play.errors import RefusedError
from shutbox._play.tables import limits
from shutbox._play.tables.roster import Member

Removable: TypeAlias = Literal["pupil", "lesson", "class"]

REMOVED = "removed"
"""The name of its part in the store."""


class Removal(Struct, omit_defaults=True):
    what: Removable
    id: int
    """A pupil's member id, a lesson's number, or 0 for the class."""
    until: float
    """When it is erased, in seconds since 1970."""
    pupil: Member | None = None


class Removals:
    """The results of what is listed here stay where they are, and are left out when they are read."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._all = msgspec.json.decode(parts.get(REMOVED, "[]"), type=list[Removal])

    def __iter__(self) -> Iterator[Removal]:
        return iter(self._all)

    def ids(self, what: Removable) -> set[int]:
        return {one.id for one in self._all if one.what == what}

    def add(self, what: Removable, id: int, time: float, pupil: Member | None = None) -> None:
        if what != "class" and len(self._all) >= limits.REMOVALS:
            raise RefusedError(_("The list “Removed” is full. Erase something from it first."))
        self._all.append(Removal(what, id, time + limits.UNDO_DAYS * limits.DAY, pupil))

    def take(self, what: Removable, id: int) -> Removal:
        removal = next((one for one in self._all if (one.what, one.id) == (what, id)), None)
        if removal is None:
            raise RefusedError(_("That has already been brought back or erased."))
        self._all.remove(removal)
        return removal

    def parts(self) -> dict[str, str]:
        return {REMOVED: msgspec.json.encode(self._all).decode()} if self._all else {}
