"""What the text of one spreadsheet cell looks like, before any rules are applied to it."""

import re

from shutbox import SaveError
from shutbox._games.handwriting import TurnReader
from shutbox._games.notation import lines_of

MAX_LINE = 5_000
"""Characters. The longest turn there can be, written out in words, is far shorter."""

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?"
_DATE_OR_TIME = re.compile(
    rf"(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}})?,?\s*(?:{_CLOCK}(?:[-+]\d\d:?\d\d)?)?"
)
_TWO_NUMBERS = re.compile(r"\d[^\d.]\D*\d")


def is_date_or_time(cell: str) -> bool:
    return bool(cell and _DATE_OR_TIME.fullmatch(cell))


def is_move_like_a_time(cell: str) -> bool:
    """Whether it is like `10:10`, or like `9:09`, which is what a spreadsheet makes of the move `9:9`."""
    return bool(re.fullmatch(r"0?([1-9]\d?):0?\1", cell))


def count_moves(cell: str) -> int | None:
    """How many moves the cell's first line has, or `None` if it is not in the notation at all."""
    lines = lines_of(cell[:MAX_LINE])
    try:
        return TurnReader(lines[0][1], "").move_count if lines else None
    except SaveError:
        return None


def has_move(cell: str) -> bool:
    """Whether it is in the notation with a move, and is not a date, a time or a range such as `4-5`."""
    if not _TWO_NUMBERS.search(cell):  # the quick answer for most cells
        return False
    return not is_date_or_time(cell) and not re.fullmatch(r"\d+-\d+", cell) and bool(count_moves(cell))
