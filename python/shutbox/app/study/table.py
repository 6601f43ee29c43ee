"""A table that is shown rounded and downloaded in full."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple, TypeAlias

from shutbox._base.csv import Cell, to_csv

Row: TypeAlias = Sequence[Cell | Callable[[], Cell]]


class Column(NamedTuple):
    heading: str
    wording: Callable[[Any], str] | None = str
    """`None` keeps the column out of the page. Its cells may be functions, called for the download."""


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    def csv(self) -> str:
        rows = [[cell() if callable(cell) else cell for cell in row] for row in self.rows]
        return to_csv([column.heading for column in self.columns], rows)

    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(c.heading)}</th>' for c in self.columns if c.wording)
        body = "".join(map(self._row, self.rows))
        return (
            f'<div class="study-table" role="region" tabindex="0" aria-label="{escape(self.title)}">'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def _row(self, row: Row) -> str:
        first, *others = (
            "" if cell is None else escape(column.wording(cell))
            for column, cell in zip(self.columns, row, strict=True)
            if column.wording
        )
        return f'<tr><th scope="row">{first}</th>{"".join(f"<td>{text}</td>" for text in others)}</tr>'
