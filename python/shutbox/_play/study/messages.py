"""What every study page sends and gets. The browser keeps each page's state, so the server keeps nothing."""

from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from shutbox import Rules
from shutbox._play.forms import Control, rules_controls
from shutbox._play.study.link import rules_link
from shutbox._play.words import sentence
from shutbox._rules.fields import summary

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")


class StudyRequest(Struct, Generic[State, Action]):
    """With no action, it asks for the view of `state`, of which only `link` need be given."""

    state: State
    action: Action | None = None


class RulesForm(Struct, frozen=True):
    link: str
    summary: str
    controls: list[Control]


class StudyReply(Struct, Generic[State, View]):
    state: State
    """To be sent with the next action. Its `link` belongs in the address bar."""
    rules: RulesForm
    view: View
    refused: str = ""
    notice: str = ""
    """A side effect of an accepted action that the user should know of, such as a dropped roll."""


class Figure(Struct):
    name: str
    value: str


def reason(error: Exception) -> str:
    return sentence(str(error))


@lru_cache(maxsize=32)
def rules_form(rules: Rules) -> RulesForm:
    return RulesForm(rules_link(rules), summary(rules), rules_controls(rules))
