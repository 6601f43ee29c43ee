"""Which first roll is best? What each is worth, and each way of playing it."""

from functools import partial
from typing import NamedTuple

from shutbox import Rules
from shutbox._base.language import N_, _
from shutbox._play import words
from shutbox._play.solutions import solution, tied
from shutbox._play.study import figures
from shutbox._play.study.odds.answer import Answer, Asked, Charted
from shutbox._play.study.odds.dataset import Column, Dataset, Row
from shutbox._play.study.odds.plot import Layer, Plot, Point, names_axis, score_axis
from shutbox._rules.fields import summary
from shutbox._rules.rolls import Roll, numbers_of, roll_chances
from shutbox._rules.rules import Tiles


class _Way(NamedTuple):
    """One way of playing a first roll. A roll that ends the turn has one, with no tiles."""

    roll: Roll
    chance: float
    move: Tiles
    mean: float
    lost: float

    @property
    def row(self) -> Row:
        return numbers_of(self.roll), self.chance, self.move, self.mean, self.lost


def answer(asked: Asked) -> Answer:
    rules = asked.rules
    worth, ways = solution(rules).roll_values(), _ways(rules)
    columns = (
        Column(N_("First roll"), figures.roll),
        Column(N_("Chance"), figures.percent),
        Column(N_("Tiles shut"), partial(_move, rules)),
        Column(N_("Mean score"), figures.mean),
        Column(N_("Points lost"), figures.mean),
    )
    title = _("Each first roll, and each way to play it")
    dataset = Dataset("first-rolls", title, columns, [way.row for way in ways])
    best, others = list[Point](), list[Point]()
    for way in ways:
        point = Point(way.mean, figures.roll(way.roll), dataset.reading(way.row))
        if best and best[-1].y == point.y:
            others.append(point)
        else:
            best.append(point._replace(label=words.order(rules, way.move) if way.move else _move(rules, ())))
    plot = Plot(
        title,
        score_axis(_("Mean score"), rules),
        names_axis(_("First roll"), [point.y for point in best]),
        [Layer("dots", others, "quiet", _("Other moves")), Layer("dots", best, "first", _("Best move"))],
    )
    note = _("Each mean score is for perfect play from then on. Lower is better.")
    return Answer(
        _finding(worth), [*_worst_move(rules, ways), Charted(dataset, [plot], summary(rules)), note]
    )


def _ways(rules: Rules) -> list[_Way]:
    """Each roll's best first."""
    play = solution(rules)
    chances = roll_chances(rules, play.best_dice() or rules.dice)
    return [
        _Way(roll, chances[roll], move, mean, 0.0 if tied(mean, best) else mean - best)
        for roll, best in play.roll_values().items()
        for move, mean in (play.move_values(None, roll) or {(): best}).items()
    ]


def _move(rules: Rules, tiles: Tiles) -> str:
    return words.move(rules, tiles) if tiles else _("No move")


def _finding(worth: dict[Roll, float]) -> str:
    lowest, highest = min(worth.values()), max(worth.values())
    if tied(lowest, highest):
        return _("No first roll is better than another. The mean score is {mean}.", mean=figures.mean(lowest))
    return _(
        "The best first roll is {best}, for a mean score of {lowest}. The worst is {worst}, for {highest}.",
        best=figures.rolls([roll for roll, mean in worth.items() if tied(mean, lowest)]),
        lowest=figures.mean(lowest),
        worst=figures.rolls([roll for roll, mean in worth.items() if tied(mean, highest)]),
        highest=figures.mean(highest),
    )


def _worst_move(rules: Rules, ways: list[_Way]) -> list[str]:
    worst = max(ways, key=lambda way: way.lost)
    said = _(
        "The costliest first move is to shut {tiles} on a roll of {roll}. It loses {points} points.",
        tiles=_move(rules, worst.move),
        roll=figures.roll(worst.roll),
        points=words.points(worst.lost),
    )
    return [said] if worst.lost else []
