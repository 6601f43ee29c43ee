"""Plays rolls and moves on a save, counts finished turns, and tells the board what happened."""

from collections.abc import Callable
from typing import Any

from shutbox import State
from shutbox.app.play import words
from shutbox.app.play.coach import judged_choices
from shutbox.app.play.save import Hinted, Save
from shutbox.app.play.scoreboard import scoreboard
from shutbox.app.play.view import name_at, score_label, turn_ending

Event = dict[str, Any]


def play(save: Save, act: Callable[[], object]) -> list[Event]:
    """Make one roll or one move by calling `act`, and return it as events for the board to play out."""
    match = save.match
    game, before = match.game, match.game.state
    name, computer = name_at(match, before.seat), _is_computer(save, before)
    act()
    after = game.state
    if before.roll is None:
        turn_goes_on = len(game.scores) == len(before.scores)
        faces = after.roll if turn_goes_on and after.roll else game.history[-1].roll
        told = f"{words.does(name, 'roll')} {words.roll(match.rules, faces)}."
        event = {"kind": "roll", "dice": faces}
    else:
        tiles = game.history[-1].shut
        told = f"{words.does(name, 'shut')} {words.move(match.rules, tiles)}."
        event = {"kind": "shut", "tiles": tiles}
    events: list[Event] = [{**event, "computer": computer, "message": [told]}]
    if len(game.scores) > len(before.scores):
        _count(save, before.seat, computer)
        events.append(_turn_ends(save, before.seat, computer))
        if not game.is_over:
            events.append(turn_begins(save))
    return events


def play_computers(save: Save) -> list[Event]:
    """Play on until it is a person's turn or the round is over."""
    match = save.match
    events = []
    while not match.game.is_over and _is_computer(save, match.game.state):
        events += play(save, match.step)
    return events


def turn_begins(save: Save) -> Event:
    state = save.match.game.state
    return {
        "kind": "turn",
        "computer": _is_computer(save, state),
        "message": [f"{name_at(save.match, state.seat)} to roll."],
        "scoreboard": scoreboard(save.match, save.statistics),
    }


def _is_computer(save: Save, state: State) -> bool:
    return save.match.contestants[save.match.seats[state.seat]].player is not None


def _turn_ends(save: Save, seat: int, computer: bool) -> Event:
    match = save.match
    last = match.game.history[-1]
    winners = [match.contestants[match.seats[winner]] for winner in match.game.winners]
    return {
        "kind": "end",
        "computer": computer,
        "box_shut": bool(last.shut),
        "cheer": len(match.seats) > 1 and any(winner.player is None for winner in winners),
        "label": score_label(match.game.scores[seat]),
        "message": [turn_ending(match, last)],
        "scoreboard": scoreboard(match, save.statistics),
    }


def _count(save: Save, seat: int, computer: bool) -> None:
    """Add a turn that has just ended, and the round if it ended too, to the one player's statistics.

    This happens in the action that ends the turn and lands in the same save, so it happens once.
    """
    match, game = save.match, save.match.game
    hinted, save.hinted = save.hinted, frozenset()
    people = [index for index, contestant in enumerate(match.contestants) if contestant.player is None]
    if len(people) > 1 or people[0] not in match.seats:
        return
    if not computer:
        choices = judged_choices(game, seat, save.settings.hint_goal)
        unaided = [choice for choice in choices if Hinted.at(choice.open_tiles, choice.roll) not in hinted]
        save.record_turn(game.scores[seat], unaided)
    if game.is_over and len(match.seats) > 1:
        if match.seats.index(people[0]) not in game.winners:
            save.record_round("loss")
        else:
            save.record_round("win" if len(game.winners) == 1 else "tie")
