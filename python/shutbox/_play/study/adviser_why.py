"""Why? in the Adviser, where any two choices can be compared."""

from typing import cast

from shutbox._base.language import _
from shutbox._games.chances import Choice
from shutbox._play import words
from shutbox._play.forms import Control, options
from shutbox._play.goals import GoalName
from shutbox._play.solutions import ranked
from shutbox._play.study.advice import best_play
from shutbox._play.study.adviser_messages import AdviserWhy, Compare
from shutbox._play.study.link import COMPARED, Compared, write_choice
from shutbox._play.study.position import Position
from shutbox._play.why.answer import why_view
from shutbox._play.why.comparison import compare


def against_best(position: Position, other: Choice | None = None) -> Compare | None:
    """What compares the best choice with another: by default with the next best, if there is one."""
    if len(position.choices) < 2:
        return None
    best, next_best = _ranking(position)[:2]
    return Compare((best, other or next_best))


def adviser_why(position: Position, compared: Compared) -> AdviserWhy:
    goal = cast(GoalName, position.goal)
    pair = compare(best_play(position), goal, position.open_tiles, position.whole_roll, *compared)
    labels = {write_choice(choice): words.named(position.rules, choice) for choice in _ranking(position)}
    first, second = map(write_choice, compared)
    menus = [
        # Translators: this and "The other" label two menus of moves to compare.
        Control(COMPARED[0], _("One choice"), "menu", first, options(labels, disabled=second)),
        Control(COMPARED[1], _("The other"), "menu", second, options(labels, disabled=first)),
    ]
    return AdviserWhy(menus if len(labels) > 2 else [], why_view(pair, goal))


def _ranking(position: Position) -> list[Choice]:
    return list(ranked(best_play(position), position.open_tiles, position.whole_roll))
