"""The charts of the Odds page, in Vega-Lite. Their colours read on a light page and on a dark one.

Altair, and data at the top of a chart, would each load pandas, which takes longer than all the rest of a
visit. So the charts are written out, and each layer holds its own data.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from shutbox import Rules
from shutbox._base.language import _, current_language, ngettext
from shutbox._play.study.dataset import Dataset
from shutbox._play.study.figures import percent
from shutbox._play.study.scores import Distribution, at_most, by_length
from shutbox._rules.fields import summary

Spec: TypeAlias = dict[str, Any]

_GREEN, _BRASS, _BLUE, _GREY = "#2f8a5e", "#c47f17", "#3f7fd0", "#978b78"
_HEIGHT = 320
_TITLE_LINE = 17
_PADDING = {"top": 6, "right": 6, "bottom": 6, "left": 6}
#: How far above the tallest bar the chart reaches for a player's own results.
_HEADROOM = 1.5
_PERCENT = {"format": "~%", "tickCount": 5}
_WHOLE = {"format": "d", "tickMinStep": 1}
_SHORT_NUMBER = "datum.value < 1e4 ? format(datum.value, ',') : replace(format(datum.value, '~s'), 'G', 'B')"
_LEGEND = {"title": None, "orient": "top", "direction": "vertical", "labelLimit": {"expr": "width"}}
_ON_SHORT_LINES = "split(replace(datum.label, regexp('(:| ·) ', 'g'), '$1|'), '|')"
_LINE_LEGEND = {**_LEGEND, "labelExpr": _ON_SHORT_LINES, "symbolType": "stroke", "symbolSize": 400}


def score_chart(
    distribution: Distribution, own: Distribution, score: int | None, *, huge_scores: bool
) -> Spec:
    """The chance of each score. The bars above `score` are greyed, and `own` is laid over as dots.

    A few games have far larger shares than any bar. Those are drawn as arrows at the top of the chart.
    """
    title = _("Final score (points)")
    if huge_scores:
        title = _("Length of the final score (digits)")
        distribution, own, score = by_length(distribution), by_length(own), None
    perfect, beaten, mine = _("Perfect play"), _("Worse than my score"), _("My games")
    top = _HEADROOM * max(distribution.values())
    bars = [
        {
            **_point(x, y, beaten if score is not None and x > score else perfect),
            "from": x - 0.42,
            "to": x + 0.42,
        }
        for x, y in distribution.items()
    ]
    dots = [
        {**_point(x, y, mine), "y": min(y, top), "shape": "triangle-up" if y > top else "circle"}
        for x, y in own.items()
    ]
    colours = {perfect: _GREEN, beaten: _GREY, mine: _BRASS}
    colours = {name: colour for name, colour in colours.items() if any(p["of"] == name for p in bars + dots)}
    scores = [*distribution, *own]
    across = {
        "scale": {"domain": [min(scores) - 0.6, max(scores) + 0.6], "nice": False},
        "axis": {**_WHOLE, "grid": False},
    }
    shared = {
        "y": _number("y", _("Share of games (%)"), axis=_PERCENT),
        "color": _coloured(colours),
        "tooltip": _tooltip(title, _("Share of games")),
    }
    ends = {"x": _number("from", title, **across), "x2": {"field": "to"}, "y2": {"datum": 0}}
    layers = [_layer(bars, {"type": "bar"}, **ends, **shared)]
    if dots:
        mark = {"type": "point", "filled": True, "size": 70, "opacity": 1}
        shape = {"field": "shape", "type": "nominal", "scale": None, "legend": None}
        layers.append(_layer(dots, mark, x=_number("x", title, **across), shape=shape, **shared))
    return _chart(*layers)


def comparison_chart(distributions: Mapping[str, Distribution], *, huge_scores: bool) -> Spec:
    """For each set of rules, the chance of a score or less."""
    highest = max(map(max, distributions.values()))
    points = [
        _point(x, y, name)
        for name, spread in distributions.items()
        for x, y in _visible(at_most({0: 0.0, **spread, highest: spread.get(highest, 0.0)})).items()
    ]
    across: Spec = {"axis": _WHOLE}
    if huge_scores:
        digits = len(str(highest))
        ticks = [0, *(10**power for power in range(1, digits, 1 + digits // 6))]
        across = {"scale": {"type": "symlog"}, "axis": {"labelExpr": _SHORT_NUMBER, "values": ticks}}
    names = list(distributions)
    return _chart(
        _layer(
            points,
            {"type": "line", "interpolate": "step-after", "point": "transparent"},
            x=_number("x", _("Final score (points)"), **across),
            y=_number("y", _("Games on this or less (%)"), axis=_PERCENT),
            color=_coloured(dict(zip(names, (_GREEN, _BRASS), strict=True)), _LINE_LEGEND),
            # One line is dashed, so that both show where they coincide.
            strokeDash=_name("of", None, scale={"domain": names}, legend=_LINE_LEGEND),
            tooltip=_tooltip(_("Final score"), _("This or less")),
        ),
        height=_HEIGHT + 2 * _TITLE_LINE,
    )


def strategy_chart(strategies: Dataset, column: int, title: str, *, of_chances: bool) -> Spec:
    """One column of the strategies' figures, as bars."""
    heading, wording, _places = strategies.columns[column]
    bars = [
        {"of": row[0], "x": row[column], "said": (wording or str)(row[column])} for row in strategies.rows
    ]
    axis = _PERCENT if of_chances else {"labelExpr": _SHORT_NUMBER, "tickCount": 5}
    layer = _layer(
        bars,
        {"type": "bar", "color": _BRASS if of_chances else _GREEN},
        x=_number("x", title, axis=axis),
        y=_name("of", _("Strategy"), sort=None),
        tooltip=[_name("of", _("Strategy")), _name("said", _(heading))],
    )
    return _chart(layer, height=_HEIGHT * 2 // 3)


def seat_chart(shares: Mapping[int, tuple[float, ...]]) -> Spec:
    """How far each seat is from an equal share."""
    rounds = {
        ngettext("{count} player", "{count} players", players): odds for players, odds in shares.items()
    }
    points = [
        {**_point(seat, share, name), "y": round(100 * (share - 1 / len(odds)), 9)}
        for name, odds in rounds.items()
        for seat, share in enumerate(odds, 1)
    ]
    return _chart(
        _layer(
            points,
            {"type": "bar"},
            x={
                "field": "x",
                "type": "ordinal",
                "title": _("Seat, in order of play"),
                "axis": {"labelAngle": 0},
            },
            xOffset=_name("of", None),
            y=_number("y", _("Advantage (percentage points)"), axis={"tickCount": 5}),
            color=_coloured(dict(zip(rounds, (_GREEN, _BRASS, _BLUE), strict=False))),
            tooltip=_tooltip(_("Seat"), _("Share of the round")),
        )
    )


def titled(chart: Spec, title: str, rules: Rules | None) -> Spec:
    """The chart under a title and the rules' summary, so that it explains itself when saved as a picture."""
    # A subtitle would be black in the dark theme too, so the rules are further lines of the title.
    lines = [title, *(summary(rules).split(" · ") if rules else ())]
    heading = {"text": lines, "anchor": "start", "fontSize": 13, "lineHeight": _TITLE_LINE, "offset": 4}
    language = current_language()
    numbers = {
        "decimal": language.decimal_mark,
        "thousands": language.thousands_mark,
        "grouping": [3],
        "currency": ["", ""],
        "percent": language.percent_pattern.format(""),
    }
    return {
        **chart,
        "config": {"locale": {"number": numbers}},
        "title": heading,
        "padding": _PADDING,
        "height": chart["height"] + _TITLE_LINE * len(lines),
    }


def _visible(running: Distribution) -> Distribution:
    """Of a line with thousands of steps, its ends and a step for each pixel that it rises."""
    if len(running) <= _HEIGHT:
        return running
    first_at_height = {round(chance * _HEIGHT): score for score, chance in reversed(list(running.items()))}
    return {score: running[score] for score in sorted({*first_at_height.values(), max(running)})}


def _point(x: int, chance: float, series: str) -> Spec:
    return {"x": x, "y": chance, "of": series, "said": percent(chance, decimals=2)}


def _chart(*layers: Spec, height: int = _HEIGHT) -> Spec:
    return {"layer": list(layers), "height": height}


def _layer(points: list[Spec], mark: Spec, **encoding: object) -> Spec:
    return {"data": {"values": points}, "mark": mark, "encoding": encoding}


def _number(field: str, title: str, **more: object) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _name(field: str, title: str | None, **more: object) -> Spec:
    return {"field": field, "type": "nominal", "title": title, **more}


def _coloured(colours: Mapping[str, str], legend: Spec = _LEGEND) -> Spec:
    return _name("of", None, scale={"domain": list(colours), "range": list(colours.values())}, legend=legend)


def _tooltip(x_title: str, y_title: str) -> list[Spec]:
    return [_name("of", _("Showing")), _number("x", x_title, format=","), _name("said", y_title)]
