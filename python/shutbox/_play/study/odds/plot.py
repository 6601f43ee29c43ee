"""What a chart of the Odds page shows. `app/study/charts.py` decides how it looks."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from shutbox import Rules
from shutbox._base.distribution import LONG_SCORE
from shutbox._play.study.odds.dataset import Dataset

Tone: TypeAlias = Literal["first", "second", "third", "quiet"]


class Axis(NamedTuple):
    title: str
    kind: Literal["names", "number", "chance", "long"] = "number"
    """With "long", for tiles read as digits, each power of ten takes the same room."""
    names: Sequence[str] = ()
    """The places of an axis of "names", from the left or the top."""


class Point(NamedTuple):
    x: float | str
    y: float | str
    reading: Mapping[str, str]
    """What pointing at it shows, by heading. All the points of a layer have the same headings."""
    label: str = ""
    """Written beside it."""
    chance: float = 0.0
    """The colour of a cell."""


class Layer(NamedTuple):
    kind: Literal["bars", "line", "steps", "dots", "arrows", "cells"]
    points: Sequence[Point]
    tone: Tone = "first"
    name: str = ""
    """For the legend."""


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    side_by_side: bool = False
    """Whether the layers' bars share each place."""


def names_axis(title: str, names: Sequence[object]) -> Axis:
    return Axis(title, "names", list(dict.fromkeys(map(str, names))))


def score_axis(title: str, *rule_sets: Rules) -> Axis:
    is_long = any(rules.score(rules.all_tiles) >= LONG_SCORE for rules in rule_sets)
    return Axis(title, "long" if is_long else "number")


def column_plot(
    dataset: Dataset,
    column: int,
    kind: Literal["bars", "line"],
    title: str,
    values: Axis,
    tone: Tone = "first",
) -> Plot:
    """One column of a dataset, over the names in its first."""
    points = []
    for row in dataset.rows:
        reading, value = dataset.reading(row), row[column]
        assert isinstance(value, int | float)
        (heading, name), *_others = reading.items()
        points.append(Point(name, value, reading))
    return Plot(
        title, names_axis(heading, [point.x for point in points]), values, [Layer(kind, points, tone)]
    )


def on_its_side(plot: Plot) -> Plot:
    """With the names down the left, where long ones fit."""
    layers = [
        layer._replace(points=[point._replace(x=point.y, y=point.x) for point in layer.points])
        for layer in plot.layers
    ]
    return plot._replace(x=plot.y, y=plot.x, layers=layers)
