"""How a bot's process lets us down."""

from typing import Literal, TypeAlias

from shutbox._base.errors import ShutboxError

Reason: TypeAlias = Literal["timeout", "crash", "error", "illegal"]


class BotFailureError(ShutboxError):
    """Its text says what the bot did, to follow the bot's name: "exited with status 3"."""

    def __init__(self, reason: Reason, what: str, at_start: bool = False) -> None:
        super().__init__(reason, what, at_start)
        self.reason, self._what, self.at_start = reason, what, at_start

    def __str__(self) -> str:
        return self._what
