"""The charts of the Odds page. Their colours read on a light page and on a dark one."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeAlias

import altair as alt

# Altair uses pandas if it finds it loaded, even half loaded by another thread. This waits for all of it.
import pandas  # type: ignore[import-untyped]  # noqa: F401

from shutbox import Rules
from shutbox.app.study.figures import percent
from shutbox.app.study.scores import Distribution, at_most, by_length
from shutbox.app.study.table import Table

Chart: TypeAlias = alt.Chart | alt.LayerChart

_GREEN, _BRASS, _BLUE, _GREY = "#2f8a5e", "#c47f17", "#3f7fd0", "#978b78"
_HEIGHT = 320
_PERCENT = alt.Axis(format="~%", tickCount=5)
_SHORT_NUMBER = "datum.value < 1e4 ? format(datum.value, ',') : replace(format(datum.value, '~s'), 'G', 'B')"
_LEGEND = alt.Legend(title=None, orient="top", columnPadding=8)
_LINE_LEGEND = alt.Legend(title=None, orient="top", symbolType="stroke", symbolSize=400)


def score_chart(rules: Rules, distribution: Distribution, own: Distribution, score: int | None) -> Chart:
    """The chance of each score. The bars above `score` are greyed, and `own` is laid over as dots."""
    title = "Final score (points)"
    if rules.scoring == "digits":
        title = "Length of the final score (digits)"
        distribution, own = by_length(distribution), by_length(own)
        score = None
    perfect, beaten, mine = "Perfect play", "Worse than my score", "My games"
    bars = [
        _point(x, y, beaten if score is not None and x > score else perfect) for x, y in distribution.items()
    ]
    dots = [_point(x, y, mine) for x, y in own.items()]
    colours = {perfect: _GREEN, beaten: _GREY, mine: _BRASS}
    colours = {name: colour for name, colour in colours.items() if any(p["of"] == name for p in bars + dots)}
    scores = [*distribution, *own]
    x = partial(
        alt.X,
        title=title,
        scale=alt.Scale(domain=[min(scores) - 0.6, max(scores) + 0.6], nice=False),
        axis=alt.Axis(format="d", tickMinStep=1, grid=False),
    )
    shared: dict[str, Any] = {
        "y": alt.Y("y:Q", title="Share of games (%)", axis=_PERCENT),
        "color": _coloured(colours),
        "tooltip": _tooltip(title, "Share of games"),
    }
    edges = _chart(bars).transform_calculate(left="datum.x - 0.42", right="datum.x + 0.42")
    layers = [edges.mark_bar().encode(x=x("left:Q"), x2="right:Q", y2=alt.datum(0), **shared)]
    if dots:
        layers.append(_chart(dots).mark_circle(size=70, opacity=1).encode(x=x("x:Q"), **shared))
    return alt.LayerChart(layer=layers, height=_HEIGHT)


def comparison_chart(distributions: Mapping[str, Distribution], *, huge_scores: bool) -> Chart:
    """For each set of rules, the chance of a score or less."""
    highest = max(map(max, distributions.values()))
    points = [
        _point(x, y, name)
        for name, spread in distributions.items()
        for x, y in at_most({0: 0.0, **spread, highest: spread.get(highest, 0.0)}).items()
    ]
    scale, axis = alt.Scale(), alt.Axis(format="d", tickMinStep=1)
    if huge_scores:
        digits = len(str(highest))
        ticks = [0, *(10**power for power in range(1, digits, 1 + digits // 6))]
        scale, axis = alt.Scale(type="symlog"), alt.Axis(labelExpr=_SHORT_NUMBER, values=ticks)
    names = list(distributions)
    chart: Chart = (
        _chart(points)
        .mark_line(interpolate="step-after", point="transparent")
        .encode(
            x=alt.X("x:Q", title="Final score (points)", scale=scale, axis=axis),
            y=alt.Y("y:Q", title="Games on this or less (%)", axis=_PERCENT),
            color=_coloured(dict(zip(names, (_GREEN, _BRASS), strict=True)), _LINE_LEGEND),
            # Both lines show where they coincide.
            strokeDash=alt.StrokeDash("of:N", scale=alt.Scale(domain=names), legend=_LINE_LEGEND),
            tooltip=_tooltip("Final score", "This or less"),
        )
    )
    return chart.properties(height=_HEIGHT)


def strategy_chart(table: Table, column: int, unit: str) -> Chart:
    """One column of the strategies' table, as bars."""
    heading, wording = table.columns[column]
    bars = [{"of": row[0], "x": row[column], "said": (wording or str)(row[column])} for row in table.rows]
    axis = _PERCENT if unit == "%" else alt.Axis(labelExpr=_SHORT_NUMBER, tickCount=5)
    chart: Chart = (
        _chart(bars)
        .mark_bar(color=_BRASS if unit == "%" else _GREEN)
        .encode(
            x=alt.X("x:Q", title=f"{heading} ({unit})", axis=axis),
            y=alt.Y("of:N", title="Strategy", sort=None),
            tooltip=[alt.Tooltip("of:N", title="Strategy"), alt.Tooltip("said:N", title=heading)],
        )
    )
    return chart.properties(height=_HEIGHT * 2 // 3)


def seat_chart(shares: Mapping[int, tuple[float, ...]]) -> Chart:
    """How far each seat is from an equal share."""
    tables = {f"{players} players": odds for players, odds in shares.items()}
    points = [
        {**_point(seat, share, name), "y": round(100 * (share - 1 / len(odds)), 9)}
        for name, odds in tables.items()
        for seat, share in enumerate(odds, 1)
    ]
    chart: Chart = (
        _chart(points)
        .mark_bar()
        .encode(
            x=alt.X("x:O", title="Seat, in order of play", axis=alt.Axis(labelAngle=0)),
            xOffset="of:N",
            y=alt.Y("y:Q", title="Edge (percentage points)", axis=alt.Axis(tickCount=5)),
            color=_coloured(dict(zip(tables, (_GREEN, _BRASS, _BLUE), strict=False))),
            tooltip=_tooltip("Seat", "Share of the round"),
        )
    )
    return chart.properties(height=_HEIGHT)


def _point(x: int, chance: float, series: str) -> dict[str, Any]:
    return {"x": x, "y": chance, "of": series, "said": percent(chance, 2)}


def _chart(points: list[dict[str, Any]]) -> alt.Chart:
    return alt.Chart({"values": points})


def _coloured(colours: Mapping[str, str], legend: alt.Legend = _LEGEND) -> alt.Color:
    scale = alt.Scale(domain=list(colours), range=list(colours.values()))
    return alt.Color("of:N", scale=scale, legend=legend)


def _tooltip(x_title: str, y_title: str) -> list[alt.Tooltip]:
    return [
        alt.Tooltip("of:N", title="Showing"),
        alt.Tooltip("x:Q", title=x_title, format=","),
        alt.Tooltip("said:N", title=y_title),
    ]
