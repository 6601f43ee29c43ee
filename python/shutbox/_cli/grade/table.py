"""grades.csv, which an instructor may have added to and saved again from a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import asdict

from shutbox._analysis.grading.comparison import Placed
from shutbox._analysis.grading.results import student_key
from shutbox._base.csv import Cell, csv_lines
from shutbox._base.errors import SaveError, ShutboxError
from shutbox._base.saving import write_whole

from ..review.files import decoded, encoding_of

COLUMNS = (
    *("name", "id", "mean_score", "std_error", "regret", "shut_chance", "forfeit_chance"),
    *("share", "share_error", "method", "games", "flags", "note", "first_error"),
)
_DELIMITERS = ",;\t"


def row_of(one: Placed) -> list[Cell]:
    figures = asdict(one.grade.figures) if one.grade.figures else {}
    cells = {**asdict(one.grade), **figures, **one._asdict(), "flags": "; ".join(one.flags)}
    return [cells.get(name) for name in COLUMNS]


def update_table(path: Path, placed: Sequence[Placed]) -> None:
    """Rewrites our columns of our rows. Other columns follow ours, and other rows come last, as they were."""
    header, *old_rows = read_table(path)
    ours = {name: header.index(name) for name in COLUMNS if name in header}
    added = [place for place in range(len(header)) if place not in ours.values()]
    old_rows = [
        [*(row[ours[n]] if n in ours else "" for n in COLUMNS), *(row[p] for p in added)] for row in old_rows
    ]
    places = {_key(row): place for place, row in reversed(list(enumerate(old_rows)))}
    _, *rows = csv.reader(csv_lines(COLUMNS, map(row_of, placed)))
    matched = set()
    for row in rows:
        place = places.pop(_key(row), None)
        matched.add(place)
        row += [""] * len(added) if place is None else old_rows[place][len(COLUMNS) :]
    rows += [row for place, row in enumerate(old_rows) if place not in matched]

    text = io.StringIO()
    csv.writer(text).writerows([[*COLUMNS, *(header[place] for place in added)], *rows])
    write_whole(path, [text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")])


def read_table(path: Path) -> list[list[str]]:
    """The header and the rows that are not empty, all of one length."""
    try:
        text = decoded(data := path.read_bytes(), encoding_of(data))
        delimiter = max(_DELIMITERS, key=text.partition("\n")[0].count)
        rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) if any(row)]
    except FileNotFoundError:
        return [list(COLUMNS)]
    except (SaveError, csv.Error):
        rows = []
    if not rows or not {"name", "id"} <= set(rows[0]):
        raise ShutboxError(
            f"{path} must be CSV, with the headings name and id in its first row: mend or move it"
        )
    return [list(row) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]


def _key(row: Sequence[str]) -> tuple[str, str]:
    """A spreadsheet may drop a number's leading zeros, and the apostrophe that marks text."""
    return student_key(*(cell.strip().lstrip("'0") or cell for cell in row[:2]))
