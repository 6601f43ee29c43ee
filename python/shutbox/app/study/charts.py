"""Draws a `Plot` in Vega-Lite. The colours read on a light page and on a dark one.

Altair, and data at the top of a chart, would each load pandas, which takes longer than all the rest of a
visit. So the charts are written out, and each layer holds its own data.
"""

from textwrap import fill, wrap
from typing import Any, TypeAlias

from shutbox._base.language import current_language
from shutbox._play.study.odds.plot import Axis, Layer, Plot, Point

Spec: TypeAlias = dict[str, Any]

_COLOURS = {"first": "#2f8a5e", "second": "#c47f17", "third": "#3f7fd0", "quiet": "#978b78"}
_LOSING_TO_WINNING = ["#d98a3d", "#f3eee2", "#4f9fd0"]
_INK_ON_CELLS = "#1d1a16"
_MARKS: dict[str, Spec] = {
    "bars": {"type": "bar"},
    "line": {"type": "line", "point": {"size": 70}},
    "steps": {"type": "line", "interpolate": "step-after", "point": "transparent"},
    "dots": {"type": "point", "filled": True, "size": 90, "opacity": 0.9},
    "arrows": {"type": "point", "filled": True, "size": 110, "opacity": 1, "shape": "triangle-up"},
    "cells": {"type": "rect"},
}
#: In pixels: the area of the marks, a row of an axis of names, a line of text, and the axis below.
_HEIGHT, _ROW, _LINE, _BELOW = 240, 34, 18, 70
_MOST_CELLS_HEIGHT = 400
_LETTERS_IN_A_TITLE, _LETTERS_IN_A_LEGEND = 36, 28  # on a line, so that it fits a phone
#: More names than this across a phone's screen cannot all be written.
_MOST_NAMES = 13
_SHORT_NUMBER = "datum.value < 1e4 ? format(datum.value, ',') : format(datum.value, '~s')"
#: A saved picture has none of the page's fonts.
_FONT = "system-ui, sans-serif"


def chart_of(plot: Plot, subtitle: str) -> Spec:
    layers = [layer for layer in plot.layers if layer.points]
    colours = {_in_lines(layer.name): _COLOURS[layer.tone] for layer in layers if layer.name}
    # A subtitle would be black in the dark theme too, so it is further lines of the title.
    lines = [line for text in (plot.title, subtitle) for line in wrap(text, _LETTERS_IN_A_TITLE)]
    height, is_heat_map = _HEIGHT, layers[0].kind == "cells"
    if plot.y.kind == "names":
        height = (
            min(_ROW * len(plot.y.names), _MOST_CELLS_HEIGHT) if is_heat_map else _ROW * len(plot.y.names)
        )
    language = current_language()
    numbers = {
        "decimal": language.decimal_mark,
        "thousands": language.thousands_mark,
        "grouping": [3],
        "currency": ["", ""],
        "percent": language.percent_pattern.format(""),
    }
    fonts = {"labelFont": _FONT, "titleFont": _FONT}
    return {
        "title": {"text": lines, "anchor": "start", "frame": "bounds", "fontSize": 13, "lineHeight": _LINE},
        "encoding": {
            "x": _axis("x", plot.x, [point.x for layer in layers for point in layer.points]),
            "y": _axis("y", plot.y, [point.y for layer in layers for point in layer.points]),
        },
        "layer": [drawn for layer in layers for drawn in _layers(plot, layer, colours)],
        "height": height + _BELOW + _LINE * (len(lines) + (3 if is_heat_map else len(colours)) + 1),
        "padding": dict.fromkeys(("top", "right", "bottom", "left"), 6),
        "config": {
            "locale": {"number": numbers},
            "font": _FONT,
            "title": {"font": _FONT},
            "axis": fonts,
            "legend": fonts,
        },
    }


def _in_lines(name: str) -> str:
    return fill(name, _LETTERS_IN_A_LEGEND)


def _axis(field: str, axis: Axis, values: list[Any]) -> Spec:
    shown: Spec = {"field": field, "title": axis.title, "type": "quantitative"}
    match axis.kind:
        case "names":
            ticks: Spec = {"labelAngle": 0, "labelLimit": 130, "labelOverlap": "parity", "labelSeparation": 4}
            if len(axis.names) > 2 * _MOST_NAMES and "0" in axis.names:
                step = 5 if len(axis.names) < 5 * _MOST_NAMES else 15
                ticks["values"] = axis.names[axis.names.index("0") % step :: step]
            return shown | {"type": "ordinal", "scale": {"domain": axis.names}, "axis": ticks}
        case "chance":
            return shown | {"axis": {"format": "~%", "tickCount": 5}}
        case "long":
            digits = len(str(round(max(values))))
            powers = [0, *(10**power for power in range(1, digits, 1 + digits // 6))]
            return shown | {
                "scale": {"type": "symlog"},
                "axis": {"labelExpr": _SHORT_NUMBER, "values": powers},
            }
    return shown | {"axis": {"labelExpr": _SHORT_NUMBER, "tickCount": 5}}


def _layers(plot: Plot, layer: Layer, colours: dict[str, str]) -> list[Spec]:
    """The layer's marks and, if they have any, their labels."""
    data = {"values": [_datum(point, layer) for point in layer.points]}
    tooltip = [
        {"field": f"reading{place}", "type": "nominal", "title": heading}
        for place, heading in enumerate(layer.points[0].reading)
    ]
    mark, encoding = dict(_MARKS[layer.kind]), dict[str, Any](tooltip=tooltip)
    if layer.kind == "cells":
        scale = {"domain": [0, 0.5, 1], "range": _LOSING_TO_WINNING, "interpolate": "rgb"}
        legend = {"orient": "top", "format": "%", "title": None, "gradientLength": 180, "values": [0, 0.5, 1]}
        shade = {"field": "chance", "type": "quantitative", "title": layer.name, "scale": scale}
        # The stroke closes the seams between cells.
        encoding |= {"fill": {**shade, "legend": legend}, "stroke": {**shade, "legend": None}}
    elif layer.name:
        scale = {"domain": list(colours), "range": list(colours.values())}
        legend = {"title": None, "orient": "top", "direction": "vertical", "labelLimit": 0}
        legend["labelExpr"] = r"split(datum.label, '\n')"
        encoding["color"] = {"field": "layer", "type": "nominal", "scale": scale, "legend": legend}
    else:
        encoding["color"] = {"value": _COLOURS[layer.tone]}
    if layer.kind == "steps" and layer.tone != "first":
        mark["strokeDash"] = [5, 3]  # so that both lines show where they coincide
    if plot.side_by_side:
        encoding["xOffset"] = {"field": "layer", "type": "nominal"}
    drawn = [{"data": data, "mark": mark, "encoding": encoding}]
    if layer.points[0].label:
        text: Spec = {
            "type": "text",
            "aria": False,
            "fontSize": {"expr": "width < 400 ? 11 : 13"},
            "color": _INK_ON_CELLS,
        }
        if layer.kind != "cells":
            text |= {
                "align": "right",
                "dx": -9,
                "fontSize": 13,
                "fontWeight": 600,
                "color": _COLOURS[layer.tone],
            }
        drawn.append(
            {"data": data, "mark": text, "encoding": {"text": {"field": "label"}, "tooltip": tooltip}}
        )
    return drawn


def _datum(point: Point, layer: Layer) -> Spec:
    readings = {f"reading{place}": text for place, text in enumerate(point.reading.values())}
    details = {"label": point.label, "chance": point.chance, "layer": _in_lines(layer.name)}
    return {"x": point.x, "y": point.y, **details, **readings}
