"""The reader's language, and the functions that word a sentence or a number in it.

It is English unless the app has set another for the request that it is answering, so the library and the
command never see another. "Wording something" in `docs/architecture.md` says how to use this.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

PLURAL_COUNTS = 200
"""In every language, a count from this up has the plural form of 100 plus its last two digits."""


@dataclass(frozen=True, eq=False)
class Language:
    """All that wording needs, as plain data. `_base/catalogues.py` makes one from a `.po` file."""

    code: str
    """Such as "de" or "pt-BR"."""
    name: str
    """In the language itself, such as "Deutsch"."""
    messages: Mapping[str, Sequence[str]]
    """The translation of each English text, in each of its plural forms."""
    plural_forms: Sequence[int]
    """Which form each count below `PLURAL_COUNTS` takes."""
    decimal_mark: str
    thousands_mark: str
    percent_pattern: str
    list_patterns: Mapping[str, str]
    """How "and" and "or" join the last item of a list to the rest."""
    date_pattern: str
    months: Sequence[str]


ENGLISH = Language(
    code="en",
    name="English",
    messages={},
    plural_forms=[int(count != 1) for count in range(PLURAL_COUNTS)],
    decimal_mark=".",
    thousands_mark=",",
    percent_pattern="{}%",
    list_patterns={"and": "{} and {}", "or": "{} or {}"},
    date_pattern="{day} {month} {year}",
    months=[f"{date(2000, month, 1):%B}" for month in range(1, 13)],
)

_reader = ContextVar("language", default=ENGLISH)
current_language = _reader.get


@contextmanager
def worded_in(language: Language) -> Iterator[None]:
    """Within the block, all text is in that language."""
    token = _reader.set(language)
    try:
        yield
    finally:
        _reader.reset(token)


def _(text: str, /, **places: object) -> str:
    """The text in the reader's language, with each `{place}` filled in. An `int` goes through `number`."""
    forms = current_language().messages.get(text)
    return _filled(forms[0] if forms else text, places)


def ngettext(one: str, many: str, count: int, /, **places: object) -> str:
    """As `_`, in the plural form for `count`, which fills the place `{count}`."""
    language = current_language()
    if forms := language.messages.get(one):
        text = forms[language.plural_forms[count if count < PLURAL_COUNTS else 100 + count % 100]]
    else:
        text = one if count == 1 else many
    return _filled(text, {"count": count, **places})


def pgettext(context: str, text: str, /, **places: object) -> str:
    """As `_`, for a text that has several meanings in English. `context` tells a translator which."""
    forms = current_language().messages.get(key_of(context, text))
    return _filled(forms[0] if forms else text, places)


def N_(text: str) -> str:  # noqa: N802 (gettext's name for it)
    """Put a constant's text in the catalogue, and leave it English. Pass it to `_` where it is shown."""
    return text


def key_of(context: str | None, text: str) -> str:
    """A text's key in `Language.messages`, as gettext forms it."""
    return f"{context}\x04{text}" if context else text


def number(value: float, decimals: int = 0) -> str:
    """Such as "1,234.5"."""
    english = f"{value:,}" if isinstance(value, int) and not decimals else f"{value:z,.{decimals}f}"
    language = current_language()
    if language is ENGLISH:
        return english
    return english.translate({ord("."): language.decimal_mark, ord(","): language.thousands_mark})


def percentage(share: float, decimals: int = 0) -> str:
    """Such as "12.5%" for 0.125."""
    return current_language().percent_pattern.format(number(100 * share, decimals))


def long_date(day: date) -> str:
    """Such as "1 May 2026"."""
    language = current_language()
    return language.date_pattern.format(day=day.day, month=language.months[day.month - 1], year=day.year)


def cached_by_language(size: int) -> Callable[[Function], Function]:
    """`lru_cache` for a function whose result holds text: each language has its own results."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(lambda _language, *args, **named: function(*args, **named))
        return cast(
            Function, wraps(function)(lambda *args, **named: cached(current_language(), *args, **named))
        )

    return decorate


def _filled(text: str, places: dict[str, object]) -> str:
    if not places:
        return text
    return text.format_map({name: number(it) if type(it) is int else it for name, it in places.items()})
