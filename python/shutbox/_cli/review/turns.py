"""Plays written lines under the rules, and collects the finished turns and the faults."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shutbox import Game, Rules, SaveError, _core
from shutbox._games.game import seat_scores
from shutbox._games.handwriting import TurnReader, ends_in_tiles, split_name
from shutbox._games.notation import replay

from .cells import MAX_LINE
from .translations import is_example

FIRST_TURN_WITHIN = 1_000
"""Lines or rows. A file with no turn among that many is taken to be of another kind, and not read on."""


class Line(NamedTuple):
    """A turn as it is written, or a part of one."""

    place: str
    """Where it is in the file, such as "row 3"."""
    text: str
    name: str = ""
    is_named: bool = False
    """Whether the name is written for this line, and not carried down from above."""
    score: str = ""
    """What is written beside it as its score."""


class Turn(NamedTuple):
    name: str
    place: str
    game: Game
    seat: int
    line: Line | None = None
    """What it was read from, unless that was a save."""


class Problem(NamedTuple):
    """Why something was left out. The message begins with the place."""

    name: str
    place: str
    message: str


@dataclass
class Found:
    """The finished turns of a file, and what is wrong with the rest."""

    rules: Rules
    turns: list[Turn] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """A sentence for each sheet, on the columns that were taken."""
    notes: list[str] = field(default_factory=list)
    """Sentences on whatever else the reader should check."""
    _spellings: dict[str, str] = field(default_factory=dict)

    @property
    def is_hopeless(self) -> bool:
        """Whether so much has been read without finding a turn that the rest is not worth reading."""
        return not self.turns and len(self.problems) >= FIRST_TURN_WITHIN

    def first_spelling(self, name: str) -> str:
        """A name as it was first written, so that "Ann" and "ann" are one player."""
        return self._spellings.setdefault(name.casefold(), name)


class _UnfinishedError(SaveError):
    """The turn is legal as far as it goes."""


class LineReader:
    """Adds to `Found` the lines that stand one below another, where a turn may go on in the next."""

    def __init__(self, found: Found) -> None:
        self._found = found
        self._held: tuple[Line, SaveError] | None = None
        """The last line and its fault, if the next may be the rest of it."""

    def add(self, lines: Sequence[Line], order: str) -> None:
        """Adds lines as the seats of one round if they make one, and else one by one."""
        lines = [line for line in map(self._named, lines) if not self._leave_out_example(line)]
        if len(lines) > 1 and isinstance(turns := play_round(self._found.rules, lines, order), list):
            self.close()
            self._found.turns += turns
        else:
            for line in lines:
                self._add_line(line, order)

    def close(self) -> None:
        """Call this where no turn can go on any further."""
        if self._held:
            line, error = self._held
            self._found.problems.append(Problem(line.name, line.place, str(error)))
        self._held = None

    def _named(self, line: Line) -> Line:
        own = split_name(line.text[:MAX_LINE])[0]
        name = self._found.first_spelling(line.name or own)
        return line._replace(name=name, is_named=line.is_named or bool(own))

    def _leave_out_example(self, line: Line) -> bool:
        if is_left_out := is_example(line.name):
            self._found.notes.append(f"Left out {line.place}, as it is the example.")
        return is_left_out

    def _add_line(self, line: Line, order: str) -> None:
        line, result = self._as_the_rest(line, order) or (line, play_round(self._found.rules, [line], order))
        self.close()
        if isinstance(result, list):
            self._found.turns += result
            return
        self._held = line, result
        if not isinstance(result, _UnfinishedError) and not ends_in_tiles(line.text[-MAX_LINE:]):
            self.close()

    def _as_the_rest(self, line: Line, order: str) -> tuple[Line, list[Turn] | SaveError] | None:
        """A line and its result, if it goes on from the one above. Read alone, it could pass for a turn."""
        if not self._held:
            return None
        above, fault = self._held
        if line.name not in ("", above.name) or not re.search("[0-9]", line.text):
            return None
        if not isinstance(fault, _UnfinishedError):
            if line.is_named or not (above.name or above.place == line.place):
                return None
            doubt = SaveError(f"{line.place}: it may be the rest of the turn above, so mend that first")
            return line._replace(name=above.name), doubt
        joined = above._replace(
            text=f"{above.text}; {split_name(line.text)[1]}", score=line.score or above.score
        )
        result = play_round(self._found.rules, [joined], order)
        if not isinstance(result, list | _UnfinishedError):
            return None
        if isinstance(result, list) and line.place != above.place:
            self._found.notes.append(f"Took the turn in {above.place} to go on as far as {line.place}.")
        self._held = None
        return joined, result


def play_round(rules: Rules, lines: Sequence[Line], order: str) -> list[Turn] | SaveError:
    """The turns of a round with a line for each seat, or why it is not legal and finished."""
    if not 1 <= len(lines) <= _core.MAX_PLAYERS:
        return SaveError("these lines are not one round")
    for line in lines:
        if len(line.text) > MAX_LINE:
            return SaveError(f"{line.place} is too long for a turn: the limit is {MAX_LINE:,} characters")
    try:
        seats = [TurnReader(line.text, line.place) for line in lines]
        if not any(seat.has_more for seat in seats):
            return []
        game = Game(rules, players=len(seats), order=order)
        replay(seats, game)
    except SaveError as error:
        return error
    if not game.is_over:
        cause = seats[0].error_after("the turn is not over: end it with the roll that had no move")
        return _UnfinishedError(str(cause))
    return [
        Turn(line.name or line.place[:1].upper() + line.place[1:], line.place, game, seat, line)
        for seat, (line, score) in enumerate(zip(lines, seat_scores(game), strict=True))
        if score is not None
    ]
