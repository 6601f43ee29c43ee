"""A game as text: a line for each seat, and a word for each roll, as in `5+3:8 12:3+9 2:2 3`."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from shutbox import _core
from shutbox._base.checks import instance
from shutbox._base.errors import SaveError, ShutboxError, short_repr
from shutbox._base.words import tile_name
from shutbox._games.handwriting import HOW, NAME, TurnReader
from shutbox._rules.parse import parse_tiles
from shutbox._rules.questions import why_no_move
from shutbox._rules.rolls import Roll, numbers_of
from shutbox._rules.rules import Rules, Tiles
from shutbox._rules.state import State

if TYPE_CHECKING:
    from shutbox._games.game import Game

_MAX_LENGTH = 20_000
_NO_ROLLS = "-"
_ROTATION = re.compile(r"\(?\bin rotation\b\)?", re.IGNORECASE)


def write_game(game: "Game", rolls: Sequence[Roll]) -> str:
    """`rolls` holds each roll of the game as it was given, the one that awaits a move included."""
    moves = [(step.seat, step.shut) for step in game.history] + [(game.state.seat, ())]
    seats: list[list[str]] = [[] for _ in range(game.state.players)]
    for roll, (seat, shut) in zip(rolls, moves, strict=False):
        seats[seat].append(roll_text(roll, shut))
    text = "\n".join(" ".join(words) or _NO_ROLLS for words in seats)
    return text + " (in rotation)" if game.state.order == "rolls" else text


def roll_text(roll: Roll, shut: Tiles) -> str:
    """A roll with the tiles that it shut, as in `12:3+9`."""
    word = "+".join(map(str, numbers_of(roll)))
    return f"{word}:{'+'.join(map(tile_name, shut))}" if shut else word


def with_names(text: str, names: Iterable[str]) -> str:
    """A game's text with each line headed by its seat's name, in a form that the reader takes."""
    plain = (" ".join(re.sub('[#"]', " ", name).split()) for name in names)
    heads = (name if NAME.fullmatch(f"{name}:") else f'"{name}"' for name in plain)
    return "\n".join(f"{name}: {line}" for name, line in zip(heads, text.splitlines(), strict=True))


def lines_of(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers, and without comments or "(in rotation)"."""
    text = text.encode(errors="backslashreplace").decode("utf-8-sig")  # without a byte-order mark
    bare = (_ROTATION.sub("", line.partition("#")[0]).strip() for line in text.splitlines())
    return [(number, line) for number, line in enumerate(bare, 1) if line]


def order_of(text: str, otherwise: str) -> str:
    return (
        "rolls" if any(_ROTATION.search(line.partition("#")[0]) for line in text.splitlines()) else otherwise
    )


def read_seats(text: str) -> list[TurnReader]:
    """A reader for each seat's line, ready for `replay`."""
    if len(instance(text, str, "a game's text")) > _MAX_LENGTH:
        raise SaveError(
            f"the text is too long for a game: {len(text):,} characters, not at most {_MAX_LENGTH:,}"
        )
    lines = lines_of(text)
    if not lines:
        raise SaveError("there is no game in the text: write each roll and its tiles, as in 5+3:8 12:3+9")
    if len(lines) > _core.MAX_PLAYERS:
        raise SaveError(
            f"line {lines[_core.MAX_PLAYERS][0]}: a game has at most {_core.MAX_PLAYERS} seats, "
            "and all the rolls of a seat go on one line"
        )
    return [TurnReader(line, f"line {number}") for number, line in lines]


def replay(seats: Sequence[TurnReader], game: "Game") -> None:
    """Plays the lines on a fresh game, each when the game says that it is that seat's roll."""
    while not game.is_over and (line := seats[game.state.seat]).has_more:
        line.take_roll()
        try:
            _play_roll(line, game)
        except SaveError:
            raise
        except ShutboxError as error:
            lacks_colons = line.has_more and not line.is_like_a_game
            raise line.error(f"{error}: {HOW}" if lacks_colons else str(error)) from None
        if game.state.roll is not None:
            break
    for seat, line in enumerate(seats):
        if line.has_more:
            raise _left_over(seats, seat, game)


def _play_roll(line: TurnReader, game: "Game") -> None:
    rules, open_tiles = game.state.rules, game.state.open_tiles
    roll = _roll(line.roll, game.state)
    faces = game.enter_roll(roll)
    moves = rules.moves(open_tiles, faces)
    names = line.take_tiles(lambda names: _is_among(names, moves, rules))
    if names and not moves:
        reason = why_no_move(rules, open_tiles, roll).rstrip(".")
        raise line.error(f"this roll has no move: {reason[:1].lower()}{reason[1:]}")
    if names:
        game.shut(_tiles(names, rules))


def _roll(names: Sequence[str], state: State) -> Roll:
    """A lone number is one die wherever one die may be rolled and can show it, and otherwise a total."""
    if not all(name.isdigit() for name in names):
        raise ShutboxError("a roll is the faces of the dice or their total, not a tile")
    numbers = tuple(map(int, names))
    is_total = len(numbers) == 1 and not (1 in state.dice_options and numbers[0] <= state.rules.sides)
    return numbers[0] if is_total else numbers


def _tiles(names: Iterable[str], rules: Rules) -> Tiles:
    return parse_tiles("".join(f"{name}," for name in names), rules.all_tiles)


def _is_among(names: Iterable[str], moves: Iterable[Tiles], rules: Rules) -> bool:
    try:
        return _tiles(names, rules) in moves
    except ShutboxError:
        return False


def _left_over(seats: Sequence[TurnReader], seat: int, game: "Game") -> SaveError:
    """Why the rest of a seat's line could not be played."""
    line, waiting = seats[seat], seats[game.state.seat]
    last = next((step for step in reversed(game.history) if step.seat == seat), None)
    if last is not None and last.shut in ((), last.open_tiles):
        line.take_roll()
        why = "shut the box" if last.shut else "had no move"
        return line.error(f"the turn was over, since the roll before it {why}")
    if game.is_over:
        line.take_roll()
        return line.error("the round was over, since another seat had shut the box")
    if game.state.roll is not None:
        example = short_repr(roll_text(_roll(waiting.roll, game.state), game.state.moves[0]))
        return waiting.error(f"this roll has a move, so write the tiles that it shut, such as {example}")
    return waiting.error_after(
        f"the turn is not over, but {line.place} goes on: "
        "write all the rolls of a turn on one line, up to the one that had no move"
    )
