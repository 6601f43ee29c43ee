"""The server's whole part in a game: `(save, action) -> (save, events)`."""

import base64
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from shutbox import SaveError, ShutboxError
from shutbox._base.errors import shown
from shutbox.app.play import words
from shutbox.app.play.coach import coach_report
from shutbox.app.play.hint import hint
from shutbox.app.play.save import (
    FILE_LIMIT,
    MOST_RULE_SETS,
    SAVE_LIMIT,
    Hinted,
    Save,
    export,
    read_export,
    read_save,
    write_save,
)
from shutbox.app.play.settings import RefusedError
from shutbox.app.play.settings_form import settings_form
from shutbox.app.play.statistics_report import statistics_report
from shutbox.app.play.turns import Event, play, play_computers, turn_begins
from shutbox.app.play.view import view
from shutbox.app.solutions import MAX_TILES

Action = dict[str, Any]
Reply = dict[str, Any]
#: The last save written for a tab, by its text. It spares reading that text again and changes no result.
LastSave = dict[str, Save]

_LONGEST_ID = 64
_LONGEST_FILE = 4 * (FILE_LIMIT // 3 + 1)  # in base 64


@dataclass
class _Outcome:
    """The save after an action, the events that led there, and whatever else the action asked for."""

    save: Save
    events: list[Event] = field(default_factory=list)
    answers: Reply = field(default_factory=dict)


def answer(request: object, last: LastSave | None = None) -> Reply:
    """The reply to the board's `{id, save, action}`. What is not such a request gets an empty one."""
    if not isinstance(request, dict):
        return {}
    request_id, text = request.get("id"), request.get("save")
    if not isinstance(request_id, str) or len(request_id) > _LONGEST_ID or not isinstance(text, str | None):
        return {}
    return {"id": request_id, **step(text, request.get("action"), last)}


def step(text: str | None, action: object, last: LastSave | None = None) -> Reply:
    """Apply an action to a save, or to a new one if `text` is `None`.

    The reply has the `view` and `events` for the board, and the new `save` if it changed. An action
    that cannot be done changes nothing and gives `refused`; a bad save gives `unreadable` alone.
    """
    last = {} if last is None else last
    try:
        save = _opened(text, last)
    except SaveError as error:
        return {"unreadable": _set_aside(error)}
    try:
        return _applied(save, text, action, last)
    except ShutboxError as error:
        # Start again from the text, since the action may have got half way.
        unchanged = _applied(_opened(text, last), text, {"type": "load"}, last)
        return {**unchanged, "refused": words.sentence(str(error))}


def _opened(text: str | None, last: LastSave) -> Save:
    """The save to act on. It is taken out of `last`, since acting changes it."""
    if text is None:
        return Save.new()
    return last.pop(text, None) or read_save(text)


def _applied(save: Save, text: str | None, action: object, last: LastSave) -> Reply:
    kind = action.get("type") if isinstance(action, dict) else None
    if not isinstance(action, dict) or not isinstance(kind, str) or kind not in _ACTIONS:
        raise RefusedError(f"an action's type must be one of {', '.join(_ACTIONS)}, not {shown(kind)}")
    outcome = _ACTIONS[kind](save, action)
    events = outcome.events + play_computers(outcome.save)
    reply = {**outcome.answers, "view": view(outcome.save), "events": events}
    written = write_save(outcome.save)
    if kind != "load" and (len(written) > SAVE_LIMIT or len(outcome.save.statistics) > MOST_RULE_SETS):
        raise RefusedError("the statistics have no room for more: in Settings, export them and then reset")
    last.clear()
    last[written] = outcome.save
    return reply if written == text else {**reply, "save": written}


def _set_aside(error: SaveError) -> str:
    why = "is from a newer version of Shut the Box" if error.newer else f"could not be read ({error})"
    return f"Your save {why}. It is set aside untouched, under Settings."


def _whole_number(action: Action, name: str) -> int | None:
    value = action.get(name)
    if value is not None and (type(value) is not int or not 0 <= value <= MAX_TILES):
        raise RefusedError(f"{name} must be a small whole number, not {shown(value)}")
    return value


def _roll(save: Save, action: Action) -> _Outcome:
    dice = _whole_number(action, "dice")
    return _Outcome(save, play(save, lambda: save.match.game.roll(dice)))


def _shut(save: Save, action: Action) -> _Outcome:
    tiles = action.get("tiles")
    if not isinstance(tiles, list) or len(tiles) > MAX_TILES or any(type(tile) is not int for tile in tiles):
        raise RefusedError(f"tiles must be a list of tile numbers, not {shown(tiles)}")
    return _Outcome(save, play(save, lambda: save.match.game.shut(tiles)))


def _hint(save: Save, action: Action) -> _Outcome:
    game = save.match.game
    if game.is_over:
        raise RefusedError("the round is over, so there is nothing to hint at")
    save.hinted |= {Hinted.at(game.state.open_tiles, game.state.roll)}
    return _Outcome(save, answers={"hint": hint(game, save.settings.hint_goal)})


def _new_game(save: Save, action: Action) -> _Outcome:
    save.start_match()
    return _Outcome(save, [turn_begins(save)])


def _next_round(save: Save, action: Action) -> _Outcome:
    save.match.next_round()
    return _Outcome(save, [turn_begins(save)])


def _change(save: Save, action: Action) -> _Outcome:
    name = action.get("name")
    if not isinstance(name, str):
        raise RefusedError(f"a setting's name must be text, not {shown(name)}")
    save.settings = save.settings.changed(name, action.get("value"))
    if save.settings_wait and not save.in_progress:
        save.start_match()
    return _settings(save, action)


def _settings(save: Save, action: Action) -> _Outcome:
    return _Outcome(save, answers={"settings": settings_form(save.settings, save.settings_wait)})


def _statistics(save: Save, action: Action) -> _Outcome:
    return _Outcome(save, answers={"statistics": statistics_report(save.statistics)})


def _coach(save: Save, action: Action) -> _Outcome:
    report = coach_report(save.match, _whole_number(action, "seat"), save.settings.hint_goal)
    return _Outcome(save, answers={"coach": report})


def _import(save: Save, action: Action) -> _Outcome:
    encoded = action.get("file")
    try:
        if not isinstance(encoded, str) or len(encoded) > _LONGEST_FILE:
            raise SaveError(f"it must be a file of at most {FILE_LIMIT:,} bytes")
        return _Outcome(read_export(base64.b64decode(encoded, validate=True)))
    except ValueError as error:
        raise RefusedError(f"that file was not imported, and nothing has changed: {error}") from error


_ACTIONS: dict[str, Callable[[Save, Action], _Outcome]] = {
    "load": lambda save, _: _Outcome(save),
    "roll": _roll,
    "shut": _shut,
    "hint": _hint,
    "new_game": _new_game,
    "next_round": _next_round,
    "change": _change,
    "settings": _settings,
    "statistics": _statistics,
    "coach": _coach,
    "export": lambda save, _: _Outcome(save, answers={"export": export(save)}),
    "import": _import,
    "reset": lambda *_: _Outcome(Save.new()),
}
