"""Knows the words of the record sheet in every language that it can be printed in."""

import re
from functools import cache

from shutbox._base.language import key_of

_WORDS = ("Name", "Game", "Score", "Example")


def in_english(word: str) -> str:
    """A heading or the example's name in English, such as "game 2" for "spiel 2". All are in lower case."""
    stem = word.rstrip("0123456789 ")
    return _english_words().get(stem, stem) + word[len(stem) :]


def is_example(name: str) -> bool:
    """Whether it is the name in the record sheet's first row."""
    return bool(name) and in_english(re.sub(r"^\W+|(?<=\w)\W+$", "", name.casefold())) == "example"


@cache
def _english_words() -> dict[str, str]:
    from shutbox._base.catalogues import languages  # the other commands need not load Babel

    return {
        translation.casefold(): word.casefold()
        for language in languages().values()
        for word in _WORDS
        for translation in language.messages.get(key_of("record sheet", word), ())
    }
