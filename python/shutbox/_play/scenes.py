"""Scenes: the events of a round, with the words and pictures that a front end needs to animate them."""

from typing import TypeAlias, assert_never

from msgspec import Struct

from shutbox._analysis.statistics import Statistics
from shutbox._base.language import _
from shutbox._games import round as events
from shutbox._games.game import last_events
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.box import BoxView
from shutbox._play.results import turn_ending
from shutbox._play.scoreboard import Scoreboard, scoreboard
from shutbox._play.view import present_box, score_label, to_roll
from shutbox._play.viewer import Viewer
from shutbox._rules.questions import covered
from shutbox._rules.rules import Faces, Tiles


class _Scene(Struct, tag_field="kind", tag=str.lower):
    watched: bool
    """Whether the viewer only watches it, since the turn is someone else's."""
    message: list[str]


class Turn(_Scene):
    """Play passes to a player, whose box is shown."""

    box: BoxView
    scoreboard: Scoreboard


class Roll(_Scene):
    dice: Faces


class Shut(_Scene):
    tiles: Tiles
    covered: Tiles
    """The tiles that are still covered afterwards."""


class End(_Scene):
    """A turn ends."""

    box_shut: bool
    cheer: bool
    """Whether the viewer has just won a round."""
    label: str
    scoreboard: Scoreboard


Scene: TypeAlias = Turn | Roll | Shut | End


def scenes(match: Match, viewer: Viewer, statistics: Statistics | None = None) -> list[Scene]:
    """The scenes of the latest roll or move, and of any end of turn and change of player that it caused."""
    rules, game = match.rules, match.game
    made: list[Scene] = []
    for event in last_events(game):
        match event:
            case events.Rolled(seat=seat, faces=faces):
                name, roll = viewer.other_at(match, seat), words.roll(rules, faces)
                said = (
                    _("{name} rolls {roll}.", name=name, roll=roll)
                    if name
                    else _("You roll {roll}.", roll=roll)
                )
                made.append(Roll(not viewer.plays_at(match, seat), [said], faces))
            case events.Shut(seat=seat, tiles=tiles):
                name, move = viewer.other_at(match, seat), words.move(rules, tiles)
                said = (
                    _("{name} shuts {tiles}.", name=name, tiles=move)
                    if name
                    else _("You shut {tiles}.", tiles=move)
                )
                left = covered(rules, game.state.boxes[seat])
                made.append(Shut(not viewer.plays_at(match, seat), [said], tiles, left))
            case events.TurnEnded() if event.why != "cut-off":
                made.append(_turn_ends(match, viewer, event, statistics))
            case events.TurnPassed():
                made.append(turn_begins(match, viewer, statistics))
            case events.TurnEnded() | events.RoundEnded():
                pass  # The view that follows gives the result.
            case _:
                assert_never(event)
    return made


def turn_begins(match: Match, viewer: Viewer, statistics: Statistics | None = None) -> Turn:
    seat = match.game.state.seat
    return Turn(
        watched=not viewer.plays_at(match, seat),
        message=[to_roll(viewer.other_at(match, seat))],
        box=present_box(match, viewer),
        scoreboard=scoreboard(match, viewer, statistics),
    )


def _turn_ends(match: Match, viewer: Viewer, event: events.TurnEnded, statistics: Statistics | None) -> End:
    game = match.game
    return End(
        watched=not viewer.plays_at(match, event.seat),
        message=turn_ending(match, viewer, game.history[-1]),
        box_shut=event.why == "shut",
        cheer=len(match.seats) > 1 and any(viewer.plays_at(match, seat) for seat in game.winners),
        label=score_label(event.score),
        scoreboard=scoreboard(match, viewer, statistics),
    )
