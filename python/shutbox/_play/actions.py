"""The actions that a player can send from any page that shows a match."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Small = Annotated[int, Meta(ge=0, le=255)]


class Roll(Struct, tag="roll"):
    dice: Small | None = None


class EnterRoll(Struct, tag="enter"):
    """A roll of real dice."""

    faces: Annotated[tuple[Small, ...], Meta(max_length=4)]


class Undo(Struct, tag="undo"):
    pass


class Shut(Struct, tag="shut"):
    tiles: Annotated[tuple[Small, ...], Meta(max_length=24)]


class AskHint(Struct, tag="hint"):
    pass


class Coach(Struct, tag="coach"):
    seat: Small | None = None


class ShowSheet(Struct, tag="sheet"):
    pass


class NextRound(Struct, tag="next_round"):
    pass


class NewGame(Struct, tag="new_game"):
    pass


class Change(Struct, tag="change"):
    """A control of a form has a new value."""

    name: Annotated[str, Meta(max_length=40)]
    value: Any = None
