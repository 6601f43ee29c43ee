"""The Adviser's handler: what each tap does to the position.

A tap on a tile is either part of a move or a correction that makes the box match a real one, and it never
turns from one into the other. With a roll showing, or just after a move, taps only pick tiles, and a
correction has to be confirmed. At other times they flip tiles. Likewise a roll after a finished turn begins
the next, and has to be confirmed as a correction of the last.
"""

from dataclasses import replace
from typing import assert_never

from shutbox import ShutboxError
from shutbox._base.language import _
from shutbox._base.words import tile_name, tiles_listed
from shutbox._play.actions import Change, Shut
from shutbox._play.channel import handler
from shutbox._play.errors import RefusedError
from shutbox._play.rule_edits import rules_changed
from shutbox._play.study import figures
from shutbox._play.study.adviser_messages import (
    AdviserAction,
    AdviserState,
    AdviserView,
    Compare,
    Correct,
    CorrectRoll,
    NextTurn,
    NoMoreDice,
    OpenAll,
    PositionAction,
    TapRoll,
    TapTile,
)
from shutbox._play.study.adviser_view import adviser_view
from shutbox._play.study.link import (
    COMPARED,
    Compared,
    read_choice,
    read_compared,
    read_link,
    read_players,
    read_scores,
    write_link,
)
from shutbox._play.study.messages import StudyReply, StudyRequest, rules_form
from shutbox._play.study.position import Position
from shutbox._play.words import reason
from shutbox._rules.rules import Tiles, without


@handler(StudyRequest[AdviserState, AdviserAction])
def answer(request: StudyRequest[AdviserState, AdviserAction]) -> StudyReply[AdviserState, AdviserView]:
    state, action, refused, notice = request.state, request.action, "", ""
    position = read_link(state.link)
    if position.goal != "win":
        position = replace(position, players=state.players, scores=state.scores)
    picks = state.picks if _moves_with(position, state.picks) else ()
    rolling, just_moved, refused_tiles = state.rolling, state.just_moved, Tiles()
    roll_correction = None
    compared = _compared(position, state.link, action)
    if action is not None and not isinstance(action, Compare) and not compared:
        before, picked = position, picks
        finished = position.ending if isinstance(action, TapRoll | OpenAll) and not rolling else None
        try:
            position, picks = _act(position.next_turn() if finished else position, picks, just_moved, action)
        except ShutboxError as error:
            refused = reason(error)
            if isinstance(action, TapTile) and action.tile in position.rules.all_tiles:
                refused_tiles = (action.tile,)
        else:
            rolling = isinstance(action, TapRoll | CorrectRoll) or (
                rolling and isinstance(action, TapTile | Correct | Change)
            )
            if isinstance(action, TapTile | Shut):
                just_moved = before.roll is not None and position.roll is None
            elif not isinstance(action, Change):
                just_moved = False
            notice = _losses(before, position)
            if isinstance(action, TapRoll) and picked and not picks:
                notice = _(
                    "The roll has changed, so you have not shut {tiles}.", tiles=tiles_listed(picked, "or")
                )
            if isinstance(action, TapRoll) and finished:
                notice = _(
                    "The last turn ended with a score of {score}. This is a new turn.", score=finished.score
                )
                roll_correction = _roll_correction(before, action.number)
    state = AdviserState(
        link=write_link(position, compared),
        picks=picks,
        rolling=rolling and position.takes_a_face,
        just_moved=just_moved,
        players=position.players,
        scores=position.scores,
    )
    view = adviser_view(position, state, refused_tiles or picks, roll_correction)
    return StudyReply(state, rules_form(position.rules), view, refused, notice)


def _compared(position: Position, link: str, action: AdviserAction | None) -> Compared | None:
    """What Why? is open on after the action. Any action that is not about Why? closes it."""
    compared = read_compared(link, position)
    match action:
        case None:
            return compared
        case Compare(choices) if choices and set(choices) <= set(position.choices):
            return choices
        case Change(name, value) if compared and name in COMPARED:
            choice = read_choice(str(value), position)
            return (choice, compared[1]) if name == COMPARED[0] else (compared[0], choice)
    return None


def _act(
    position: Position, picks: Tiles, just_moved: bool, action: PositionAction
) -> tuple[Position, Tiles]:
    """The position and the picks after an action."""
    match action:
        case TapTile(tile) if position.roll is not None:
            return _pick(position, picks, tile)
        case TapTile() if just_moved:
            raise RefusedError(_("That move is made: tap your next roll, or Undo."))
        case TapTile(tile):
            return position.flipped(tile), ()
        case Correct(tiles, is_open):
            return position.corrected(tiles, is_open=is_open), ()
        case TapRoll(number):
            rolled = position.rolled(number)
            return rolled, picks if rolled == position else ()
        case CorrectRoll(open_tiles, scores, number):
            return replace(position, open_tiles=open_tiles, scores=scores, roll=None).rolled(number), ()
        case Shut(tiles):
            return position.after(tiles), ()
        case NextTurn():
            return position.next_turn(), ()
        case OpenAll():
            return position.opened(), ()
        case Change():
            return _change(position, action), ()
        case NoMoreDice():
            return position, picks
        case _:
            assert_never(action)


def _roll_correction(finished: Position, number: int) -> CorrectRoll | None:
    """What puts `number` in place of the roll that ended a turn, if it could have been thrown."""
    try:
        replace(finished, roll=None).rolled(number)
    except ShutboxError:
        return None
    return CorrectRoll(finished.open_tiles, finished.scores, number)


def _pick(position: Position, picks: Tiles, tile: int) -> tuple[Position, Tiles]:
    """Pick or drop a tile, and make the move once the picks can be no other.

    A tile that is in no move with the earlier picks replaces them.
    """
    if tile in picks:
        return position, without(picks, (tile,))
    for wanted in (tuple(sorted((*picks, tile))), (tile,)):
        moves = _moves_with(position, wanted)
        if moves == [wanted]:
            return position.after(wanted), ()
        if moves:
            return position, wanted
    if position.whole_roll is None:
        raise RefusedError(_("Tap the next die first."))
    if tile in without(position.rules.all_tiles, position.open_tiles):
        raise RefusedError(_("Tile {tile} is already shut.", tile=tile_name(tile)))
    roll = figures.roll(position.whole_roll)
    raise RefusedError(_("No move for a roll of {roll} shuts {tile}.", roll=roll, tile=tile_name(tile)))


def _moves_with(position: Position, picks: Tiles) -> list[Tiles]:
    return [move for move in position.moves if set(picks).issubset(move)]


def _change(position: Position, change: Change) -> Position:
    match change.name:
        case "goal":
            return position.with_goal(str(change.value))
        case "players":
            return replace(position, players=read_players(str(change.value)))
        case "scores":
            return replace(position, scores=read_scores(str(change.value)))
    return position.with_rules(rules_changed(position.rules, change.name, change.value))


def _losses(before: Position, after: Position) -> str:
    """Says what a change of rules had to drop, or nothing."""
    if before.rules == after.rules:
        return ""
    shut = without(before.rules.all_tiles, before.open_tiles)
    lost = []
    if any(tile in after.open_tiles for tile in shut):
        lost.append(_("The tiles that were shut do not fit these rules."))
    if before.roll is not None and after.roll is None:
        lost.append(_("The roll does not fit these rules."))
    if before.goal != after.goal:
        lost.append(_("The round does not fit these rules."))
    return " ".join([*lost, _("Undo takes the change back.")]) if lost else ""
