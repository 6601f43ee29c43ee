"""Settings: what applies at once, and never changes how a match is played or who wins it."""

from typing import Literal

from msgspec import Struct

from shutbox._base.language import _
from shutbox._games.match import Match, terms_of
from shutbox._play.forms import Control, options
from shutbox._play.goals import HINT_GOALS, GoalName, goal_note
from shutbox._play.solo.names import names_control


class Settings(Struct, frozen=True):
    hint_goal: GoalName = "match"
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    sound: bool = True


def settings_form(settings: Settings, match: Match, names: tuple[str, ...]) -> list[Control]:
    """`names` are those that the people of the match typed."""
    goals = {goal: _(label) for goal, label in HINT_GOALS.items()}
    speeds = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("Instant")}
    controls = [
        *([names_control(names, len(names), len(names))] if len(names) > 1 else []),
        Control("sound", _("Sound"), "switch", settings.sound),
        Control("speed", _("Speed"), "segments", settings.speed, options(speeds)),
        # Translators: over the choices "Lowest score", "Shutting the box" and "Winning the game".
        Control("hint_goal", _("Hint plays for"), "menu", settings.hint_goal, options(goals)),
    ]
    if settings.hint_goal == "win" and (note := goal_note("win", terms_of(match), len(match.seats))):
        controls.append(Control("aim", "", "lines", [note]))
    return controls
