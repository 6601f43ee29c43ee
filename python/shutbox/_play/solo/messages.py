"""What the Play page sends, and what it gets back."""

import datetime
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from shutbox._play import actions
from shutbox._play.actions import Small
from shutbox._play.coach import CoachReport
from shutbox._play.forms import Control
from shutbox._play.hint import Hint
from shutbox._play.scenes import Scene
from shutbox._play.session import MatchAction
from shutbox._play.sheet import ScoreSheet
from shutbox._play.solo.daily_report import DailyReport
from shutbox._play.solo.statistics_report import StatisticsReport
from shutbox._play.view import MatchView


class Load(Struct, tag="load"):
    pass


class FollowLink(Struct, tag="follow_link"):
    """Play by the rules in the page's query. If a game is under way, the reply has New game's `controls`."""

    link: str


class ShowSettings(Struct, tag="settings"):
    pass


class _SendDraft(Struct):
    """The edits so far to a form of `drafts.py`. The reply has its `controls`, unless play has started."""

    changes: Annotated[tuple[actions.Change, ...], Meta(max_length=500)] = ()
    start: bool = False


class SetUp(_SendDraft, tag="set_up"):
    link: str = ""
    """A query whose rules the form opens with."""


class PlayOn(_SendDraft, tag="play_on"):
    pass


class ShowStatistics(Struct, tag="statistics"):
    key: str | None = None
    """The record whose progress to show."""


class Forget(Struct, tag="forget"):
    """Delete one record of the statistics."""

    key: str


class ReviewText(Struct, tag="review"):
    text: Annotated[str, Meta(max_length=4000)]
    seat: Small | None = None


class ShowDaily(Struct, tag="daily"):
    date: datetime.date


class PlayDaily(Struct, tag="play_daily"):
    date: datetime.date


class LeaveDaily(Struct, tag="leave_daily"):
    pass


class Export(Struct, tag="export"):
    pass


class Import(Struct, tag="import"):
    file: bytes
    agreed: bool = False
    """Until the player has agreed, the reply only says what would be lost."""


class Reset(Struct, tag="reset"):
    agreed: bool = False


PlayAction: TypeAlias = (
    MatchAction
    | Load
    | FollowLink
    | actions.AskHint
    | actions.NewGame
    | SetUp
    | PlayOn
    | actions.Coach
    | ReviewText
    | actions.ShowSheet
    | ShowSettings
    | actions.Change
    | ShowStatistics
    | Forget
    | ShowDaily
    | PlayDaily
    | LeaveDaily
    | Export
    | Import
    | Reset
)


class PlayRequest(Struct):
    save: str | None
    action: PlayAction
    today: datetime.date | None = None
    """The date on the player's device."""


class PlayStatus(Struct):
    """What the page needs to know besides the match."""

    speed: str
    sound: bool
    daily: bool
    """Whether the game of the day is on the board."""
    statistics_full: bool
    has_statistics: bool
    advise_keeping: bool
    """Whether to suggest an export now. It is true once in a save's life."""


class PlayReply(Struct, omit_defaults=True):
    """`view` and `status` are always sent. The rest comes as it applies."""

    view: MatchView | None = None
    status: PlayStatus | None = None
    events: list[Scene] = []
    save: str | None = None
    refused: str | None = None
    losses: list[str] | None = None
    """What would be thrown away if the player went on."""
    notice: str | None = None
    hint: Hint | None = None
    coach: CoachReport | None = None
    sheet: ScoreSheet | None = None
    controls: list[Control] | None = None
    statistics: StatisticsReport | None = None
    daily: DailyReport | None = None
    export: str | None = None
