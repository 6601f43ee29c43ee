"""The lines of JSON between shutbox and a bot's process. docs/other-languages.md is the contract."""

from functools import lru_cache
from typing import Any

import msgspec

from shutbox._rules.rules import RULE_NAMES, Faces, Rules, Tiles
from shutbox._rules.state import State

VERSION = 1


class Greeting(msgspec.Struct, tag_field="ask", tag="hello"):
    protocol: int = VERSION


class Question(msgspec.Struct, tag_field="ask"):
    """A `State`, field for field."""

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
    error: str | None = None


_AFTER_RULES = Question.__struct_fields__[1:]

encode = msgspec.json.Encoder().encode
read_request = msgspec.json.Decoder(Greeting | DiceQuestion | TilesQuestion).decode
read_answer = msgspec.json.Decoder(Answer).decode


def question_of(state: State, kind: type[Question]) -> Question:
    return kind(_rules_out(state.rules), *[getattr(state, name) for name in _AFTER_RULES])


def state_of(question: Question) -> State:
    seen = {name: getattr(question, name) for name in _AFTER_RULES}
    return State(rules=_rules_in(bytes(question.rules)), **seen)


@lru_cache(maxsize=16)
def _rules_out(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(encode({name: getattr(rules, name) for name in RULE_NAMES}))


@lru_cache(maxsize=16)
def _rules_in(text: bytes) -> Rules:
    return Rules(**msgspec.json.decode(text))
