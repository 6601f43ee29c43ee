"""Rows of figures that Odds shows rounded, and offers in full as CSV."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from shutbox._base.csv import Cell, to_csv
from shutbox._base.language import _

Row: TypeAlias = Sequence[Cell]


class Column(NamedTuple):
    heading: str
    """In English, as the CSV has it for programs to read. The page passes it to `_`."""
    wording: Callable[[Any], str] | None = str
    """How a cell is shown. With `None` the column is only in the CSV."""
    places: Mapping[str, int] = {}
    """What fills in the heading."""


class DatasetView(Struct):
    """What `board/study/dataset.js` draws. The CSV comes with it, so a download needs no connection."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    file_name: str
    """With no ending. The figures and the picture of their charts share it."""
    csv: str
    charts: str
    """A CSS selector for what holds the table's charts, or "" if it has none."""


class Dataset(NamedTuple):
    name: str
    """For its files, in any language."""
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    def csv(self) -> str:
        return to_csv([column.heading.format_map(column.places) for column in self.columns], self.rows)

    def view(self, *, charts: str = "") -> DatasetView:
        rows = [self._worded(row) for row in self.rows]
        return DatasetView(self.title, self._headings(), rows, f"shutbox-{self.name}", self.csv(), charts)

    def reading(self, row: Row) -> dict[str, str]:
        """A row as it is shown, by its headings."""
        return dict(zip(self._headings(), self._worded(row), strict=True))

    def _headings(self) -> list[str]:
        return [_(column.heading, **column.places) for column in self.columns if column.wording]

    def _worded(self, row: Row) -> list[str]:
        return [
            "" if cell is None else column.wording(cell)
            for column, cell in zip(self.columns, row, strict=True)
            if column.wording
        ]
