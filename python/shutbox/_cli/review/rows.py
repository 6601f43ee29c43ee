"""Reads the turns in a sheet, a row at a time."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from shutbox import Rules, SaveError
from shutbox._base.errors import shown
from shutbox._base.progress import report
from shutbox._games.game import seat_scores
from shutbox._games.handwriting import NAME
from shutbox._games.notation import lines_of, order_of

from .cells import count_moves, has_move, is_date_or_time
from .columns import Columns, letters
from .sheets import Row, Sheet
from .turns import Found, Problem, Turn, play_round

# What the record sheet calls its first row, in each of its languages.
_EXAMPLE = re.compile(r"\W*(example|beispiel|exemple|ejemplo)\W*", re.IGNORECASE)


def add_sheet(found: Found, sheet: Sheet, columns: Columns, order: str) -> None:
    """Adds the turns of a sheet to `found`, with its faults and notes."""
    top, where = columns.heading_row, f"sheet {shown(sheet.title)}, " if sheet.title else ""
    found.columns.append((f"In {where}took " if where else "Took ") + columns.in_words())
    if top.cells and not columns.has_known_headings:
        cells = shown(", ".join(top.cells.values()))
        found.notes.append(f"Left out {where}row {top.number}, as it seems to be the headings: {cells}.")
    last_name, last_number = "", 0
    for done, row in enumerate(sheet.rows):
        if found.is_hopeless:
            break
        report(done / len(sheet.rows))
        games = _games(row, columns, found.rules)
        is_game = any(map(has_move, games.values()))
        if row.cells == top.cells or (row.number < top.number and not is_game):
            continue
        place = f"{where}row {row.number}"
        name = " ".join(" ".join(row.cells.get(column, "") for column in columns.names).split())
        if _EXAMPLE.fullmatch(name):
            found.notes.append(f"Left out {place}, as it is the example.")
            continue
        # A name in merged cells is saved in the first of their rows only.
        is_unnamed = is_game and not name and not any(map(NAME.match, games.values()))
        if is_unnamed and last_name and row.number == last_number + 1:
            name = last_name
            found.notes.append(f"There is no name in {place}, so it counts for the one above, {name}.")
        last_name, last_number = name, row.number
        before = len(found.turns)
        for column, text in games.items():
            cell_place = f"{place}, column {letters(column)}" if len(games) > 1 else place
            _add_cell(found, text, cell_place, name, order)
        if name and not games:
            _add_cell(found, "", place, name, order)
        written = [row.cells[column] for column in columns.scores if column in row.cells]
        found.notes += _wrong_scores(found.turns[before:], written)


def _games(row: Row, columns: Columns, rules: Rules) -> dict[int, str]:
    """The text of each game in a row, by the column that it starts in.

    An unfinished turn runs on into the next cells, if they are written a roll to a cell, or if they lie
    beyond the headings, where the commas of a game typed without quotes put them.
    """
    cells, headings = row.cells, columns.heading_row.cells
    last_heading = max(headings, default=max(cells))

    def runs_on(column: int) -> bool:
        return column in columns.rolls or column > last_heading or (count_moves(cells[column]) or 0) <= 1

    # A column with no heading may hold the rest of a turn, but starts one only if it is a column of games.
    rest = deque(at for at in cells if at in columns.games or not (at in headings or at in columns.names))
    games: dict[int, str] = {}
    while rest:
        if (start := rest.popleft()) not in columns.games:
            continue
        games[start] = cells[start]
        if rest and runs_on(rest[0]) and not _is_whole(cells[start], rules):
            more = list(takewhile(runs_on, rest))
            for _ in more:
                rest.popleft()
            while more and count_moves(cells[more[-1]]) is None:  # a remark after the last roll
                more.pop()
            games[start] += "".join(("; " if at in headings else ", ") + cells[at] for at in more)
    return games


def _is_whole(cell: str, rules: Rules) -> bool:
    try:
        play_round(rules, [("", line) for _, line in lines_of(cell)], "turns")
    except SaveError:
        return False
    return True


def _add_cell(found: Found, cell: str, place: str, name: str, order: str) -> None:
    turns, problems = len(found.turns), len(found.problems)
    found.add_lines([(place, line) for _, line in lines_of(cell)], order_of(cell, order), name)
    if len(found.turns) > turns:
        return
    # Of the cells that `_games` joined, one such as 10:10 is a move, though it looks like a time.
    suspects = (part for part in cell.split("; ") if part == cell or count_moves(part) != 1)
    if time := next(filter(is_date_or_time, suspects), None):
        cause = f"the spreadsheet has made it a date or a time, {time}: format the column as text"
        found.problems[problems:] = [Problem(name, place, f"{place}: {cause}")]
    elif len(found.problems) == problems:
        found.problems.append(Problem(name, place, f"{place}: there is no game"))


def _wrong_scores(turns: Sequence[Turn], written: Sequence[str]) -> list[str]:
    """A note for each written score that is not its turn's, if a row has one for every turn."""
    if len(turns) != len(written):
        return []
    return [
        f"{turn.name} wrote a score of {text} in {turn.place}, but the turn scores {score}."
        for turn, text in zip(turns, written, strict=True)
        if text.isdecimal()
        and text.lstrip("0") != str(score := seat_scores(turn.game)[turn.seat]).lstrip("0")
    ]
