"""A table that is shown rounded and downloaded in full."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from shutbox._base.csv import Cell, to_csv


class Column(NamedTuple):
    heading: str
    wording: Callable[[Any], str] | None = str
    """`None` keeps the column out of the page, and in the download."""


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    def csv(self) -> str:
        return to_csv([column.heading for column in self.columns], self.rows)

    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(c.heading)}</th>' for c in self.columns if c.wording)
        body = "".join(map(self._row, self.rows))
        return (
            f'<div class="study-table" role="region" tabindex="0" aria-label="{escape(self.title)}">'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def _row(self, row: Sequence[Cell]) -> str:
        first, *others = (
            "" if cell is None else escape(column.wording(cell))
            for column, cell in zip(self.columns, row, strict=True)
            if column.wording
        )
        return f'<tr><th scope="row">{first}</th>{"".join(f"<td>{text}</td>" for text in others)}</tr>'
