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
from shutbox._play.study.worksheet import Worksheet
from shutbox._play.tables.codes import LETTERS
from shutbox._play.tables.report import ClassReport
from shutbox._play.view import MatchView

Kind: TypeAlias = Literal["match", "class"]
Stage: TypeAlias = Literal["lobby", "playing", "over"]
HostAction: TypeAlias = Literal["seat", "unseat", "stand_in", "make_host", "rename", "approve", "remove"]
"""What a host can do about someone."""

Secret: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
HostKey: TypeAlias = Annotated[str, Meta(pattern=rf"\A[{LETTERS}]{{16}}\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**50)]


class _Tagged(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class AddComputer(_Tagged, tag="add_computer"):
    level: str


class Manage(_Tagged, tag="manage"):
    action: HostAction
    member: Count


class LetIn(_Tagged, tag="let_in"):
    """Seat those of these members who wait for a seat, and approve those who ask to come back."""

    members: list[Count]


class Rename(_Tagged, tag="rename"):
    member: Count
    name: str


class Reopen(_Tagged, tag="reopen"):
    """Stop what is being played, and go back to choosing seats and rules."""


class EndLesson(_Tagged, tag="end_lesson"):
    """Stop a lesson before everyone has finished, and keep its results."""


class DeleteLesson(_Tagged, tag="delete_lesson"):
    lesson: Count


class SetHostKey(_Tagged, tag="set_host_key"):
    """Choose the key that lets the host in from another computer. Their other browsers are signed out."""

    key: HostKey


class Delete(_Tagged, tag="delete"):
    pass


class Leave(_Tagged, tag="leave"):
    pass


class Invite(_Tagged, tag="invite"):
    page: str
    """The app's address, as the browser has it."""


class ShowLastMatch(_Tagged, tag="last_match"):
    pass


class ShowLessons(_Tagged, tag="lessons"):
    pass


class OpenLesson(_Tagged, tag="open_lesson"):
    lesson: Count


class PrintMistakes(_Tagged, tag="print_mistakes"):
    lesson: Count


class Download(_Tagged, tag="download"):
    lesson: Count | None = None
    """All of them if `None`."""
    utc_offset: Annotated[int, Meta(ge=-24 * 60, le=24 * 60)] = 0


Move: TypeAlias = Roll | Shut | NextRound
ClassCommand: TypeAlias = EndLesson | DeleteLesson
KindCommand: TypeAlias = AddComputer | ClassCommand
"""Commands that only one kind of table takes."""
Command: TypeAlias = NewGame | Reopen | Change | Manage | LetIn | Rename | KindCommand
"""What only a host may do. `NewGame` is Start, Rematch and Play again."""
GameQuestion: TypeAlias = AskHint | Coach | ShowSheet
KindQuestion: TypeAlias = ShowLastMatch | ShowLessons | OpenLesson | PrintMistakes | Download
"""Questions that only one kind of table answers."""
Action: TypeAlias = Move | Command | GameQuestion | KindQuestion | Invite | SetHostKey | Leave | Delete


class Create(Struct, forbid_unknown_fields=True):
    kind: Kind
    name: str
    secret: Secret


class Look(Struct, forbid_unknown_fields=True):
    """Ask, before entering, what a code leads to and whose seats a browser's secrets are."""

    code: str
    secrets: list[Secret]
    name: str = ""


class Enter(Struct, forbid_unknown_fields=True):
    """Return as the member who has the secret, or else join with it. An `Update` is pushed at once."""

    code: str
    secret: Secret
    name: str | None = None
    returning: bool = False
    """Whether to ask the host for the seat of the member who has that name already."""
    host_key: str | None = None
    """Join as the host, on a further computer."""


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
    returning: bool
    """Whether they ask to come back as the member who has this name."""
    host_actions: tuple[HostAction, ...]
    """What the one who sees this may do about them."""


class Prompt(Struct):
    """Something that the host is asked to decide, with a button if there is an action."""

    text: str
    label: str
    action: Manage | LetIn | None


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
    status: str
    """What this member is waiting for."""
    prompts: list[Prompt]
    locked: bool
    hide_names: bool
    may_leave: bool
    about: Sequence[str]
    """What will be played, in sentences."""
    cannot_start: str
    settings: Sequence[Control]
    levels: Sequence[Option]
    """The computer players that can be added."""
    earlier_games: int
    """How many finished matches or lessons can be looked up."""
    match: MatchView | None
    report: ClassReport | None


class Invitation(Struct):
    url: str
    qr: list[str]
    """The rows of a QR code, with a 1 for each dark square; none if the link would not work elsewhere."""
    advice: str


class LessonRow(Struct):
    number: int
    started: float
    about: str
    costs: list[str]
    """For each of the overview's names, the points lost to choices in an average turn."""


class LessonsOverview(Struct):
    names: list[str]
    lessons: list[LessonRow]


class Answer(Struct, omit_defaults=True):
    """The reply to an `Act`. If that changed the table, it has been stored, and an `Update` came first."""

    hint: Hint | None = None
    coach: CoachReport | None = None
    sheet: ScoreSheet | None = None
    invitation: Invitation | None = None
    lessons: LessonsOverview | None = None
    report: ClassReport | None = None
    worksheet: Worksheet | None = None
    csv: str | None = None


class Update(Struct):
    """The table as it now is, and the scenes that led there. Whoever has missed some needs only the last."""

    table: TableView
    events: list[Scene]


class Created(Struct):
    code: str


class Found(Struct):
    """The reply to a `Look`."""

    name: str
    kind: Kind
    seats: list[str | None]
    """For each secret, the name of the member who has it."""
    yours: int | None
    """Which of the secrets is that of the name that was given."""


Request: TypeAlias = Create | Look | Enter | Act
CALLS = {"create": (Create, Created), "look": (Look, Found), "enter": (Enter, Answer), "act": (Act, Answer)}
"""The types of each request and its reply, by the name in the envelope."""


def read(name: str, body: bytes) -> Request:
    """Raises `RefusedError` for anything that is not a request."""
    try:
        return cast(Request, msgspec.json.decode(body, type=CALLS[name][0]))
    except (KeyError, *UNREADABLE) as error:
        raise RefusedError("The server could not read that. Reload the page.") from error
