"""What notebooks and hand-back pages show: short tables, the pictures of `svg`, and data frames.

Notebooks strip scripts and style sheets from output, so all of it is plain HTML and SVG that takes the page's
text colour. Every piece of text is escaped here.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from html import escape
from typing import TYPE_CHECKING, Any

from shutbox._base.distribution import Distribution

if TYPE_CHECKING:
    from pandas import DataFrame

_CELL = "text-align:left;padding-right:1em"


def frame(columns: Mapping[str, Any]) -> DataFrame:
    import pandas

    return pandas.DataFrame(columns)


def records_frame(kind: type[Any], records: Sequence[Any]) -> DataFrame:
    """A row for each record, and a column for each field of the dataclass `kind`."""
    return frame({field.name: [getattr(one, field.name) for one in records] for field in fields(kind)})


def card(title: str, *parts: str) -> str:
    """A heading over pieces made by the other functions here."""
    return f"<div><p><strong>{escape(title)}</strong></p>{''.join(parts)}</div>"


def note(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> str:
    def line(cells: Sequence[object], tag: str) -> str:
        return "".join(f'<{tag} style="{_CELL}">{escape(str(cell))}</{tag}>' for cell in cells)

    head = f"<thead><tr>{line(header, 'th')}</tr></thead>" if header else ""
    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows)
    return f"<table>{head}<tbody>{body}</tbody></table>"


def figure(value: float, digits: int = 3) -> str:
    """To so many significant figures, but a large one in full and not as a power of ten."""
    return f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:.{digits}g}"


def chart(shares: Mapping[int, float]) -> str:
    return picture(Distribution(shares).to_svg())


def picture(svg: str) -> str:
    return f"<div>{svg}</div>"
