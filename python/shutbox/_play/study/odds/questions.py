"""The questions that Odds answers."""

from collections.abc import Callable

from msgspec import Struct

from shutbox._base.language import N_, _
from shutbox._play.study.odds import (
    boxes,
    comparison,
    endings,
    first_rolls,
    matches,
    scores,
    seats,
    strategies,
)
from shutbox._play.study.odds.address import Address
from shutbox._play.study.odds.answer import Answer, Asked

#: By their names in a link, which people keep.
QUESTIONS: dict[str, tuple[str, Callable[[Asked], Answer]]] = {
    "scores": (N_("What will I score?"), scores.answer),
    "first-roll": (N_("Which first roll is best?"), first_rolls.answer),
    "endings": (N_("How do turns end?"), endings.answer),
    "strategies": (N_("How much does strategy matter?"), strategies.answer),
    "boxes": (N_("What if there are more or fewer tiles?"), boxes.answer),
    "compare": (N_("What does a house rule change?"), comparison.answer),
    "seats": (N_("Is it better to go first or last?"), seats.answer),
    "matches": (N_("Who will win the match?"), matches.answer),
}


class QuestionList(Struct):
    """What `board/study/odds.js` is given."""

    labels: dict[str, str]
    """Of each question, by its name in a link."""
    drawn: str
    """The query that Streamlit last drew the page for."""


def question_list(drawn: str) -> QuestionList:
    return QuestionList({name: _(label) for name, (label, _answer) in QUESTIONS.items()}, drawn)


def question_in(address: Address) -> str:
    name = address.choices.get("tab", "").lower()
    return name if name in QUESTIONS else "scores"


def answer_to(question: str, asked: Asked) -> Answer:
    return QUESTIONS[question][1](asked)
