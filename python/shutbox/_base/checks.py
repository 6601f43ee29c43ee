"""Checks of the arguments that many functions share."""

import operator
import secrets
from collections.abc import Collection, Iterable
from itertools import islice
from typing import SupportsIndex, TypeVar

from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.words import listed

MAX_SEED = 2**64 - 1
_MAX_THREADS = 4096

T = TypeVar("T")


def whole(value: SupportsIndex, name: str, low: int, high: int) -> int:
    """`value` as an `int` from `low` to `high`. NumPy's integers pass; booleans do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None:
        raise TypeError(f"{name} must be a whole number, not {short_repr(value)}")
    if not low <= number <= high:
        raise ArgumentError(f"{name} must be from {low} to {high}, not {short_repr(number)}")
    return number


def is_flag(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # by name, to accept NumPy's without importing it


def flag(value: bool, name: str) -> bool:
    if not is_flag(value):
        raise TypeError(f"{name} must be True or False, not {short_repr(value)}")
    return bool(value)


def instance(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {short_repr(value)}")
    return value


def one_of(value: str, name: str, allowed: Collection[str]) -> str:
    if instance(value, str, name) not in allowed:
        quoted = listed((f'"{word}"' for word in allowed), "or")
        raise ArgumentError(f"{name} must be {quoted}, not {short_repr(value)}")
    return value


def bounded_tuple(values: Iterable[T], name: str, low: int, high: int) -> tuple[T, ...]:
    """From `low` to `high` values, without reading an endless iterable to its end."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list or other iterable, not {short_repr(values)}")
    items = tuple(islice(values, high + 1))
    if not low <= len(items) <= high:
        found = "more" if len(items) > high else len(items)
        raise ArgumentError(f"{name} must hold {low} to {high} items, not {found}")
    return items


def seed_or_new(seed: SupportsIndex | None) -> int:
    return secrets.randbits(64) if seed is None else whole(seed, "seed", 0, MAX_SEED)


def thread_count(threads: SupportsIndex | None) -> int | None:
    return None if threads is None else whole(threads, "threads", 1, _MAX_THREADS)
