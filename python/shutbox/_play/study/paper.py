"""What the sheets for playing away from a screen say. `board/study/paper/` draws them."""

from msgspec import Struct

from shutbox import Game, Rules
from shutbox._play.box import Tile, box_view
from shutbox._play.solutions import solution
from shutbox._play.study.card import rules_in_words
from shutbox._rules.flags import flags_for

_SEEDS_TRIED = 20
_EXAMPLE_ROLLS = 4


class PaperBox(Struct):
    """A box to play on with counters."""

    rules: str
    rows: tuple[tuple[Tile, ...], ...]
    """The front row first."""


class RecordSheet(Struct):
    """A sheet on which turns are written down, for `shutbox review` to read once it is typed in."""

    rules: str
    headings: tuple[str, str, str]
    example: tuple[str, str, str]
    command: str
    """What reviews the sheet under these rules."""
    longest_turn: int
    """The most rolls that a row may have to hold."""


def paper_box(rules: Rules) -> PaperBox:
    return PaperBox(rules_in_words(rules), box_view(rules, rules.all_tiles).rows)


def record_sheet(rules: Rules) -> RecordSheet:
    turns = (_played(rules, seed) for seed in range(_SEEDS_TRIED))
    example = min(turns, key=_unfitness_as_example)
    return RecordSheet(
        rules=rules_in_words(rules),
        headings=("Name", "Game", "Score"),
        example=("Ann", example.to_text(), str(example.scores[0])),
        command=f"shutbox review FILE {flags_for(rules)}".rstrip(),
        longest_turn=len(rules.all_tiles),
    )


def _unfitness_as_example(turn: Game) -> tuple[bool, bool, int]:
    """The best example is short, and shows both a roll with no move and a move of several tiles."""
    rolls = turn.to_text().split()
    shows_several_tiles = any("+" in roll.partition(":")[2] for roll in rolls)
    return turn.scores == (0,), not shows_several_tiles, abs(len(rolls) - _EXAMPLE_ROLLS)


def _played(rules: Rules, seed: int) -> Game:
    """A turn played perfectly."""
    game, best = Game(rules, seed=seed), solution(rules)
    while not game.is_over:
        state = game.state
        if state.roll is None:
            game.roll(best.best_dice(state.open_tiles))
        else:
            game.shut(best.best_move(state.open_tiles, state.roll) or ())
    return game
