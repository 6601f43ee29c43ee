"""What every study page sends and gets. The browser keeps each page's state, so the server keeps nothing."""

from typing import Generic, TypeVar

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import cached_by_language
from shutbox._play.forms import Control, rules_controls
from shutbox._play.study.link import rules_link
from shutbox._rules.fields import summary

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class StudyRequest(Struct, Generic[StateT, ActionT]):
    """With no action, it asks for the view of `state`, of which only `link` need be given."""

    state: StateT
    action: ActionT | None = None


class RulesForm(Struct, frozen=True):
    link: str
    summary: str
    controls: list[Control]


class StudyReply(Struct, Generic[StateT, ViewT]):
    state: StateT
    """To be sent with the next action. Its `link` belongs in the address bar."""
    rules: RulesForm
    view: ViewT
    refused: str = ""
    notice: str = ""
    """A side effect of an accepted action that the user should know of, such as a dropped roll."""


class Figure(Struct):
    name: str
    value: str


@cached_by_language(32)
def rules_form(rules: Rules) -> RulesForm:
    return RulesForm(rules_link(rules), summary(rules), rules_controls(rules))
