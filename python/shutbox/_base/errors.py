"""The errors that shutbox raises."""

import reprlib

_LONGEST_SHOWN = 80


class ShutboxError(Exception):
    """The root of every error of shutbox's own."""

    __module__ = "shutbox"  # so that tracebacks and pickles use the public name


class InvalidRulesError(ShutboxError, ValueError):
    """The rules describe no game."""

    __module__ = "shutbox"


class IllegalMoveError(ShutboxError, ValueError):
    """A position, roll, move or action that the rules do not allow."""

    __module__ = "shutbox"


class SaveError(ShutboxError, ValueError):
    """A saved document cannot be read. `newer` says whether a later release wrote it."""

    __module__ = "shutbox"
    newer: bool = False


class PlayerError(ShutboxError):
    """A player raised an error, broke the rules or changed its mind. The attributes say where."""

    __module__ = "shutbox"
    player: str
    open_tiles: tuple[int, ...]
    roll: tuple[int, ...] | None
    seed: int | None


class IllegalAnswerError(PlayerError, IllegalMoveError):
    """A player's answer is against the rules."""


class ArgumentError(ShutboxError, ValueError):
    """An argument has the right type but a value that is not covered."""

    __module__ = "shutbox"


def short_repr(value: object) -> str:
    """A value as it may appear in a message: short, and with control characters escaped."""
    try:
        text = repr(value[: _LONGEST_SHOWN + 1]) if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # an integer with too many digits to print
        return "a number that large"
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."
