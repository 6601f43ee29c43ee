"""The actions that a player can send from any page that shows a match."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Small = Annotated[int, Meta(ge=0, le=255)]


class PageAction(Struct, tag_field="type", frozen=True):
    pass


class Roll(PageAction, tag="roll", frozen=True):
    dice: Small | None = None


class EnterRoll(PageAction, tag="enter", frozen=True):
    """A roll of real dice."""

    faces: Annotated[tuple[Small, ...], Meta(max_length=4)]


class Undo(PageAction, tag="undo", frozen=True):
    pass


class Shut(PageAction, tag="shut", frozen=True):
    tiles: Annotated[tuple[Small, ...], Meta(max_length=24)]


class AskHint(PageAction, tag="hint", frozen=True):
    pass


class Coach(PageAction, tag="coach", frozen=True):
    seat: Small | None = None


class ShowSheet(PageAction, tag="sheet", frozen=True):
    pass


class NextRound(PageAction, tag="next_round", frozen=True):
    pass


class NewGame(PageAction, tag="new_game", frozen=True):
    pass


class Change(PageAction, tag="change", frozen=True):
    """A control of a form has a new value."""

    name: Annotated[str, Meta(max_length=40)]
    value: Any = None
