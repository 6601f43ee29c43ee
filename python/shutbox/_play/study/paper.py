"""What the sheets for playing away from a screen say. `board/study/paper/` draws them."""

from msgspec import Struct

from shutbox import Game, Rules, Step
from shutbox._base.language import _, pgettext
from shutbox._base.words import listed, tiles_listed
from shutbox._games.notation import roll_text
from shutbox._games.referee import Referee
from shutbox._play.box import TileRows, tile_rows
from shutbox._play.solutions import solution
from shutbox._play.study.card import rules_in_words
from shutbox._rules.flags import flags_for

_SEEDS_TRIED = 20
_EXAMPLE_ROLLS = 4


class PaperBox(Struct):
    """A box to play on with counters."""

    rules: str
    rows: TileRows


class RecordSheet(Struct):
    """A sheet on which turns are written down, for `shutbox review` to read once it is typed in."""

    rules: str
    headings: tuple[str, str, str]
    example: tuple[str, str, str]
    """The first row. `shutbox review` knows it by its name, and does not count it."""
    explanation: str
    """What one roll of the example means."""
    command: str
    """What reviews the sheet under these rules."""
    longest_turn: int
    """The most rolls that a row may have to hold."""


def paper_box(rules: Rules) -> PaperBox:
    return PaperBox(rules_in_words(rules), tile_rows(rules))


def record_sheet(rules: Rules) -> RecordSheet:
    turns = (_played(rules, seed) for seed in range(_SEEDS_TRIED))
    example = min(turns, key=_unfitness_as_example)
    return RecordSheet(
        rules=rules_in_words(rules),
        headings=(
            pgettext("record sheet", "Name"),
            pgettext("record sheet", "Game"),
            pgettext("record sheet", "Score"),
        ),
        example=(pgettext("record sheet", "Example"), example.to_text(), str(example.scores[0])),
        explanation=_explanation(max(example.history, key=_clarity)),
        command=f"shutbox review FILE {flags_for(rules)}".rstrip(),
        longest_turn=len(rules.all_tiles),
    )


def _unfitness_as_example(turn: Game) -> tuple[int, ...]:
    """The best example is short, and has a roll with no move and a clear move of several tiles.

    It has no roll of one die, which could be taken for a total or for the score.
    """
    is_clear, is_of_several = max(map(_clarity, turn.history))
    has_one_die = any(len(step.roll) == 1 for step in turn.history)
    length = abs(len(turn.history) - _EXAMPLE_ROLLS)
    return turn.scores == (0,), has_one_die, not is_clear, not is_of_several, length


def _clarity(step: Step) -> tuple[bool, bool]:
    """Whether a roll has tiles that cannot be taken for its dice, and whether it has several."""
    return bool(step.shut) and set(step.shut).isdisjoint(step.roll), len(step.shut) > 1


def _explanation(step: Step) -> str:
    written, dice = roll_text(step.roll, step.shut), listed(step.roll)
    if not step.shut:
        return _(
            "In the example, {written} means that you rolled {dice}, and had no move.",
            written=written,
            dice=dice,
        )
    return _(
        "In the example, {written} means that you rolled {dice}, and shut {tiles}.",
        written=written,
        dice=dice,
        tiles=tiles_listed(step.shut),
    )


def _played(rules: Rules, seed: int) -> Game:
    """A turn played perfectly."""
    game, referee = Game(rules, seed=seed), Referee(solution(rules))
    while not game.is_over:
        referee.act(game)
    return game
