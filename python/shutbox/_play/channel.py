"""The envelope around every message between a page and Python, and the handlers that answer pages.

A request is `ID NAME JSON`, and its reply `ID JSON`. The ID 0 is for a message that answers no request, and
for a request that needs no reply unless it is refused. The other end is `app/board/net/client.js`.
"""

import re
from collections.abc import Callable
from functools import wraps
from pkgutil import resolve_name
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec

from shutbox._base.errors import ShutboxError
from shutbox._base.language import _
from shutbox._play.errors import Refusal, RefusedError
from shutbox._play.words import reason

Request = TypeVar("Request")
Handler: TypeAlias = Callable[[bytes], bytes]

HANDLERS = {
    "play": "shutbox._play.solo.step:answer",
    "adviser": "shutbox._play.study.adviser:answer",
    "practice": "shutbox._play.practice.answer:answer",
    "lab": "shutbox._play.lab.page:answer",
    "lab-run": "shutbox._play.lab.run:answer",
    "lab-csv": "shutbox._play.lab.downloads:answer",
    "strategy": "shutbox._play.study.strategy:answer",
    "why": "shutbox._play.why.answer:answer",
    "rules": "shutbox._play.study.choosing:answer",
    "rules-in-play": "shutbox._play.study.choosing:rules_in_play",
}
"""Each handler as `module:function`. It is imported when it is first asked for."""

MESSAGE_LIMIT = 4 * 2**20
"""The most bytes in a request."""
PUSH = 0
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)
"""What decoding a bad message can raise."""

_HEAD = re.compile(rb"(\d{1,15}) ([a-z_-]{1,40}) ")
_LONGEST_DETAIL = 200


class Envelope(NamedTuple):
    id: int
    name: str
    body: bytes


def unwrap(message: bytes) -> Envelope | None:
    """The parts of a request, or `None` if the message is not one."""
    head = _HEAD.match(message)
    return head and Envelope(int(head[1]), head[2].decode(), message[head.end() :])


def wrap(id: int, reply: msgspec.Struct | bytes) -> bytes:
    """A reply in its envelope. Bytes are JSON already."""
    return b"%d %b" % (id, reply if isinstance(reply, bytes) else msgspec.json.encode(reply))


def answer(message: bytes) -> bytes:
    """The reply to a message for one of the `HANDLERS`, whatever the message holds."""
    request = unwrap(message)
    if request is None:
        return wrap(PUSH, Refusal(_("That is not a request.")))
    if request.name not in HANDLERS:
        return wrap(
            request.id, Refusal(_("There is nothing called {name}. Reload the page.", name=request.name))
        )
    try:
        return wrap(request.id, resolve_name(HANDLERS[request.name])(request.body))
    except Exception:
        import logging  # slow to import, and the static site starts without it

        logging.getLogger(__name__).exception("The handler %r failed", request.name)
        return wrap(request.id, Refusal(_("Something went wrong, and nothing was changed.")))


def handler(kind: type[Request]) -> Callable[[Callable[[Request], msgspec.Struct]], Handler]:
    """Make a function from a request of that kind to a reply into one from JSON to JSON.

    A request that cannot be read, or that raises a `ShutboxError`, is answered with a `Refusal`. The board's
    types are generated from the function's annotations.
    """
    decoder = msgspec.json.Decoder(kind)

    def read(body: bytes) -> Request:
        try:
            return decoder.decode(body)
        except UNREADABLE as error:
            raise RefusedError(
                _("That request cannot be read: {detail}", detail=str(error)[:_LONGEST_DETAIL])
            ) from None

    def decorate(reply_to: Callable[[Request], msgspec.Struct]) -> Handler:
        @wraps(reply_to)
        def answer(body: bytes) -> bytes:
            try:
                return msgspec.json.encode(reply_to(read(body)))
            except ShutboxError as error:
                return msgspec.json.encode(refusal(error))

        return answer

    return decorate


def refusal(error: ShutboxError) -> Refusal:
    return Refusal(reason(error), error.cause if isinstance(error, RefusedError) else "request")
