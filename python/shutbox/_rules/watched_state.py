"""Finding out whether a player looks at the rest of the round, or only at its own box and roll.

A player that never looks plays alike in every seat, so one exact grade serves for them all.
"""

from typing import Any

from shutbox._rules.state import State

_ABOUT_THE_ROUND = ("seat", "players", "scores", "boxes")


class WatchedState(State):
    """A `State` that notes when a field about the round is read. Hashing or printing it reads them all."""

    round_was_read = False


def _watched(name: str) -> property:
    slot = getattr(State, name)

    def read(state: WatchedState) -> Any:
        state.__dict__["round_was_read"] = True
        return slot.__get__(state)

    return property(read, slot.__set__)


WatchedState.__name__ = "State"  # as a bot's author knows it, for Python's own error messages
for _name in _ABOUT_THE_ROUND:
    setattr(WatchedState, _name, _watched(_name))
