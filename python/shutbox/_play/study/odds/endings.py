"""How do turns end? After how many rolls, and with which tiles left."""

from collections import defaultdict
from functools import lru_cache
from math import fsum

from shutbox import Rules
from shutbox._analysis.evaluate import Evaluation, evaluate
from shutbox._base.language import N_, _, number
from shutbox._base.words import tiles_listed
from shutbox._play.solutions import solution, tied
from shutbox._play.study.figures import percent
from shutbox._play.study.link import spaced
from shutbox._play.study.odds.answer import Answer, Asked, Charted
from shutbox._play.study.odds.dataset import Column, Dataset, Row
from shutbox._play.study.odds.plot import Axis, column_plot, on_its_side
from shutbox._rules.fields import summary
from shutbox._rules.rolls import roll_chances
from shutbox._rules.rules import Tiles, without

_COMMONEST = 10


def answer(asked: Asked) -> Answer:
    rules, grade = asked.rules, _graded(asked.rules)
    left = {
        tile: fsum(chance for box, chance in grade.endings.items() if tile in box) for tile in rules.all_tiles
    }
    most = max(left.values())

    def charted(name: str, title: str, first: Column, rows: list[Row], is_long: bool = False) -> Charted:
        dataset = Dataset(name, title, [first, Column(N_("Chance"), percent)], rows)
        plot = column_plot(dataset, 1, "bars", title, Axis(_("Share of games"), "chance"))
        return Charted(dataset, [on_its_side(plot) if is_long else plot], summary(rules))

    commonest = list(grade.endings.items())[:_COMMONEST]
    return Answer(
        _(
            "With perfect play, a turn has {rolls} rolls on average, counting the last.",
            rolls=number(grade.mean_rolls, 1),
        ),
        [
            charted(
                "number-of-rolls",
                _("The number of rolls in a turn"),
                Column(N_("Rolls"), number),
                list(enumerate(roll_counts(rules), 1)),
            ),
            _(
                "The likeliest tile to be left open is {tile}, in {chance} of games.",
                tile=tiles_listed([tile for tile, chance in left.items() if tied(chance, most)], "or"),
                chance=percent(most),
            )
            if most
            else _("No tile is ever left open."),
            charted(
                "tiles-left",
                _("The chance that each tile is left open"),
                Column(N_("Tile left open"), _box),
                [((tile,), chance) for tile, chance in left.items()],
            ),
            _commonest(*commonest[0]),
            charted(
                "commonest-last-boxes",
                _("The commonest last boxes"),
                Column(N_("Tiles left open"), _box),
                list(commonest),
                is_long=True,
            ),
        ],
    )


@lru_cache(maxsize=8)
def _graded(rules: Rules) -> Evaluation:
    return evaluate(solution(rules), mistakes=0)


@lru_cache(maxsize=32)
def roll_counts(rules: Rules) -> list[float]:
    """The chance that a perfect turn has one roll, two rolls, and so on."""
    play, counts = solution(rules), []
    going_on = {rules.all_tiles: 1.0}
    while going_on:
        ended, after = 0.0, defaultdict[Tiles, float](float)
        for tiles, reached in going_on.items():
            for roll, chance in roll_chances(rules, play.best_dice(tiles) or rules.dice).items():
                if (move := play.best_move(tiles, roll)) and (rest := without(tiles, move)):
                    after[rest] += reached * chance
                else:
                    ended += reached * chance
        counts.append(ended)
        going_on = after
    return counts


def _box(tiles: Tiles) -> str:
    return spaced(tiles) or _("Box shut")


def _commonest(tiles: Tiles, chance: float) -> str:
    if not tiles:
        return _("The commonest ending is a shut box, in {chance} of games.", chance=percent(chance))
    return _(
        "The commonest ending leaves {tiles} open, in {chance} of games.",
        tiles=tiles_listed(tiles),
        chance=percent(chance),
    )
