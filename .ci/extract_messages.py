"""Writes the catalogue's template from the source, and brings each language's `.po` file in line with it.

Give a language's code, such as `nl` or `pt_BR`, to start its file. What is left to translate is listed.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from shutbox._base.catalogues import FOLDER, TEMPLATE, key_of_message, read_catalogue, read_language

ROOT = Path(__file__).parents[1]
METHODS = {".py": "python", ".js": "javascript"}
# Babel's own header has the time of day, which would differ in every run.
HEADER = b"""# What the app and the site show. Written by .ci/extract_messages.py: do not edit.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""
LANGUAGE_HEADER = """# See docs/languages.md.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Language: {code}\\n"
"Plural-Forms: {plural_forms}\\n"

"""
LISTED = 10
WORDING = re.compile(rb"\b(N?_|[np]gettext)\(")


def sources() -> Iterator[Path]:
    """The files that word something."""
    for path in sorted([*FOLDER.parent.rglob("*"), *(ROOT / "web").rglob("*")]):
        if path.suffix in METHODS and WORDING.search(path.read_bytes()):
            yield path


def template() -> bytes:
    """Each message names its files but no lines, so that only a change of wording changes the template."""
    catalogue = Catalog()
    for path in sources():
        name = path.relative_to(FOLDER.parent if path.is_relative_to(FOLDER.parent) else ROOT).as_posix()
        for _line, text, comments, context in extract_from_file(
            METHODS[path.suffix],
            path,
            comment_tags=["Translators:"],
            options={"parse_template_string": True, "jsx": False},
            strip_comment_tags=True,
        ):
            catalogue.add(text, locations=[(name, 0)], auto_comments=comments, context=context)
    return HEADER + written(catalogue)


def written(catalogue: Catalog) -> bytes:
    """Without a header."""
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "5% of" for a place of printf's kind.
    file = io.BytesIO()
    write_po(file, catalogue, 0, omit_header=True, sort_by_file=True, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def updated(path: Path) -> bytes:
    """A language's file with just the template's entries. A guess from a similar entry is marked fuzzy."""
    catalogue = read_catalogue(path) if path.exists() else Catalog()
    catalogue.locale, catalogue.fuzzy = path.stem, False
    catalogue.update(read_catalogue(TEMPLATE), update_creation_date=False)
    header = LANGUAGE_HEADER.format(code=path.stem, plural_forms=catalogue.plural_forms)
    return header.encode() + written(catalogue)


def faults(path: Path) -> list[str]:
    """The entries of a language's file that are missing, empty, fuzzy or stale. A wrong place raises."""
    wanted, translated = _entries(TEMPLATE), read_language(path).messages
    present = _entries(path)
    return [
        *(f"untranslated: {key!r}" for key in wanted if key not in translated),
        *(f"stale: {key!r}" for key, text in present.items() if wanted.get(key) != text),
    ]


def _entries(path: Path) -> dict[str, object]:
    return {key_of_message(message): message.id for message in read_catalogue(path) if message.id}


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        path.write_bytes(updated(path))
        if left := faults(path):
            print(f"{path.name} has {len(left)} entries to see to:", *left[:LISTED], sep="\n  ")
