"""What every study page sends and gets. The browser keeps each page's state, so the server keeps nothing."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from shutbox import Rules, ShutboxError
from shutbox._play.forms import Control, rules_controls
from shutbox._play.study.link import rules_link
from shutbox._play.words import sentence
from shutbox._rules.fields import summary

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")
Asked = TypeVar("Asked")

Handler: TypeAlias = Callable[[bytes], bytes]


class StudyRequest(Struct, Generic[State, Action]):
    """With no action, the page is only looked at. The state may then be nothing but a link."""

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
    remark: str = ""
    """Why the action was refused, or what it cost."""


class Broken(Struct):
    """The reply to a link, or a message, that cannot be opened."""

    broken: str


class Figure(Struct):
    name: str
    value: str


def handler(kind: type[Asked]) -> Callable[[Callable[[Asked], Struct]], Handler]:
    """Make a function of a typed request into one from JSON to JSON, for the channel."""
    decoder = msgspec.json.Decoder(kind)

    def decorate(reply_to: Callable[[Asked], Struct]) -> Handler:
        @wraps(reply_to)
        def answer(message: bytes) -> bytes:
            try:
                return msgspec.json.encode(reply_to(decoder.decode(message)))
            except (msgspec.DecodeError, UnicodeError, ShutboxError) as error:
                return msgspec.json.encode(Broken(reason(error)))

        return answer

    return decorate


def reason(error: Exception) -> str:
    return sentence(str(error))


@lru_cache(maxsize=32)
def rules_form(rules: Rules) -> RulesForm:
    return RulesForm(rules_link(rules), summary(rules), rules_controls(rules))
