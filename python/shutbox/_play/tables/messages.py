"""What a browser and the hall say to each other. `together/messages.d.ts` has the same shapes."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from shutbox._play.actions import AskHint, Change, Coach, NewGame, NextRound, Roll, ShowSheet, Shut
from shutbox._play.coach import CoachReport
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option
from shutbox._play.hint import Hint
from shutbox._play.scenes import Scene
from shutbox._play.sheet import ScoreSheet
from shutbox._play.tables import limits
from shutbox._play.tables.report import ClassReport
from shutbox._play.view import MatchView

Kind: TypeAlias = Literal["match", "class"]
Stage: TypeAlias = Literal["lobby", "playing", "over"]
Deed: TypeAlias = Literal["seat", "unseat", "stand_in", "make_host", "remove"]
"""What a host can do about someone."""

Secret: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**50)]


class _Tagged(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class AddComputer(_Tagged, tag="add_computer"):
    level: str


class Manage(_Tagged, tag="manage"):
    deed: Deed
    member: Count


class Reopen(_Tagged, tag="reopen"):
    """Give up what is being played, and go back to choosing seats and rules."""


class EndClass(_Tagged, tag="end_class"):
    """Stop a class before everyone has finished, and keep its results."""


class Delete(_Tagged, tag="delete"):
    pass


class Leave(_Tagged, tag="leave"):
    pass


class Invite(_Tagged, tag="invite"):
    page: str
    """The app's address, as the browser has it."""


class Download(_Tagged, tag="download"):
    pass


Move: TypeAlias = Roll | Shut | NextRound
Order: TypeAlias = NewGame | Change | AddComputer | Manage | Reopen | EndClass
"""What only a host may do. `NewGame` is both Start and Rematch."""
Question: TypeAlias = AskHint | Coach | ShowSheet | Download
Action: TypeAlias = Move | Order | Question | Invite | Leave | Delete


class Create(_Tagged, tag="create"):
    kind: Kind
    name: str
    secret: Secret


class Enter(_Tagged, tag="enter"):
    """Return to the place that the secret holds or, with a name, take a new one."""

    code: str
    secret: Secret
    name: str | None = None


class Act(_Tagged, tag="act"):
    number: Count
    """Higher than any of this member's before. One that is not is a repeat, and changes nothing."""
    action: Action
    step: Count = 0
    """For a move, the `TableView.step` that the player was looking at."""


Request: TypeAlias = Create | Enter | Act

_reader = msgspec.json.Decoder(Request)


def read(message: bytes) -> Request:
    """Raises `RefusedError` for anything that is not a request."""
    if len(message) > limits.MESSAGE_BYTES:
        raise RefusedError("That message is too long.")
    try:
        request: Request = _reader.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError("The server could not read that. Reload the page.") from error
    return request


class Person(Struct):
    id: int
    name: str
    level: str
    """A computer player's strength; empty for a person."""
    seated: bool
    host: bool
    away: bool
    stand_in: bool
    deeds: tuple[Deed, ...]
    """What the one who sees this may do about them."""


class TableView(Struct):
    """A table as one member sees it."""

    code: str
    kind: Kind
    name: str
    stage: Stage
    you: int
    hosting: bool
    acted: int
    """The number of this member's last action."""
    step: int
    """Counts the moves in this member's game."""
    to_play: int | None
    people: list[Person]
    locked: bool
    may_leave: bool
    about: Sequence[str]
    """What will be played, in sentences."""
    cannot_start: str
    settings: Sequence[Control]
    levels: list[Option]
    """The computer players that can be added."""
    match: MatchView | None
    report: ClassReport | None


class Invitation(Struct):
    url: str
    qr: list[str]
    """The rows of a QR code, with a 1 for each dark square; none if the link would not work elsewhere."""
    advice: str


class Answer(Struct, tag_field="type", tag="answer", omit_defaults=True):
    """Ends an `Act`. Whatever that changed has been stored."""

    number: int
    refused: str | None = None
    hint: Hint | None = None
    coach: CoachReport | None = None
    sheet: ScoreSheet | None = None
    invitation: Invitation | None = None
    csv: str | None = None


class Update(Struct, tag_field="type", tag="update"):
    """The table as it now is, and the scenes that led there. Whoever has missed some needs only the last."""

    version: int
    table: TableView
    events: list[Scene]
    answer: Answer | None = None


class Created(Struct, tag_field="type", tag="created"):
    code: str


class TurnedAway(Struct, tag_field="type", tag="turned_away"):
    """The visitor is at no table. Only after "later" is it worth asking the same again.

    A "stranger" must give a name to enter, and the message is then the table's.
    """

    why: Literal["stranger", "refused", "gone", "later"]
    message: str


Notice: TypeAlias = Answer | Update | Created | TurnedAway
