"""What a browser at a table and the server say to each other."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias, cast

import msgspec
from msgspec import Meta, Struct

from shutbox._base.language import _
from shutbox._core import MAX_PLAYERS
from shutbox._play.actions import AskHint, Change, Coach, NewGame, NextRound, Roll, ShowSheet, Shut
from shutbox._play.channel import UNREADABLE
from shutbox._play.checks import LONGEST_NAME
from shutbox._play.coach import CoachReport
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option
from shutbox._play.hint import Hint
from shutbox._play.scenes import Scene
from shutbox._play.sheet import ScoreSheet
from shutbox._play.study.worksheet import Worksheet
from shutbox._play.tables.codes import KEY_LENGTH, LENGTH, LETTERS
from shutbox._play.tables.limits import PUPILS, SECRETS, UNDO_DAYS
from shutbox._play.tables.removed import Removable
from shutbox._play.tables.report import ClassReport
from shutbox._play.view import MatchView

Kind: TypeAlias = Literal["match", "class"]
Stage: TypeAlias = Literal["lobby", "playing", "over"]
HostAction: TypeAlias = Literal[
    "seat", "unseat", "stand_in", "make_host", "rename", "merge", "approve", "remove"
]
"""What a host can do about someone."""

TeachersSecret: TypeAlias = Annotated[str, Meta(pattern=rf"\A[{LETTERS}]{{{KEY_LENGTH}}}\Z")]
"""The secret letters of a teacher's key."""
Secret: TypeAlias = Annotated[str, Meta(pattern=rf"\A([0-9a-f]{{64}}|[{LETTERS}]{{{KEY_LENGTH}}})\Z")]
"""A seat's or a teacher's."""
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


class Merge(_Tagged, tag="merge"):
    """Two members are one pupil, who keeps the name of the second and the results and devices of both."""

    member: Count
    into: Count


class MoveTurn(_Tagged, tag="move_turn"):
    """Give one of a member's finished turns, counted from 1, to the pupil who really played it."""

    lesson: Count
    member: Count
    turn: Count
    to: Count


class ToLobby(_Tagged, tag="to_lobby"):
    """Stop what is being played, and go back to choosing seats and rules."""


class EndLesson(_Tagged, tag="end_lesson"):
    pass


class ReopenLesson(_Tagged, tag="reopen_lesson"):
    lesson: Count


class RemoveLesson(_Tagged, tag="remove_lesson"):
    lesson: Count


class Delete(_Tagged, tag="delete"):
    """Erase a table of friends, or remove a class."""


class Restore(_Tagged, tag="restore"):
    what: Removable
    id: Count


class Erase(_Tagged, tag="erase"):
    """Erase for good something that has been removed."""

    what: Removable
    id: Count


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


class ShowTurns(_Tagged, tag="turns"):
    lesson: Count


class PrintMistakes(_Tagged, tag="print_mistakes"):
    lesson: Count


class Download(_Tagged, tag="download"):
    lesson: Count | None = None
    """All of them if `None`."""
    utc_offset: Annotated[int, Meta(ge=-24 * 60, le=24 * 60)] = 0


Move: TypeAlias = Roll | Shut | NextRound
ClassCommand: TypeAlias = EndLesson | ReopenLesson | RemoveLesson | Merge | MoveTurn | Restore | Erase
KindCommand: TypeAlias = AddComputer | Delete | ClassCommand
"""Commands that each kind of table takes in its own way, or not at all."""
Command: TypeAlias = NewGame | ToLobby | Change | Manage | LetIn | Rename | KindCommand
"""What only a host may do. `NewGame` is Start, Rematch and Play again."""
GameQuestion: TypeAlias = AskHint | Coach | ShowSheet
KindQuestion: TypeAlias = ShowLastMatch | ShowLessons | OpenLesson | ShowTurns | PrintMistakes | Download
"""Questions that only one kind of table answers."""
TableAction: TypeAlias = Move | Command | GameQuestion | KindQuestion | Invite | Leave


class TogetherLimits(Struct):
    """What the page must know before it has asked anything."""

    longest_name: int = LONGEST_NAME
    players: int = MAX_PLAYERS
    pupils: int = PUPILS
    letters: str = LETTERS
    code_length: int = LENGTH
    secret_length: int = KEY_LENGTH
    most_secrets: int = SECRETS


