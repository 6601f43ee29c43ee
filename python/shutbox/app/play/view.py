"""What the board shows of a save. JavaScript draws it and adds nothing of its own."""

from typing import Any

from shutbox import Match, Rules, Step
from shutbox._base.words import added, counted, dice_in_words, listed
from shutbox._rules.rules import Tiles
from shutbox.app.play import words
from shutbox.app.play.save import Save
from shutbox.app.play.scoreboard import scoreboard

_PROMPTS = {
    "one-tile": "Pick one tile: a die or the total",
    "each-die": "Pick the total, or a tile for each die",
}


def view(save: Save) -> dict[str, Any]:
    match = save.match
    game, rules = match.game, match.rules
    state, history = game.state, game.history
    turn_begun = state.roll is not None or bool(history and history[-1].seat == state.seat)
    faces = state.roll or (history[-1].roll if history else (rules.sides,) * rules.dice)
    return {
        "phase": "over" if game.is_over else "roll" if state.roll is None else "pick",
        "tiles": rules.tiles,
        "open": state.open_tiles,
        "sides": rules.sides,
        "dice": faces,
        "dice_options": state.dice_options if state.roll is None else (),
        "choice": choice(rules, state.open_tiles, state.roll),
        "label": score_label(game.scores[-1]) if game.is_over else "",
        "message": _message(save, turn_begun),
        "scoreboard": scoreboard(match, save.statistics),
        "next": _next(match),
        "coach": bool(game.scores) and (game.is_over or not turn_begun),
        "rules": rules.describe().splitlines(),
        "speed": save.settings.speed,
        "sound": save.settings.sound,
        "settings_wait": save.settings_wait,
        "rounds_at_stake": any(match.wins) and not match.is_over,
    }


def choice(rules: Rules, open_tiles: Tiles, roll: Tiles | None) -> dict[str, Any] | None:
    """What the rack needs for picking tiles without asking again."""
    if roll is None or not (moves := rules.moves(open_tiles, roll)):
        return None
    if rules.matching in _PROMPTS:
        return {"moves": moves, "total": None, "prompt": _PROMPTS[rules.matching]}
    limit = f", in at most {counted(rules.max_tiles, 'tile')}" if rules.max_tiles else ""
    return {"moves": moves, "total": sum(roll), "prompt": limit}


def name_at(match: Match, seat: int) -> str:
    return match.contestants[match.seats[seat]].name


def score_label(score: int) -> str:
    return f"Score {score}"


def turn_ending(match: Match, last: Step) -> str:
    """Why the turn that ended with the step `last` did so, and what it adds up to."""
    rules, name = match.rules, name_at(match, last.seat)
    if last.shut:
        return f"{words.does(name, 'shut')} the box!"
    if rules.matching != "total":
        why = f"No move matches {listed(last.roll)}"
    elif rules.max_tiles:
        why = f"Nothing open makes {sum(last.roll)} in at most {counted(rules.max_tiles, 'tile')}"
    else:
        why = f"Nothing open makes {sum(last.roll)}"
    tiles = {
        "sum": added(last.open_tiles) if len(last.open_tiles) > 1 else f"Tile {last.open_tiles[0]}",
        "count": f"{counted(len(last.open_tiles), 'tile')} open",
        "digits": f"{listed(last.open_tiles)} as digits",
    }[rules.scoring]
    scorer = "you score" if name == words.YOU else words.does(name, "score")
    return f"{why}. {tiles}: {scorer} {match.game.scores[last.seat]}."


def _message(save: Save, turn_begun: bool) -> list[str]:
    """A headline, then any further sentences."""
    match = save.match
    game, state = match.game, match.game.state
    name = name_at(match, state.seat)
    if game.is_over:
        return [turn_ending(match, game.history[-1]), *_results(save)]
    if state.roll is not None:
        rolled = f"{name} rolled {words.roll(match.rules, state.roll)}."
        total = match.rules.matching == "total"
        return [rolled, f"Pick tiles that add up to {sum(state.roll)}." if total else "Pick what to shut."]
    to_roll = "Your roll." if name == words.YOU else f"{name} to roll."
    if len(state.dice_options) > 1:
        to_roll = f"{to_roll[:-1]}: {' or '.join(map(dice_in_words, state.dice_options))}?"
    if turn_begun:
        return [to_roll, f"{name} shut {words.move(match.rules, game.history[-1].shut)}."]
    if game.scores:
        return [to_roll, turn_ending(match, game.history[-1])]
    return [to_roll, "Shut tiles that match the dice. Lowest score wins."]


def _results(save: Save) -> list[str]:
    match = save.match
    if len(match.contestants) == 1:
        return [_against_best(save)]
    results = [_won([name_at(match, seat) for seat in match.game.winners], "the round")]
    for seat, score in enumerate(match.game.scores[:-1]):
        if name_at(match, seat) == words.YOU:  # The box now shows a later turn.
            results.insert(0, f"You scored {score}.")
    if match.is_over:
        results.append(_won([match.contestants[index].name for index in match.winners], "the match"))
    return results


def _won(names: list[str], prize: str) -> str:
    return f"{words.does(names[0], 'win')} {prize}." if len(names) == 1 else f"{listed(names)} share {prize}."


def _against_best(save: Save) -> str:
    record = save.statistics.get(save.match.rules)
    score = save.match.game.scores[0]
    if record is None or record.games <= 1:
        return "That is your first score under these rules."
    if score != record.best_score:
        return f"Your best is {record.best_score}."
    return "A new best score!" if record.counts[score] == 1 else "That equals your best."


def _next(match: Match) -> dict[str, str] | None:
    if match.is_over:
        return {"action": "new_game", "label": "Play again"}
    return {"action": "next_round", "label": "Next round"} if match.game.is_over else None
