"""Reads the `.po` files, with Babel. The server and the site's build do this; the site itself does not."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from shutbox._base.errors import ShutboxError
from shutbox._base.language import ENGLISH, PLURAL_COUNTS, Language, key_of

FOLDER = Path(__file__).parents[1] / "locale"
TEMPLATE = FOLDER / "shutbox.pot"

_PLACE = re.compile(r"\{(\w+)\}")
_DATE_PLACES = {"d": "{day}", "M": "{month}", "y": "{year}"}


@cache
def languages() -> Mapping[str, Language]:
    """English, and a language for each `.po` file of ours or in `$SHUTBOX_LANGUAGES`, by its code."""
    folders = [FOLDER]
    if more := os.environ.get("SHUTBOX_LANGUAGES"):
        if not Path(more).is_dir():
            raise ShutboxError(f"SHUTBOX_LANGUAGES must be a folder of .po files, not {more!r}")
        folders.append(Path(more))
    found = [read_language(path) for folder in folders for path in sorted(folder.glob("*.po"))]
    return {language.code: language for language in (ENGLISH, *found)}


def read_language(path: Path) -> Language:
    """The language in a file such as `de.po` or `pt_BR.po`. What is fuzzy or untranslated stays English."""
    try:
        locale = Locale.parse(path.stem)
        catalogue = read_catalogue(path, locale)
        form_of = c2py(catalogue.plural_expr)
        messages = {
            key_of_message(message): _checked(message)
            for message in catalogue
            if message.id and not message.fuzzy and all(_forms(message.string))
        }
    except (OSError, PoFileError, UnknownLocaleError, ValueError) as error:
        raise ShutboxError(f"{path} cannot be used: {error}") from None
    symbols, percent = locale.number_symbols["latn"], locale.percent_formats[None]
    name = locale.display_name or str(locale)
    return Language(
        code=str(locale).replace("_", "-"),
        name=name[0].upper() + name[1:],
        messages=messages,
        plural_forms=[form_of(count) for count in range(PLURAL_COUNTS)],
        decimal_mark=symbols["decimal"],
        thousands_mark=symbols["group"],
        percent_pattern=f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
        list_patterns={
            "and": format_list(["{}", "{}"], "standard", locale),
            "or": format_list(["{}", "{}"], "or", locale),
        },
        date_pattern=re.sub(r"'([^']*)'|([dMy])+", _date_part, locale.date_formats["long"].pattern),
        months=[locale.months["format"]["wide"][month] for month in range(1, 13)],
    )


def read_catalogue(path: Path, locale: Locale | None = None) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def for_board(language: Language) -> dict[str, object]:
    """What `board/words.js` reads: the messages that JavaScript words, and the names of all languages."""
    return {
        "code": language.code,
        "messages": messages_for(".js", language),
        "plural_forms": language.plural_forms,
        "names": {code: each.name for code, each in languages().items()},
    }


def messages_for(suffix: str, language: Language) -> dict[str, Sequence[str]]:
    """The language's messages that are worded in ".js" files, or in ".py" files."""
    return {key: forms for key, forms in language.messages.items() if key in _keys_in(suffix)}


def key_of_message(message: Message) -> str:
    return key_of(message.context, _forms(message.id)[0])


def places_in(text: str) -> set[str]:
    return set(_PLACE.findall(text))


@cache
def _keys_in(suffix: str) -> set[str]:
    return {
        key_of_message(message)
        for message in read_catalogue(TEMPLATE)
        if any(file.endswith(suffix) for file, _line in message.locations)
    }


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _checked(message: Message) -> list[str]:
    """A message's translations. Each has the English text's places, but may lack the count."""
    english, forms = _forms(message.id)[-1], _forms(message.string)
    optional = {"count"} if message.pluralizable else set()
    for form in forms:
        has_stray_brace = re.search("[{}]", _PLACE.sub("", form))
        if has_stray_brace or places_in(form) | optional != places_in(english) | optional:
            raise ValueError(f"{form!r} must have the same {{places}} as {english!r}")
    return forms


def _date_part(found: re.Match[str]) -> str:
    """A letter of a Unicode date pattern as a place, or what the pattern quotes."""
    return _DATE_PLACES[found[2]] if found[2] else found[1]
