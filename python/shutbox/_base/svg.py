"""A chart of scores and a drawn box, each as a whole SVG document that takes the text colour of its page."""

from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from shutbox._base.words import percent

if TYPE_CHECKING:
    from shutbox._base.distribution import Band

_GREEN, _WOOD, _IVORY, _INK = "#2f8a5e", "#7a4a22", "#f6e7c4", "#2d2115"
_CHART_WIDTH, _CHART_HEIGHT, _CHART_LEFT = 420, 90, 44
_TILE, _PITCH = 30, 34


def chart(bands: Sequence["Band"]) -> str:
    """A bar for each band of scores."""
    tallest = max(band.chance for band in bands)
    width, bottom = _CHART_WIDTH / len(bands), _CHART_HEIGHT + 10
    shapes = []
    for place, band in enumerate(bands):
        if not band.chance:
            continue
        left, height = _CHART_LEFT + place * width, _CHART_HEIGHT * band.chance / tallest
        scores = f"{band.low:,}" if band.low == band.high else f"{band.low:,} to {band.high:,}"
        shapes.append(
            f'<rect x="{left:.1f}" y="{bottom - height:.1f}" width="{0.85 * width:.1f}" '
            f'height="{height:.1f}" fill="{_GREEN}">'
            f"<title>Score {scores}: {percent(band.chance)}</title></rect>"
        )
    run = bands[0].high + 1
    axis = "final score" if run == 1 else f"final score, {run} to a bar"
    if bands[-1].digits:
        axis = "final score, by its number of digits"
    right, under = _CHART_LEFT + _CHART_WIDTH, bottom + 14
    shapes += [
        f'<path d="M{_CHART_LEFT} {bottom}H{right}" stroke="currentColor"/>',
        _text(_CHART_LEFT - 4, 14, percent(tallest), anchor="end"),
        _text(_CHART_LEFT, under, "0", anchor="start"),
        _text((_CHART_LEFT + right) / 2, under, axis),
        _text(right, under, f"{bands[-1].high:,}", anchor="end"),
    ]
    return _picture(right, under + 4, "The chance of each final score", shapes)


class Drawn(NamedTuple):
    """A tile as it is drawn."""

    number: int
    is_open: bool
    is_covered: bool


def box(rows: Sequence[Sequence[Drawn]], faces: Collection[int], label: str) -> str:
    """The rows of a box, front first, with the dice beside it. `label` says the same in words."""
    width, height = len(rows[0]) * _PITCH + 12, len(rows) * (_PITCH + 8) + 12
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="{_WOOD}"/>']
    for depth, row in enumerate(reversed(rows)):
        for place, tile in enumerate(row):
            left, top = 8 + place * _PITCH, 8 + depth * (_PITCH + 8)
            opacity = 0.15 if not tile.is_open else 0.6 if tile.is_covered else 1
            shapes.append(_face(left, top, _TILE + 8, tile.number if tile.is_open else None, _IVORY, opacity))
    for place, face in enumerate(faces):
        shapes.append(_face(width + 10 + place * _PITCH, height - _TILE - 12, _TILE, face, "#fff", 1))
    return _picture(width + 12 + len(faces) * _PITCH, height, label, shapes)


def _face(left: int, top: int, height: int, number: int | None, fill: str, opacity: float) -> str:
    shape = f'x="{left}" y="{top}" width="{_TILE}" height="{height}" rx="4"'
    shown = "" if number is None else _text(left + _TILE / 2, top + height / 2 + 6, str(number), 17, _INK)
    return f'<rect {shape} fill="{fill}" stroke="{_INK}" opacity="{opacity}"/>{shown}'


def _text(
    x: float, y: float, text: str, size: int = 11, fill: str = "currentColor", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}">{escape(text)}</text>'
    )


def _picture(width: int, height: int, label: str, shapes: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%" font-family="sans-serif" role="img" '
        f'aria-label="{escape(label)}">{"".join(shapes)}</svg>'
    )
