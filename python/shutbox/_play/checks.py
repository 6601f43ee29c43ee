"""Checks of the values that come from a form or a save.

What a player can type is refused in their language. What no form would send is refused in English.
"""

import unicodedata
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from shutbox._base.errors import short_repr
from shutbox._base.language import _
from shutbox._base.words import listed
from shutbox._play.errors import RefusedError

LONGEST_NAME = 40

Fields = TypeVar("Fields", bound=msgspec.Struct)


def check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        raise RefusedError(_("A name must have 1 to {most} characters.", most=LONGEST_NAME))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise RefusedError(_("The name {name} has a character that cannot be shown.", name=repr(name)))


def check_choice(name: str, value: object, choices: Iterable[object]) -> None:
    if type(value) not in (str, int) or value not in choices:
        raise wrong(name, value, listed(map(repr, choices), "or"))


def check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise wrong(name, value, "true or false")


def with_field(fields: Fields, name: str, value: object) -> Fields:
    """A copy of a struct with one field changed. Refuses a value that the field's type does not allow."""
    if name not in fields.__struct_fields__:
        raise RefusedError(f"there is no setting called {short_repr(name)}")
    try:
        return msgspec.convert(msgspec.structs.asdict(fields) | {name: value}, type(fields))
    except (msgspec.ValidationError, UnicodeError):
        raise RefusedError(f"{name.replace('_', ' ')} cannot be {short_repr(value)}") from None


def wrong(name: str, value: object, accepted: str) -> RefusedError:
    return RefusedError(f"{name.replace('_', ' ')} must be {accepted}, not {short_repr(value)}")
