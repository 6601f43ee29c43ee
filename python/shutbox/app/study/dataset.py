"""Rows of figures that Odds shows rounded, and offers in full as CSV."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from shutbox._base.csv import Cell, to_csv

Row: TypeAlias = Sequence[Cell]


class Column(NamedTuple):
    heading: str
    wording: Callable[[Any], str] | None = str
    """How a cell is shown. With `None` the column is only in the CSV."""


class Dataset(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    def csv(self) -> str:
        return to_csv([column.heading for column in self.columns], self.rows)

    def for_page(self) -> dict[str, object]:
        """What `board/study/dataset.js` draws. The CSV comes with it, so a download needs no connection."""
        name = "-".join(re.findall(r"\w+", self.title.lower().replace("'", "")))
        return {
            "title": self.title,
            "headings": [column.heading for column in self.columns if column.wording],
            "rows": [self._worded(row) for row in self.rows],
            "file_name": f"shutbox-{name}.csv",
            "csv": self.csv(),
        }

    def _worded(self, row: Row) -> list[str]:
        return [
            "" if cell is None else column.wording(cell)
            for column, cell in zip(self.columns, row, strict=True)
            if column.wording
        ]
