"""What the Adviser's page sends, and what it is given to show."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from shutbox._play.actions import Change, Shut
from shutbox._play.box import BoxView
from shutbox._play.forms import Control
from shutbox._play.study.messages import Figure
from shutbox._play.why.answer import WhyView
from shutbox._play.why.question import AnyChoice
from shutbox._rules.rules import Tiles


class AdviserState(Struct, frozen=True):
    """What the browser keeps between taps: the position's link, and what a link does not hold."""

    link: str
    picks: Tiles = ()
    """Tiles tapped on the way to a move."""
    rolling: bool = False
    """A die has just been tapped, and another may follow."""
    just_moved: bool = False
    """The last roll has been played, and the next not yet given."""
    players: int = 2
    scores: tuple[int, ...] = ()
    """A link holds these and `players` only when playing to win. Here they outlast a change of goal."""


class TapTile(Struct, tag="tile"):
    tile: int


class Correct(Struct, tag="correct"):
    """Open or shut tiles to match a real box, without using the roll."""

    tiles: Annotated[Tiles, Meta(max_length=24)]
    is_open: bool


class TapRoll(Struct, tag="roll"):
    number: int
    """A total, or one die's face."""


class CorrectRoll(Struct, tag="correct_roll"):
    """Go back to a finished turn, with its tiles and the scores before it, and give its last roll again."""

    open_tiles: Annotated[Tiles, Meta(max_length=24)]
    scores: tuple[int, ...]
    number: int


class NoMoreDice(Struct, tag="no_more_dice"):
    """The faces given so far are the whole roll."""


class NextTurn(Struct, tag="next_turn"):
    pass


class OpenAll(Struct, tag="open_all"):
    pass


class Compare(Struct, tag="compare"):
    """Open Why? on two moves, or on two numbers of dice. With no choices, close it."""

    choices: tuple[AnyChoice, AnyChoice] | None = None


PositionAction: TypeAlias = (
    TapTile | Correct | TapRoll | CorrectRoll | NoMoreDice | Shut | NextTurn | OpenAll | Change
)
AdviserAction: TypeAlias = PositionAction | Compare


class AdviceButton(Struct):
    label: str
    action: AdviserAction | None = None
    """`None` if it cannot be pressed now."""


class RollKey(Struct):
    number: int
    allowed: bool
    chosen: bool


class RollKeypad(Struct):
    prompt: str
    slots: list[str]
    """The faces given so far, and a question mark for each that may follow."""
    keys: list[RollKey]


class OtherMove(Struct):
    button: AdviceButton
    as_good: bool
    figures: list[Figure]
    why: Compare | None


class Advice(Struct, kw_only=True):
    heading: str
    figures: list[Figure] = []
    sentences: list[str] = []
    button: AdviceButton
    tiles: Tiles = ()
    """The best move, to be marked on the box."""
    why: Compare | None = None
    others: list[OtherMove] = []
    unlisted: str = ""
    """A sentence on the moves that are left out of `others`."""
    fatal_rolls: str = ""
    """The rolls that would end the turn, where they are too many for a sentence."""


class AdviserSeat(Struct):
    name: str
    score: str
    active: bool
    winner: bool


class AdviserWhy(Struct):
    menus: list[Control]
    """For picking two other choices, if there are more."""
    answer: WhyView


class AdviserView(Struct):
    box: BoxView
    picks: Tiles
    seats: list[AdviserSeat]
    keypad: RollKeypad
    advice: Advice
    correction: AdviceButton | None
    """Offers to take the last tap as a correction: of the box, or of the roll that ended a turn."""
    can_open_all: bool
    under_way: bool
    """Whether a turn or a round has begun and not ended."""
    goal: list[Control]
    why: AdviserWhy | None
