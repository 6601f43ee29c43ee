"""What a viewer sees of a match. A front end draws it and adds nothing of its own."""

from typing import Literal

from msgspec import Struct

from shutbox._analysis.statistics import Statistics
from shutbox._base.language import _, pgettext
from shutbox._base.words import dice_in_words, listed
from shutbox._games.game import seat_scores
from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.results import how_it_is_won, round_ending, turn_ending
from shutbox._play.scoreboard import Scoreboard, scoreboard
from shutbox._play.sheet import Sheet
from shutbox._play.verdict import Verdict
from shutbox._play.viewer import Viewer
from shutbox._rules.rules import Rules
from shutbox._rules.wording import instruction, rule_sentences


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
    verdict: Verdict | None = None


def match_view(
    match: Match,
    viewer: Viewer,
    *,
    statistics: Statistics | None = None,
    sheet: Sheet | None = None,
    scores: Scoreboard | None = None,
) -> MatchView:
    """A solo game is compared with `statistics`. With a `sheet`, a finished round offers Scores.

    Several views can share one scoreboard, given as `scores`.
    """
    game = match.game
    state, over = game.state, game.is_over
    to_play = not over and viewer.plays_at(match, state.seat)
    has_rolled = state.roll is not None or any(step.seat == state.seat for step in game.history)
    return MatchView(
        phase="over" if over else "wait" if not to_play else "roll" if state.roll is None else "pick",
        box=present_box(match, viewer),
        dice_options=state.dice_options if to_play else (),
        message=round_ending(match, viewer, statistics) if over else _message(match, viewer),
        scoreboard=scores or scoreboard(match, viewer, statistics),
        next="new_game" if match.is_over else "next_round" if over else None,
        next_label=_("Play again") if match.is_over else _("Next round"),
        coach=any(score is not None for score in seat_scores(game)) and not (to_play and has_rolled),
        sheet=over and sheet is not None and len(match.contestants) > 1,
        help=[*rule_sentences(match.rules), *how_it_is_won(match)],
    )


def present_box(match: Match, viewer: Viewer) -> BoxView:
    """The current player's box or, once the round is over, the last player's."""
    game = match.game
    state = game.state
    last_roll = game.history[-1].roll if game.history else None
    box = box_view(match.rules, state.open_tiles, state.roll, dice=state.roll or last_roll)
    if game.is_over:
        box.label = score_label(match.rules.score(box.open))
        box.resting, box.idle = False, _("The round is over")
    elif not viewer.plays_at(match, state.seat):
        box.choice, box.idle = None, _("It is not your turn")
    return box


def score_label(score: int) -> str:
    # Translators: a label beside the dice. "Score" is a noun.
    return _("Score {score}", score=str(score))


def to_roll(name: str | None) -> str:
    return _("{name} to roll.", name=name) if name else _("Your roll.")


def _message(match: Match, viewer: Viewer) -> list[str]:
    rules, game = match.rules, match.game
    state = game.state
    name, to_play = viewer.other_at(match, state.seat), viewer.plays_at(match, state.seat)
    if state.roll is not None:
        roll = words.roll(rules, state.roll)
        rolled = (
            _("{name} rolled {roll}.", name=name, roll=roll) if name else _("You rolled {roll}.", roll=roll)
        )
        return [rolled, instruction(rules, state.open_tiles, state.roll)] if to_play else [rolled]
    headline = to_roll(name)
    if to_play and len(state.dice_options) > 1:
        dice = listed(map(dice_in_words, state.dice_options), "or")
        # Translators: {dice} is such as "1 die or 2 dice".
        headline = (
            _("{name} to roll: {dice}?", name=name, dice=dice) if name else _("Your roll: {dice}?", dice=dice)
        )
    if not game.history:
        return [headline, _first_instruction(rules)]
    last = game.history[-1]
    if len(last.shut) in (0, len(last.open_tiles)):  # The roll had no move, or the move shut the box.
        return [headline, *turn_ending(match, viewer, last)]
    name, move = viewer.other_at(match, last.seat), words.move(rules, last.shut)
    if name:
        return [headline, pgettext("past", "{name} shut {tiles}.", name=name, tiles=move)]
    return [headline, pgettext("past", "You shut {tiles}.", tiles=move)]


def _first_instruction(rules: Rules) -> str:
    if rules.matching == "total":
        return _("Shut tiles that add up to your roll. Lowest score wins.")
    return _("Shut a tile that shows your roll. Lowest score wins.")
