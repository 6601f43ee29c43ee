"""SVG documents that take the text colour of their page, and a chart of scores as one."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from shutbox._base.words import percent

if TYPE_CHECKING:
    from shutbox._base.distribution import Band

_GREEN = "#2f8a5e"
_CHART_WIDTH, _CHART_HEIGHT, _CHART_LEFT = 420, 90, 44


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
        text(_CHART_LEFT - 4, 14, percent(tallest), anchor="end"),
        text(_CHART_LEFT, under, "0", anchor="start"),
        text((_CHART_LEFT + right) / 2, under, axis),
        text(right, under, f"{bands[-1].high:,}", anchor="end"),
    ]
    return document(right, under + 4, "The chance of each final score", shapes)


def text(
    x: float, y: float, words: str, size: int = 11, fill: str = "currentColor", anchor: str = "middle"
) -> str:
    style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def document(width: int, height: int, label: str, shapes: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%" font-family="sans-serif" role="img" '
        f'aria-label="{escape(label)}">{"".join(shapes)}</svg>'
    )
