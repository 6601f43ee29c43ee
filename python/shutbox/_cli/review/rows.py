"""Reads the turns in a sheet, a row at a time."""

import re
from collections import defaultdict, deque
from itertools import takewhile

from shutbox import Rules
from shutbox._base.errors import short_repr
from shutbox._base.progress import report
from shutbox._games.game import seat_scores
from shutbox._games.handwriting import split_name
from shutbox._games.notation import lines_of, order_of

from .cells import count_moves, has_move, is_date_or_time, is_move_like_a_time
from .columns import Columns
from .sheets import Row, Sheet
from .translations import is_example
from .turns import Found, Line, LineReader, Problem, Turn, play_round

# Ways to write "the same as above" in place of a name: quotation marks, dashes, or a word.
_DITTO = re.compile(
    r"""[-"'`^ \u00b4\u2013\u2014\u2018-\u201f\u2033\u3003]*|ditt?o|idem|same""", re.IGNORECASE
)


def add_sheet(found: Found, sheet: Sheet, columns: Columns, order: str) -> None:
    """Adds the turns of a sheet to `found`, with its faults and notes."""
    top = columns.heading_row
    took = f"In sheet {short_repr(sheet.title)}, took" if sheet.title else "Took"
    found.columns.append(f"{took} {columns.taken}")
    if top.number and not columns.has_known_headings:
        cells = short_repr(", ".join(top.cells.values()))
        found.notes.append(f"Left out {sheet.place(top)}, as it seems to be the headings: {cells}.")
    # A turn goes on down its own column of the file, so each has a reader.
    readers: defaultdict[int, LineReader] = defaultdict(lambda: LineReader(found))
    last_name, last_number = "", 0
    for done, row in enumerate(sheet.rows):
        if found.is_hopeless:
            break
        report(done / len(sheet.rows))
        games = _games(row, columns, found.rules)
        is_title = row.number < top.number and not any(map(has_move, games.values()))
        if is_title or row.cells == top.cells:
            continue
        place = sheet.place(row)
        written = " ".join(" ".join(row.cells.get(column, "") for column in columns.names).split())
        is_named = not _DITTO.fullmatch(written)
        if is_named:
            name = written
        elif any(split_name(text)[0] for text in games.values()):  # as in "Ann: 5+3:8"
            name = ""
        elif written:
            name = last_name
        elif games and last_name and row.number == last_number + 1 and not columns.player:
            name = last_name  # A name in merged cells is saved in the first of their rows only.
            found.notes.append(f"There is no name in {place}, so it counts for the one above, {name}.")
        else:
            name = columns.player
        if row.number < top.number and not is_example(name):
            found.notes.append(f"Counted {place}, above the headings. If it is an example, name it Example.")
        last_name, last_number = "" if is_example(name) else name, row.number
        scores = [row.cells[column] for column in columns.scores if column in row.cells]
        for at, (column, text) in enumerate(games.items()):
            cell_place = sheet.place(row, column) if len(games) > 1 else place
            score = scores[at] if len(scores) == len(games) else ""
            cell = Line(cell_place, text, name, is_named, score)
            _add_cell(found, readers[row.number if sheet.is_turned else column], cell, order)
        if is_named and not games:
            found.problems.append(Problem(name, place, f"{place}: there is no game"))
    for reader in readers.values():
        reader.close()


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
    """Whether its lines are finished turns, or make one together."""
    texts = [text for _, text in lines_of(cell)]
    readings = [texts, ["; ".join(texts)]] if len(texts) > 1 else [texts]
    rounds = (play_round(rules, [Line("", text) for text in reading], "turns") for reading in readings)
    return any(isinstance(turns, list) for turns in rounds)


def _add_cell(found: Found, reader: LineReader, cell: Line, order: str) -> None:
    texts, before = [text for _, text in lines_of(cell.text)], len(found.turns)
    times = (
        part for part in cell.text.split("; ") if is_date_or_time(part) and not is_move_like_a_time(part)
    )
    if time := next(times, None):
        cause = f"the spreadsheet has made it a date or a time, {time}: format the column as text"
    elif not any(re.search(r"\w", text) for text in texts):
        cause = "there is no game"
    else:
        lines = [cell._replace(text=text, is_named=cell.is_named and not at) for at, text in enumerate(texts)]
        reader.add(lines, order_of(cell.text, order))
        if len(found.turns) == before + 1:
            found.notes += _wrong_score(found.turns[-1])
        return
    found.problems.append(Problem(cell.name, cell.place, f"{cell.place}: {cause}"))


def _wrong_score(turn: Turn) -> list[str]:
    """A note, if a score is written beside the turn and is not its own."""
    written = turn.line and re.fullmatch(r"([0-9]{1,20})\D*", turn.line.score)
    score = seat_scores(turn.game)[turn.seat]
    if not written or int(written[1]) == score:
        return []
    return [f"{turn.name} wrote a score of {written[1]} in {turn.place}, but the turn scores {score}."]
