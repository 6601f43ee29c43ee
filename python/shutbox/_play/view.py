"""What a viewer sees of a match. A front end draws it and adds nothing of its own."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from shutbox._analysis.statistics import Statistics
from shutbox._base.words import dice_in_words
from shutbox._games.game import seat_scores
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.results import ended_turn, how_it_is_won, round_ending, turn_ending
from shutbox._play.scoreboard import Scoreboard, scoreboard
from shutbox._play.sheet import Sheet
from shutbox._play.viewer import Viewer
from shutbox._rules.questions import instruction
from shutbox._rules.rules import Rules


class MatchView(Struct):
    phase: Literal["roll", "pick", "wait", "over"]
    box: BoxView
    dice_options: tuple[int, ...]
    message: list[str]
    """A headline, then any further sentences."""
    scoreboard: Scoreboard
    next: Literal["next_round", "new_game", "leave_daily"] | None
    """Once the round is over, the action that the main button sends."""
    next_label: str
    coach: bool
    """Whether to show the Coach button. `sheet`, `hints`, `undo` and `play_on` do the same for theirs."""
    sheet: bool
    help: list[str]
    hints: bool = True
    own_dice: bool = False
    """Whether the players roll real dice and tap in the faces."""
    undo: bool = False
    play_on: bool = False


def match_view(
    match: Match, viewer: Viewer, *, statistics: Statistics | None = None, sheet: Sheet | None = None
) -> MatchView:
    """A solo game is compared with `statistics`. With a `sheet`, a finished round offers Scores."""
    game = match.game
    state, over = game.state, game.is_over
    to_play = not over and viewer.plays_at(match, state.seat)
    has_rolled = state.roll is not None or any(step.seat == state.seat for step in game.history)
    return MatchView(
        phase="over" if over else "wait" if not to_play else "roll" if state.roll is None else "pick",
        box=present_box(match, viewer),
        dice_options=state.dice_options if to_play else (),
        message=round_ending(match, viewer, statistics) if over else _message(match, viewer),
        scoreboard=scoreboard(match, viewer, statistics),
        next="new_game" if match.is_over else "next_round" if over else None,
        next_label="Play again" if match.is_over else "Next round",
        coach=any(score is not None for score in seat_scores(game)) and not (to_play and has_rolled),
        sheet=over and sheet is not None and len(match.contestants) > 1,
        help=[*_sentences(match.rules), *how_it_is_won(match)],
    )


def present_box(match: Match, viewer: Viewer) -> BoxView:
    """The current player's box or, once the round is over, the last player's."""
    game = match.game
    state = game.state
    last_roll = game.history[-1].roll if game.history else None
    box = box_view(match.rules, state.open_tiles, state.roll, dice=state.roll or last_roll)
    if game.is_over:
        box.label, box.resting, box.idle = (
            score_label(match.rules.score(box.open)),
            False,
            "The round is over",
        )
    elif not viewer.plays_at(match, state.seat):
        box.choice, box.idle = None, "It is not your turn"
    return box


def score_label(score: int) -> str:
    return f"Score {score}"


def to_roll(name: str | None) -> str:
    return f"{name} to roll." if name else "Your roll."


@lru_cache(maxsize=256)
def _sentences(rules: Rules) -> tuple[str, ...]:
    return tuple(rules.describe().splitlines())


def _message(match: Match, viewer: Viewer) -> list[str]:
    rules, game = match.rules, match.game
    state = game.state
    name, to_play = viewer.other_at(match, state.seat), viewer.plays_at(match, state.seat)
    if state.roll is not None:
        roll = words.roll(rules, state.roll)
        rolled = f"{name} rolled {roll}." if name else f"You rolled {roll}."
        return [rolled, instruction(rules, state.open_tiles, state.roll)] if to_play else [rolled]
    headline = to_roll(name)
    if to_play and len(state.dice_options) > 1:
        fewer, more = map(dice_in_words, state.dice_options)
        headline = f"{name} to roll: {fewer} or {more}?" if name else f"Your roll: {fewer} or {more}?"
    if not game.history:
        return [headline, "Shut tiles that match the dice. Lowest score wins."]
    last = game.history[-1]
    if ended_turn(last):
        return [headline, *turn_ending(match, viewer, last)]
    name, move = viewer.other_at(match, last.seat), words.move(rules, last.shut)
    return [headline, f"{name} shut {move}." if name else f"You shut {move}."]
