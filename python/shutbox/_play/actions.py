"""The actions that a player can send from any page that shows a match."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Small = Annotated[int, Meta(ge=0, le=255)]


class Action(Struct, tag_field="type", frozen=True):
    pass


class Roll(Action, tag="roll", frozen=True):
    dice: Small | None = None


class EnterRoll(Action, tag="enter", frozen=True):
    """A roll of real dice."""

    faces: Annotated[tuple[Small, ...], Meta(max_length=4)]


class Undo(Action, tag="undo", frozen=True):
    pass


class Shut(Action, tag="shut", frozen=True):
    tiles: Annotated[tuple[Small, ...], Meta(max_length=24)]


class AskHint(Action, tag="hint", frozen=True):
    pass


class Coach(Action, tag="coach", frozen=True):
    seat: Small | None = None


class ShowSheet(Action, tag="sheet", frozen=True):
    pass


class NextRound(Action, tag="next_round", frozen=True):
    pass


class NewGame(Action, tag="new_game", frozen=True):
    pass


class Change(Action, tag="change", frozen=True):
    """A control of a form has a new value."""

    name: Annotated[str, Meta(max_length=40)]
    value: Any = None
