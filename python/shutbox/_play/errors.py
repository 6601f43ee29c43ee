"""How the app says no: the error that is raised, and the reply that the page gets."""

from typing import Literal, TypeAlias

from msgspec import Struct

from shutbox._base.errors import ShutboxError

Cause: TypeAlias = Literal["request", "busy", "save", "newer_save", "name_taken", "no_table", "left"]
"""Why a request was refused, where a page has more to do than show the sentence.

- "request": any other cause.
- "busy": the same request may be granted later.
- "save": the browser's save cannot be read.
- "newer_save": it was written by a newer release, which may still be using it.
- "name_taken": someone at the table has that name, and the newcomer may ask to come back as them.
- "no_table": the table does not exist, or the person is no longer at it.
- "left": the person has left the table or deleted it, as they wished.
"""


class Refusal(Struct):
    """The whole reply to a request that changed nothing and has nothing else to show."""

    refused: str
    cause: Cause = "request"


class RefusedError(ShutboxError):
    """Its message is the reason, fit to show to the player."""

    def __init__(self, reason: str, cause: Cause = "request") -> None:
        super().__init__(reason)
        self.cause = cause
