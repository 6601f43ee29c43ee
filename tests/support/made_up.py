"""A made-up language, which marks and lengthens every text in the catalogue's template.

It goes by the code of Ukrainian, which has three plural forms and a decimal comma, and whose months and "and"
have no Latin letters. So any plain Latin word on a page has not been through the catalogue.
"""

import re
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.pofile import write_po

from shutbox._base.catalogues import TEMPLATE, read_catalogue, read_language

CODE = "uk"
LONGER_BY = 0.35  # About what German and French take.

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒğħíĵķłɱñóþɋŕšŧúʋŵẋýžÁƁÇĐÉƑĞĦÍĴĶŁṀÑÓÞɊŔŠŦÚṼŴẊÝŽ",
)


def made_up(english):
    """ "Roll {count} dice" is "Ŕółłłł {count} đíçéé"."""

    def lengthened(found):
        word = found[0]
        return (
            word if word[0] == "{" else (word + word[-1] * round(LONGER_BY * len(word))).translate(_ACCENTED)
        )

    return re.sub(r"\{\w+\}|[A-Za-z]+", lengthened, english)


def unmarked(text):
    """The English words in a text. A lone letter, as in the tile "b9" or a key's name, is no word."""
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"http://\S+", "", text))


def write_to(folder):
    """Write the language's `.po` file, and return the folder, which is what `SHUTBOX_LANGUAGES` takes."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in read_catalogue(TEMPLATE):
        if message.pluralizable:
            one, many = map(made_up, message.id)
            catalogue.add(message.id, (one, many, many), context=message.context)
        elif message.id:
            catalogue.add(message.id, made_up(message.id), context=message.context)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


@cache
def language():
    with TemporaryDirectory() as folder:
        return read_language(write_to(Path(folder)) / f"{CODE}.po")


if __name__ == "__main__":
    print(write_to(Path(sys.argv[1])))
