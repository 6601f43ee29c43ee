"""What people type as their name or as a class's title, which everyone at the table will read."""

import re
import unicodedata

from shutbox._base.language import _

# These would turn the rest of a sentence back to front on everyone's screen.
_REVERSING = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Unicode files some characters that draw nothing as letters, marks or symbols. Their names say what they are.
_INVISIBLE_NAME = re.compile(r"(FILLER|BLANK|NULL NOTEHEAD|GRAPHEME JOINER)$|VARIATION SELECTOR")


def tidied(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(_REVERSING.sub("", text).split())


def computer_name(number: int) -> str:
    return _("Computer {number}", number=number) if number > 1 else _("Computer")


def name_key(name: str) -> str:
    """The same for names that would be taken for each other."""
    return "".join(filter(_is_drawn, unicodedata.normalize("NFKC", name).casefold()))


def is_blank(text: str) -> bool:
    """Whether it shows no letter, number, punctuation or symbol."""
    return not any(unicodedata.category(character)[0] in "LNPS" for character in name_key(text))


def _is_drawn(character: str) -> bool:
    category = unicodedata.category(character)
    is_layout = category[0] == "Z" or category in ("Cc", "Cf")
    return not is_layout and not _INVISIBLE_NAME.search(unicodedata.name(character, ""))
