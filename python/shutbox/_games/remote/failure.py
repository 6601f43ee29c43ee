"""The ways in which a bot's process can fail."""

from typing import Literal, TypeAlias

from shutbox._base.errors import ShutboxError

Reason: TypeAlias = Literal["timeout", "crash", "error", "illegal"]


class BotFailureError(ShutboxError):
    """Its text says what the bot did, and reads on from the bot's name: "exited with status 3"."""

    at_start = False
    """Whether it failed before it could be asked anything."""
    lost_process = False
    """Whether its process is gone, so that the next question has to start another."""
    source_line = ""
    """The line of the bot's code that raised the error, if that is known."""

    def __init__(self, reason: Reason, what: str) -> None:
        super().__init__(reason, what)
        self.reason, self.what = reason, what

    def __str__(self) -> str:
        return self.what
