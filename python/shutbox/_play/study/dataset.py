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
    csv: str


class Dataset(NamedTuple):
    name: str
    """For its file, in any language."""
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    def csv(self) -> str:
        return to_csv([column.heading.format_map(column.places) for column in self.columns], self.rows)

    def view(self) -> DatasetView:
        headings = [_(column.heading, **column.places) for column in self.columns if column.wording]
        rows = [self._worded(row) for row in self.rows]
        return DatasetView(self.title, headings, rows, f"shutbox-{self.name}.csv", self.csv())

    def _worded(self, row: Row) -> list[str]:
        return [
            "" if cell is None else column.wording(cell)
            for column, cell in zip(self.columns, row, strict=True)
            if column.wording
        ]
