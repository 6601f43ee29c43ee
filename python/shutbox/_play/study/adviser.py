"""The Adviser: what each tap does to the position."""

from dataclasses import replace

from shutbox import ShutboxError
from shutbox._base.words import listed
from shutbox._play.actions import Change, Shut
from shutbox._play.forms import rules_changed
from shutbox._play.study.adviser_messages import (
    Action,
    AdviserState,
    AdviserView,
    NextTurn,
    OpenAll,
    TapRoll,
    TapTile,
)
from shutbox._play.study.adviser_view import adviser_view
from shutbox._play.study.link import read_link, read_players, write_link
from shutbox._play.study.messages import StudyReply, StudyRequest, handler, reason, rules_form
from shutbox._play.study.position import Position
from shutbox._rules.parse import parse_numbers
from shutbox._rules.rules import Tiles, without


@handler(StudyRequest[AdviserState, Action])
def answer(request: StudyRequest[AdviserState, Action]) -> StudyReply[AdviserState, AdviserView]:
    state, action, remark = request.state, request.action, ""
    position, rolling = read_link(state.link), state.rolling
    if position.goal != "win":
        position = replace(position, players=state.players, scores=state.scores)
    picks = state.picks if _moves_with(position, state.picks) else ()
    if action is not None:
        before = position
        try:
            position, picks = _act(position, picks, action)
        except ShutboxError as error:
            remark = reason(error)
        else:
            rolling = isinstance(action, TapRoll) or (rolling and isinstance(action, TapTile | Change))
            remark = _losses(before, position)
    rolling = rolling and position.takes_a_face
    wanted = state.wanted or action is not None or position.is_quick_to_advise
    state = AdviserState(write_link(position), picks, rolling, position.players, position.scores, wanted)
    return StudyReply(state, rules_form(position.rules), adviser_view(position, state), remark)


def _act(position: Position, picks: Tiles, action: Action) -> tuple[Position, Tiles]:
    match action:
        case TapTile(tile):
            return _tap_tile(position, picks, tile)
        case TapRoll(number):
            # Whoever tapped tiles and has rolled again has shut them.
            return (replace(position, roll=None) if picks else position).shut_by_hand(picks).rolled(
                number
            ), ()
        case Shut(tiles):
            return position.after(tiles), ()
        case NextTurn():
            return position.next_turn(), ()
        case OpenAll():
            return position.opened(), ()
        case Change():
            return _change(position, action), ()
    return position, picks


def _tap_tile(position: Position, picks: Tiles, tile: int) -> tuple[Position, Tiles]:
    """Tiles that suit the roll are picked, and use it up once they are a move. Others set the box right."""
    if tile in picks:
        return position, without(picks, (tile,))
    wanted = tuple(sorted((*picks, tile)))
    moves = _moves_with(position, wanted)
    if moves == [wanted]:
        return position.after(wanted), ()
    if moves:
        return position, wanted
    return position.shut_by_hand(picks).flipped(tile), ()


def _moves_with(position: Position, picks: Tiles) -> list[Tiles]:
    return [move for move in position.moves if set(picks).issubset(move)]


def _change(position: Position, change: Change) -> Position:
    match change.name:
        case "goal":
            return position.with_goal(str(change.value))
        case "players":
            return replace(position, players=read_players(str(change.value)))
        case "scores":
            return replace(position, scores=parse_numbers(str(change.value), "the scores"))
    return position.with_rules(rules_changed(position.rules, change.name, change.value))


def _losses(before: Position, after: Position) -> str:
    """What a change of rules could not keep."""
    if before.rules == after.rules:
        return ""
    shut = without(before.rules.all_tiles, before.open_tiles)
    kept = {
        "the tiles that were shut": not any(tile in after.open_tiles for tile in shut),
        "the roll": before.roll is None or after.roll is not None,
        "the round": before.goal == after.goal,
    }
    lost = [what for what, is_kept in kept.items() if not is_kept]
    return f"These rules do not fit {listed(lost, 'or')}. Undo takes the change back." if lost else ""
