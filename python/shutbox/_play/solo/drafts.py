"""Forms whose edits count only when the player presses their button: New game and Play on.

The page keeps the edits so far and sends them all each time, so nothing is saved until then.
"""

from collections.abc import Iterable
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from shutbox._base.errors import ShutboxError
from shutbox._play.actions import Change
from shutbox._play.forms import Control
from shutbox._play.words import reason
from shutbox._rules.fields import FIELDS


class Editable(Protocol):
    def changed(self, name: str, value: Any) -> Self:
        """A copy with one control changed. Raises `ShutboxError` for a value that it cannot have."""

    def controls(self) -> list[Control]: ...


Value = TypeVar("Value", bound=Editable)


class Draft(Generic[Value]):
    """A value after some edits. A refused edit stays in its control, with the reason, until it is mended."""

    def __init__(self, value: Value, changes: Iterable[Change]) -> None:
        self.value = value
        self._refused: dict[str, tuple[Change, str]] = {}
        for change in changes:
            self._attempt(change)
        # A later edit may have removed what a refused one clashed with.
        for change, _problem in list(self._refused.values()):
            self._attempt(change)
        self.controls = [self._marked(control) for control in self.value.controls()]

    @property
    def is_ready(self) -> bool:
        """Whether no control on the form holds a refused edit."""
        return not any(one.problem for control in self.controls for one in (control, *control.controls))

    def _attempt(self, change: Change) -> None:
        for name in (change.name, *(FIELDS if change.name == "box" else ())):
            self._refused.pop(name, None)
        try:
            self.value = self.value.changed(change.name, change.value)
        except ShutboxError as error:
            self._refused[change.name] = change, reason(error)

    def _marked(self, control: Control) -> Control:
        if control.name not in self._refused:
            return replace(control, controls=tuple(map(self._marked, control.controls)))
        change, problem = self._refused[control.name]
        return replace(control, value=change.value, problem=problem)