class Create(Struct, forbid_unknown_fields=True):
    kind: Kind
    name: str
    secret: Secret
    """New for each table. At a table of friends it is that of the host's seat."""
    teachers_secret: TeachersSecret | None = None


class ListClasses(Struct, forbid_unknown_fields=True):
    secret: TeachersSecret


class AddKey(Struct, forbid_unknown_fields=True):
    """Let a key open those of a teacher's classes that any of the `earlier` secrets opens."""

    secret: TeachersSecret
    teacher: str
    earlier: list[Secret]


class ReplaceKey(Struct, forbid_unknown_fields=True):
    """Let a key, and nothing else, open the classes that the `earlier` one opens."""

    secret: TeachersSecret
    earlier: TeachersSecret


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
    others: list[Secret] = []
    """With a name, the browser's other secrets for this table."""


class Act(Struct, forbid_unknown_fields=True):
    id: Count
    """Chosen at random. An action that is sent again with the same id is done once."""
    action: TableAction
    step: Count = 0
    """For a move, the `TableView.step` that the player was looking at."""
    starts: Count = 0
    """For starting or ending a game, the `TableView.starts` that the host was looking at."""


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


class RemovedItem(Struct):
    what: Removable
    id: int
    name: str
    """A pupil's."""
    until: float


class TableView(Struct):
    """A table as one member sees it."""

    code: str
    kind: Kind
    name: str
    title: str
    host: str
    """The host's name. With `title`, it is what the table's name is made from."""
    stage: Stage
    you: int
    hosting: bool
    starts: int
    """How often a match or a lesson has been started or reopened."""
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
    removed: list[RemovedItem]
    kept_until: float | None
    """When a class is erased unless its teacher comes again, on a server that does that."""
    undo_days: int = UNDO_DAYS


class Invitation(Struct):
    url: str
    qr: list[str]
    """The rows of a QR code, with a 1 for each dark square; none if the link would not work elsewhere."""
    advice: str


class LessonRow(Struct):
    number: int
    started: float
    about: str
    pupils: int
    costs: list[str]
    """For each of the overview's names, the points lost to choices in an average turn."""


class LessonsOverview(Struct):
    names: list[str]
    lessons: list[LessonRow]


class PlayedTurn(Struct):
    member: int
    number: int
    score: int


class Answer(Struct, omit_defaults=True):
    """The reply to an `Act`. If that changed the table, it has been stored, and an `Update` came first."""

    hint: Hint | None = None
    coach: CoachReport | None = None
    sheet: ScoreSheet | None = None
    invitation: Invitation | None = None
    lessons: LessonsOverview | None = None
    report: ClassReport | None = None
    turns: list[PlayedTurn] | None = None
    worksheet: Worksheet | None = None
    csv: str | None = None


class Update(Struct):
    """The table as it now is, and the scenes that led there. Whoever has missed some needs only the last."""

    table: TableView
    events: list[Scene]


class Created(Struct):
    code: str


class ClassEntry(Struct):
    code: str
    title: str
    teacher: str
    pupils: int
    visited: float
    """When the teacher was last there."""
    is_removed: bool


class Classes(Struct):
    """Those that a teacher's key opens."""

    classes: list[ClassEntry]


class Found(Struct):
    """The reply to a `Look`."""

    name: str
    kind: Kind
    seats: list[str | None]
    """For each secret, the name of the member who has it."""
    yours: int | None
    """Which of the secrets is that of the name that was given."""


KeyRequest: TypeAlias = ListClasses | AddKey | ReplaceKey
Request: TypeAlias = Create | KeyRequest | Look | Enter | Act
CALLS = {
    "create": (Create, Created),
    "classes": (ListClasses, Classes),
    "add_key": (AddKey, Classes),
    "replace_key": (ReplaceKey, Classes),
    "look": (Look, Found),
    "enter": (Enter, Answer),
    "act": (Act, Answer),
}
"""The types of each request and its reply, by the name in the envelope."""


def read(name: str, body: bytes) -> Request:
    """Raises `RefusedError` for anything that is not a request."""
    try:
        return cast(Request, msgspec.json.decode(body, type=CALLS[name][0]))
    except (KeyError, *UNREADABLE) as error:
        raise RefusedError(_("The server could not read that. Reload the page.")) from error
