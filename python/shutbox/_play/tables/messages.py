"""What a browser at a table and the server say to each other."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias, cast

import msgspec
from msgspec import Meta, Struct

from shutbox._play.actions import AskHint, Change, Coach, NewGame, NextRound, Roll, ShowSheet, Shut
from shutbox._play.channel import UNREADABLE
from shutbox._play.coach import CoachReport
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option
from shutbox._play.hint import Hint
from shutbox._play.scenes import Scene
from shutbox._play.sheet import ScoreSheet
from shutbox._play.tables.report import ClassReport
from shutbox._play.view import MatchView

Kind: TypeAlias = Literal["match", "class"]
Stage: TypeAlias = Literal["lobby", "playing", "over"]
HostAction: TypeAlias = Literal["seat", "unseat", "stand_in", "make_host", "remove"]
"""What a host can do about someone."""

Secret: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**50)]


class _Tagged(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class AddComputer(_Tagged, tag="add_computer"):
    level: str


class Manage(_Tagged, tag="manage"):
    action: HostAction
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
Command: TypeAlias = NewGame | Change | AddComputer | Manage | Reopen | EndClass
"""What only a host may do. `NewGame` is both Start and Rematch."""
Question: TypeAlias = AskHint | Coach | ShowSheet | Download
Action: TypeAlias = Move | Command | Question | Invite | Leave | Delete


class Create(Struct, forbid_unknown_fields=True):
    kind: Kind
    name: str
    secret: Secret


class Enter(Struct, forbid_unknown_fields=True):
    """Return as the member who has the secret or, with a name, join. An `Update` is pushed at once."""

    code: str
    secret: Secret
    name: str | None = None


class Act(Struct, forbid_unknown_fields=True):
    number: Count
    """Higher than any of this member's before. One that is not is a repeat, and changes nothing."""
    action: Action
    step: Count = 0
    """For a move, the `TableView.step` that the player was looking at."""


class Person(Struct):
    id: int
    name: str
    level: str
    """A computer player's strength; empty for a person."""
    seated: bool
    host: bool
    away: bool
    stand_in: bool
    host_actions: tuple[HostAction, ...]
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


class Answer(Struct, omit_defaults=True):
    """The reply to an `Act`. If that changed the table, it has been stored, and an `Update` came first."""

    hint: Hint | None = None
    coach: CoachReport | None = None
    sheet: ScoreSheet | None = None
    invitation: Invitation | None = None
    csv: str | None = None


class Update(Struct):
    """The table as it now is, and the scenes that led there. Whoever has missed some needs only the last."""

    table: TableView
    events: list[Scene]


class Created(Struct):
    code: str


Request: TypeAlias = Create | Enter | Act
CALLS = {"create": (Create, Created), "enter": (Enter, Answer), "act": (Act, Answer)}
"""The types of each request and its reply, by the name in the envelope."""


def read(name: str, body: bytes) -> Request:
    """Raises `RefusedError` for anything that is not a request."""
    try:
        return cast(Request, msgspec.json.decode(body, type=CALLS[name][0]))
    except (KeyError, *UNREADABLE) as error:
        raise RefusedError("The server could not read that. Reload the page.") from error
