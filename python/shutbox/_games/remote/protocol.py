"""The lines of JSON between shutbox and a bot's process. docs/other-languages.md is the contract."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec

from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.saved import rules_to_dict
from shutbox._rules.state import State
from shutbox._rules.watched_state import WatchedState

VERSION = 1


class Greeting(msgspec.Struct, tag_field="ask", tag="hello"):
    protocol: int = VERSION
    seed: int | msgspec.UnsetType = msgspec.UNSET


class Question(msgspec.Struct, tag_field="ask"):
    """A `State`, field for field, and at times a seed for the bot's random numbers."""

    rules: msgspec.Raw
    open_tiles: Tiles
    roll: Faces | None
    moves: tuple[Tiles, ...]
    dice_options: tuple[int, ...]
    seat: int
    players: int
    scores: tuple[int, ...]
    boxes: tuple[Tiles, ...]
    order: str
    finished_seats: tuple[int, ...]
    seed: int | msgspec.UnsetType = msgspec.UNSET


class DiceQuestion(Question, tag="dice"):
    pass


class TilesQuestion(Question, tag="tiles"):
    pass


class Answer(msgspec.Struct, omit_defaults=True):
    """A choice is of any type here: the referee says what is wrong with it, as for any player."""

    protocol: Any = msgspec.UNSET
    chooses_dice: bool = True
    dice: Any = msgspec.UNSET
    tiles: Any = msgspec.UNSET
    chances: Any = msgspec.UNSET
    """In place of `dice` or `tiles`: a list of pairs, each a choice and its chance."""
    reads_round: bool = True
    """False if the bot would give this answer in any seat, whatever the other seats have done."""
    error: str | None = None
    source_line: str = ""


_fields_after_rules = attrgetter(*Question.__struct_fields__[1:-1])  # all but `rules` and `seed`

encode = msgspec.json.Encoder().encode
read_request = msgspec.json.Decoder(Greeting | DiceQuestion | TilesQuestion).decode
read_answer = msgspec.json.Decoder(Answer).decode


def question_of(state: State, kind: type[Question]) -> Question:
    return kind(_rules_out(state.rules), *_fields_after_rules(state))


def state_of(question: Question) -> WatchedState:
    return WatchedState(_rules_in(bytes(question.rules)), *_fields_after_rules(question))


@lru_cache(maxsize=16)
def _rules_out(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(encode(rules_to_dict(rules)))


@lru_cache(maxsize=16)
def _rules_in(text: bytes) -> Rules:
    return Rules(**msgspec.json.decode(text))
